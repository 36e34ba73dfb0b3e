package typeset

import (
	"sync"
	"sync/atomic"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/umg/umg/internal/content/fontfile"
	"github.com/umg/umg/internal/media/typeset/fallback"
)

// source is what a [fontfile.Face] can do.
type source interface {
	Letter(rune) (fontfile.Glyph, bool)
	Shape(glyphs []fontfile.Glyph, run fontfile.Run, budget *int) []fontfile.Glyph
	Outline(id uint16) ([]fontfile.Segment, bool)
}

// Face is one set of glyphs. A [Font] takes each letter from the first of several that has it.
type Face struct {
	source
	// ID is different for every face, so that a cache of pictures need not keep the face alive.
	ID uint32
	// Grid is how many pixels make an em, if the face is made of pixels.
	Grid int
}

var lastFaceID atomic.Uint32

func newFace(s source) *Face { return &Face{source: s, ID: lastFaceID.Add(1)} }

// has passes over the letters that only steer others, such as joiners.
func (f *Face) has(letters []rune) bool {
	for _, r := range letters {
		if _, found := f.Letter(r); !found && !invisible(r) {
			return false
		}
	}
	return true
}

// style is one of the Go fonts.
type style struct {
	name string
	*Face
	ascii [128]fontfile.Glyph // the printable ones, which are much quicker to reach here
}

var (
	regularStyle = lazyStyle("regular", goregular.TTF)
	boldStyle    = lazyStyle("bold", gobold.TTF)
	monoStyle    = lazyStyle("mono", gomono.TTF)
)

func lazyStyle(name string, ttf []byte) func() *style {
	return sync.OnceValue(func() *style {
		parsed, err := fontfile.Parse(ttf)
		if err != nil {
			panic(err) // the fonts are part of the program
		}
		s := &style{name: name, Face: newFace(parsed)}
		for r := ' '; r <= '~'; r++ {
			s.ascii[r], _ = parsed.Letter(r)
		}
		return s
	})
}

// plain returns the glyph of a letter that needs no shaping. The Go fonts have no
// kerning, no ligatures and no combining marks.
func (s *style) plain(r rune) (fontfile.Glyph, bool) {
	switch {
	case r >= ' ' && r <= '~':
		return s.ascii[r], true
	case r == '\t':
		return fontfile.Glyph{ID: s.ascii[' '].ID, Advance: tabWidth * s.ascii[' '].Advance}, true
	case r == '\r':
		return fontfile.Glyph{ID: s.ascii[' '].ID}, true
	case r < 0xa0 || r == softHyphen:
		return fontfile.Glyph{}, false
	}
	return s.Letter(r)
}

var fallbacks = struct {
	sync.Mutex
	byName map[string]*Face
}{byName: map[string]*Face{}}

// fallbackFace returns nil if there is no such font.
func fallbackFace(name string) *Face {
	fallbacks.Lock()
	defer fallbacks.Unlock()
	face, tried := fallbacks.byName[name]
	if !tried {
		face = readFallback(name)
		fallbacks.byName[name] = face
	}
	return face
}

func readFallback(name string) *Face {
	data, err := fallback.Read(name)
	if err != nil {
		return nil
	}
	if name == pixelsName {
		face := newFace(readPixelFont(data))
		face.Grid = pixelsPerEm
		return face
	}
	parsed, err := fontfile.Parse(data)
	if err != nil {
		return nil
	}
	return newFace(parsed)
}
