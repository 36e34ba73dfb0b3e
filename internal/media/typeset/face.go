package typeset

import (
	"sync"
	"sync/atomic"
	"unicode"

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
	low [0x500]plainGlyph // Latin, Greek and Cyrillic, which are much quicker to reach here
}

// plainGlyph is a letter that needs no shaping. Other letters have an id of 0.
type plainGlyph struct {
	id      uint16
	advance float64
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
		for r := range rune(len(s.low)) {
			if !unicode.IsControl(r) && r != softHyphen {
				s.low[r] = s.lookUp(r)
			}
		}
		space := s.low[' ']
		s.low['\t'] = plainGlyph{space.id, tabWidth * space.advance}
		s.low['\r'] = plainGlyph{id: space.id}
		return s
	})
}

// plain is right for whatever a Go font has, as they have no kerning, ligatures or combining marks.
func (s *style) plain(r rune) plainGlyph {
	if uint(r) < uint(len(s.low)) {
		return s.low[r]
	}
	return s.lookUp(r)
}

func (s *style) lookUp(r rune) plainGlyph {
	glyph, found := s.Letter(r)
	if !found {
		return plainGlyph{}
	}
	return plainGlyph{glyph.ID, glyph.Advance}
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
