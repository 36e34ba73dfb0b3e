package typeset

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"unicode"

	"github.com/go-text/typesetting/font/opentype"

	"github.com/umg/umg/internal/content/fontfile"
)

const (
	pixelsName   = "pixels"
	pixelsPerEm  = 12
	pixelRows    = 16
	pixelAscent  = 12 // the rows above the baseline
	pixelLetters = 1 << 16
)

// pixelFont is the last resort. Its file has a width for each code point, or 0, and then
// the rows of each letter that has one: 16 bits, little-endian, with the left pixel lowest.
type pixelFont struct {
	widths, rows []byte
	index        [pixelLetters]uint16
}

func readPixelFont(data []byte) *pixelFont {
	p := &pixelFont{widths: data[:pixelLetters], rows: data[pixelLetters:]}
	count := uint16(0)
	for r, width := range p.widths {
		p.index[r] = count
		count += uint16(min(width, 1))
	}
	return p
}

func (p *pixelFont) Letter(r rune) (fontfile.Glyph, bool) {
	const ideographicSpace = '\u3000'
	if r == ideographicSpace {
		return fontfile.Glyph{ID: ' ', Advance: 1}, true
	}
	if r >= pixelLetters || p.widths[r] == 0 {
		return fontfile.Glyph{}, false
	}
	return fontfile.Glyph{ID: uint16(r), Advance: float64(p.widths[r]) / pixelsPerEm}, true
}

// Shape only strikes marks over the letter before them.
func (p *pixelFont) Shape(glyphs []fontfile.Glyph, run fontfile.Run, _ *int) []fontfile.Glyph {
	first := len(glyphs)
	for at := run.Start; at < run.End; at++ {
		r := run.Text[at]
		glyph, found := p.Letter(r)
		if !found || invisible(r) {
			continue
		}
		if unicode.Is(unicode.Mn, r) {
			if !run.RightToLeft {
				glyph.X = -glyph.Advance
			}
			glyph.Advance = 0
		}
		glyph.Cluster = int32(at)
		glyphs = append(glyphs, glyph)
	}
	if run.RightToLeft {
		slices.Reverse(glyphs[first:])
	}
	return glyphs
}

// Outline has a rectangle for each stretch of pixels in a row.
func (p *pixelFont) Outline(id uint16) (segments []fontfile.Segment, ok bool) {
	if p.widths[id] == 0 {
		return nil, true
	}
	corner := func(op opentype.SegmentOp, x, y int) fontfile.Segment {
		at := opentype.SegmentPoint{X: float32(x) / pixelsPerEm, Y: float32(y-pixelAscent) / pixelsPerEm}
		return fontfile.Segment{Op: op, Args: [3]opentype.SegmentPoint{at}}
	}
	for y := range pixelRows {
		row := binary.LittleEndian.Uint16(p.rows[2*(pixelRows*int(p.index[id])+y):])
		for row != 0 {
			left := bits.TrailingZeros16(row)
			right := left + bits.TrailingZeros16(^(row >> left))
			row = row >> right << right
			const move, line = opentype.SegmentOpMoveTo, opentype.SegmentOpLineTo
			segments = append(segments, corner(move, left, y), corner(line, right, y), corner(line, right, y+1), corner(line, left, y+1))
		}
	}
	return segments, true
}
