// Package fallback holds the fonts that show what a game's own fonts lack: Noto
// for the accents and scripts that need outlines, and a 12-pixel font for Chinese,
// Japanese, Korean and symbols. LICENSE.txt has their notices.
//
// Start at fallback.go.
package fallback

import (
	"compress/gzip"
	_ "embed" // for the notices
	"io"
	"io/fs"
)

//go:generate go run ../../../dev/fallbackfonts fonts

// Notices must go with any copy of the fonts.
//
//go:embed LICENSE.txt
var Notices string

// Files has a file "fonts/NAME.gz" for each font. In a browser the fonts are not
// part of the program, and whoever can fetch them sets this before any text is shown.
var Files fs.FS = embedded

// Path returns where a font is in [Files].
func Path(name string) string { return "fonts/" + name + ".gz" }

// Read returns a font: "regular", "bold", "mono", "pixels", or a script's ISO 15924 code.
func Read(name string) ([]byte, error) {
	file, err := Files.Open(Path(name))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(unpacked)
}
