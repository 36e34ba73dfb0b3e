package export

import (
	"io/fs"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/umg/umg/internal/media/typeset"
	"github.com/umg/umg/internal/media/typeset/fallback"
)

// typedFonts are for what a player may type: accents, and Chinese, Japanese and Korean.
var typedFonts = []string{fallback.Path("regular"), fallback.Path("pixels")}

// fontsFor zips the fallback fonts that a game's text needs, as the web runtime has none.
func fontsFor(g *game) ([]byte, error) {
	var text strings.Builder
	for _, f := range g.files {
		if utf8.Valid(f.data) {
			text.Write(f.data)
		}
	}
	needed := slices.Concat(typedFonts, typeset.Fallbacks(text.String()))
	paths, err := fs.Glob(fallback.Files, fallback.Path("*"))
	if err != nil {
		return nil, err
	}
	var fonts []file
	for _, path := range paths {
		if !g.allFonts && !slices.Contains(needed, path) {
			continue
		}
		data, err := fs.ReadFile(fallback.Files, path)
		if err != nil {
			return nil, err
		}
		fonts = append(fonts, file{name: path, data: data})
	}
	return zipOf(fonts, "")
}
