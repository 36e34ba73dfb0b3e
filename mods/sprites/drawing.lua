-- The native module supplies the frames, which are drawn as the base mod draws images.
components.project("sprite", "drawable")
