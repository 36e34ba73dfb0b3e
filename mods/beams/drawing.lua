-- The native module draws a beam, in its place among the base mod's drawables.
components.project("beam", "drawable")
