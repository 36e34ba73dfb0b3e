-- The native module draws these, in their place among the base mod's drawables.
components.project("tilemap", "drawable")
components.project("tileImage", "drawable")
