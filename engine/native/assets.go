package native

import "io/fs"

// File is one of a mod's files.
type File struct {
	Mod string
	// Root is all of that mod's files, and nothing outside it. It ignores letter
	// case, and limits a file's size.
	Root fs.FS
	Path string
}

// AssetKind is a sort of file that mods keep under assets/, such as a map.
type AssetKind struct {
	// Noun and Formats complete the error: no map "cave"; put a Tiled file of that name...
	Noun, Formats string
	// Is says whether a file is of this kind.
	Is func(File) bool
	// Check returns what is wrong with one, for umg check.
	Check func(File) error
}
