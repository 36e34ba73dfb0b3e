package draw

import (
	"iter"
	"math"
	"strings"
)

// Align says which part of each line of text is at the x given.
type Align uint8

// The alignments.
const (
	Left Align = iota
	Centre
	Right
)

const (
	defaultTextSize = 16
	// A line's height, and the depth of its baseline, in ems.
	lineHeight, baseline = 1.25, 0.97
)

// TextStyle says how text looks. The zero style is the regular font at size 16.
type TextStyle struct {
	Size  float64
	Font  Font
	Align Align
	// Wrap is the width at which lines are broken, or 0.
	Wrap float64
}

func (s TextStyle) size() float64 {
	if s.Size == 0 {
		return defaultTextSize
	}
	return s.Size
}

// Measure returns the room that text takes, which is the same on every display.
func (s TextStyle) Measure(text string) (width, height float64) {
	for _, lineWidth := range s.Lines(text) {
		width = max(width, lineWidth)
		height += lineHeight * s.size()
	}
	return width, height
}

// Lines returns each line that text is shown as, and its width.
func (s TextStyle) Lines(text string) iter.Seq2[string, float64] {
	return func(yield func(string, float64) bool) {
		for paragraph := range strings.SplitSeq(text, "\n") {
			for more := true; more; more = paragraph != "" {
				end, width := s.firstLine(paragraph)
				if !yield(paragraph[:end], width) {
					return
				}
				paragraph = strings.TrimLeft(paragraph[end:], " ")
			}
		}
	}
}

// firstLine breaks at the last space that fits, or failing that within a word.
func (s TextStyle) firstLine(paragraph string) (end int, width float64) {
	face := typefaces[s.Font]()
	space, widthAtSpace := 0, 0.0
	for at, r := range paragraph {
		if r == ' ' {
			space, widthAtSpace = at, width
		}
		_, advance := face.letter(r)
		if s.Wrap > 0 && at > 0 && width+advance*s.size() > s.Wrap {
			if space > 0 {
				return space, widthAtSpace
			}
			return at, width
		}
		width += advance * s.size()
	}
	return len(paragraph), width
}

// Text draws text with the top of its first line at y.
func (c *Canvas) Text(text string, x, y float64, style TextStyle) {
	// Text that is out of view takes time too.
	c.charge(float64(16 * len(text)))
	if c.pixelsLeft < 0 {
		return
	}
	seen := false
	size := style.size()
	top := y
	for line, width := range style.Lines(text) {
		seen = c.textLine(line, x-width*float64(style.Align)/2, top+baseline*size, style) || seen
		top += lineHeight * size
	}
	if seen {
		c.note("text", text, x, y)
	}
}

// textLine draws letters along a baseline, at the size that they will be seen.
func (c *Canvas) textLine(line string, x, y float64, style TextStyle) (seen bool) {
	m := &c.matrix
	size := style.size()
	face := typefaces[style.Font]()
	pixels := letterSize(size * m.magnification())
	scale := size / float64(pixels)
	right, down := point{m.A, m.B}.times(scale), point{m.C, m.D}.times(scale)
	// Letters that are within a pixel of true size sit on the grid, which keeps them sharp.
	sharp := m.upright() && math.Abs(m.A*size-float64(pixels)) <= 0.5 && m.A == m.D
	if sharp {
		right, down = point{1, 0}, point{0, 1}
	}
	for _, r := range line {
		letter, advance := face.letter(r)
		if letter != ' ' && !c.full && c.reaches(x, y, 1.5*size) {
			key := glyphKey{letter: letter, font: style.Font, size: uint8(pixels)}
			var at point
			at.x, at.y = m.Apply(x, y)
			if sharp {
				whole := math.Floor(at.x)
				key.phase = uint8((at.x - whole) * phases)
				at = point{whole, math.Round(at.y)}
			}
			if g := c.atlas.glyph(key); g.page != nil {
				centre := at.plus(right.times(g.centre.x)).plus(down.times(g.centre.y))
				seen = c.quad(&g.region, centre, right.times(g.half.x), down.times(g.half.y)) || seen
			}
			c.full = c.full || c.atlas.glyphPixels > 2*maxGlyphPixels
		}
		x += advance * size
	}
	return seen
}
