package input

// CursorShapes are the pointers that every system has, by LÖVE's names, and "none".
var CursorShapes = []string{"arrow", "ibeam", "crosshair", "hand", "sizewe", "sizens", "sizenesw", "sizenwse", "sizeall", "no", "none"}
