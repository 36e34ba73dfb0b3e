package draw

import (
	"image/draw"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// Font is one of the Go fonts.
type Font uint8

// The fonts.
const (
	Regular Font = iota
	Bold
	Mono
)

const (
	// phases is how many starting points within a pixel a letter is drawn for.
	phases        = 3
	largestLetter = 128
	unknownLetter = '\ufffd'
)

// typeface is a font and how far each of its letters advances, in ems.
type typeface struct {
	outlines *sfnt.Font
	advances map[rune]float64
	ascii    [128]float64 // the same, or 0, and much quicker to reach
}

var typefaces = [...]func() *typeface{Regular: lazily(goregular.TTF), Bold: lazily(gobold.TTF), Mono: lazily(gomono.TTF)}

func lazily(ttf []byte) func() *typeface {
	return sync.OnceValue(func() *typeface {
		outlines, err := sfnt.Parse(ttf)
		if err != nil {
			panic(err) // the fonts are part of the program
		}
		face := &typeface{outlines: outlines, advances: map[rune]float64{}}
		em := fixed.I(int(outlines.UnitsPerEm()))
		var scratch sfnt.Buffer
		for r := ' '; r <= unknownLetter; r++ {
			if index, _ := outlines.GlyphIndex(&scratch, r); index != 0 {
				advance, _ := outlines.GlyphAdvance(&scratch, index, em/64, font.HintingNone)
				face.advances[r] = float64(advance) / float64(em/64)
			}
		}
		for r := range face.ascii {
			face.ascii[r] = face.advances[rune(r)]
		}
		return face
	})
}

// letter returns what is shown for r, and how far it advances.
func (t *typeface) letter(r rune) (rune, float64) {
	if uint32(r) < uint32(len(t.ascii)) && t.ascii[r] != 0 {
		return r, t.ascii[r]
	}
	if advance, ok := t.advances[r]; ok {
		return r, advance
	}
	switch r {
	case '\t':
		return ' ', 4 * t.advances[' ']
	case '\r':
		return ' ', 0
	}
	return unknownLetter, t.advances[unknownLetter]
}

// letterSize rounds a size in pixels to one of a few, so that zooming does not fill the atlas.
func letterSize(pixels float64) int {
	switch {
	case pixels <= 40:
		return max(1, int(math.Round(pixels)))
	case pixels < largestLetter:
		return int(math.Ceil(pixels/8)) * 8
	}
	return largestLetter
}

type glyphKey struct {
	letter rune
	font   Font
	size   uint8
	phase  uint16 // which leaves no padding, so that a map hashes the key as one word
}

// glyph is a letter's picture, with its centre measured from the pen's place on the baseline.
type glyph struct {
	region
	centre, half point
}

func (a *atlas) glyph(key glyphKey) glyph {
	g, packed := a.glyphs[key]
	if packed {
		return g
	}
	face, _ := opentype.NewFace(typefaces[key.font]().outlines, &opentype.FaceOptions{Size: float64(key.size), DPI: 72})
	bounds, mask, from, _, _ := face.Glyph(fixed.Point26_6{X: fixed.I(int(key.phase)) / phases}, key.letter)
	if !bounds.Empty() {
		bounds = bounds.Inset(-1) // a clear rim lets scaled letters fade out
		page, at := a.place(bounds.Size())
		draw.Draw(page.Pixels, at.Inset(1), mask, from, draw.Src)
		half := point{float64(bounds.Dx()) / 2, float64(bounds.Dy()) / 2}
		g = glyph{regionOf(page, at), point{float64(bounds.Min.X), float64(bounds.Min.Y)}.plus(half), half}
		a.glyphPixels += bounds.Dx() * bounds.Dy()
	}
	a.glyphs[key] = g
	return g
}
