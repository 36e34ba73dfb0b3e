// Package typeset turns text into lines of glyphs: it finds a face for each letter,
// shapes them, breaks lines by Unicode's rules and puts them in reading order.
//
// Mods can measure text during a tick, so every result is the same on all machines.
//
// Start at font.go. block.go breaks lines, paragraph.go shapes and cache.go keeps the
// result. face.go and pixels.go are the built-in faces.
package typeset

import (
	"errors"
	"iter"
	"slices"
	"sync"

	"github.com/go-text/typesetting/language"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/content/asset"
	"github.com/umg/umg/internal/content/fontfile"
	"github.com/umg/umg/internal/media/typeset/fallback"
)

// Font is a face, and those that stand in for what it lacks.
type Font struct {
	own     *Face // nil for a built-in font
	style   func() *style
	library *Library
}

// Library is the fonts of one game.
type Library struct {
	assets *asset.Library
	fonts  map[string]*Font // by each name that has been asked for
	files  map[*fontfile.Face]*Font
	// shipped is the game's font files, which are all read once a letter is missing.
	shipped func() []*Face
	cache   cache
}

// The built-in fonts as they are outside any game, which are safe for concurrent use.
var (
	outside = NewLibrary(asset.NewLibrary())

	Regular = outside.fonts["regular"]
	Bold    = outside.fonts["bold"]
	Mono    = outside.fonts["mono"]
)

// NewLibrary returns the built-in fonts and those among some assets.
func NewLibrary(assets *asset.Library) *Library {
	l := &Library{assets: assets, files: map[*fontfile.Face]*Font{}}
	l.fonts = map[string]*Font{
		"regular": {style: regularStyle, library: l},
		"bold":    {style: boldStyle, library: l},
		"mono":    {style: monoStyle, library: l},
	}
	l.shipped = sync.OnceValue(func() (faces []*Face) {
		for _, file := range assets.Fonts() {
			faces = append(faces, l.fontOf(file).own)
		}
		return faces
	})
	return l
}

// Regular returns the regular font, which falls back on the game's own.
func (l *Library) Regular() *Font { return l.fonts["regular"] }

// Font returns the font with this name, which for "" is the regular one.
func (l *Library) Font(name string) (*Font, error) {
	if name == "" {
		return l.Regular(), nil
	}
	if font := l.fonts[name]; font != nil {
		return font, nil
	}
	file, err := l.assets.Font(name)
	if missing, ok := errors.AsType[*asset.Missing](err); ok && missing.Nearest == "" {
		missing.Nearest = hint.Nearest(name, []string{"regular", "bold", "mono"})
	}
	if err != nil {
		return nil, err
	}
	l.fonts[name] = l.fontOf(file)
	return l.fonts[name], nil
}

func (l *Library) fontOf(file *fontfile.Face) *Font {
	if l.files[file] == nil {
		l.files[file] = &Font{own: newFace(file), style: regularStyle, library: l}
	}
	return l.files[file]
}

// faces lists where to look for a letter that is among others of some script. Each
// face is read only if those before it would not do.
func (f *Font) faces(letter rune, script language.Script) iter.Seq[*Face] {
	return func(yield func(*Face) bool) {
		offer := func(face *Face) bool { return face == nil || yield(face) }
		if !offer(f.own) || !offer(f.style().Face) {
			return
		}
		if alphabetic(letter) && !offer(fallbackFace(f.style().name)) {
			return
		}
		for _, face := range f.library.shipped() {
			if !offer(face) {
				return
			}
		}
		if offer(fallbackFace(script.String())) {
			offer(fallbackFace(pixelsName))
		}
	}
}

// alphabetic says whether a letter may be in the fallback for Latin, Greek and Cyrillic.
func alphabetic(r rune) bool {
	script := language.LookupScript(r)
	return r < 0x530 || r >= 0x2000 && r < 0x2120 || script == language.Latin || script == language.Greek
}

// Fallbacks returns the paths in [fallback.Files] of the fonts that some text may need.
func Fallbacks(text string) (paths []string) {
	seen := map[rune]bool{}
	for _, r := range text {
		if regularStyle().plain(r).id != 0 || r < 0xa0 || invisible(r) || seen[r] {
			continue
		}
		seen[r] = true
		names := []string{language.LookupScript(r).String()}
		if alphabetic(r) {
			names = []string{"regular", "bold", "mono"}
		}
		if face := fallbackFace(names[0]); face == nil || !face.has([]rune{r}) {
			names = []string{pixelsName}
		}
		for _, name := range names {
			paths = append(paths, fallback.Path(name))
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
