package draw

import (
	"math"

	"github.com/umg/umg/internal/media/typeset"
)

// Text draws text with the top of its first line at y.
func (c *Canvas) Text(text string, x, y float64, style TextStyle) {
	// Text that is out of view takes time too.
	c.charge(float64(16 * len(text)))
	if c.pixelsLeft < 0 {
		return
	}
	seen := false
	size := style.size()
	level := y + (baseline+(style.lineHeight()-lineHeight)/2)*size
	for line := range style.block(text).Lines {
		c.charge(float64(line.TakeWork()))
		seen = c.textLine(line, x-line.Width*float64(style.Align)/2, level, size) || seen
		level += style.lineHeight() * size
	}
	if seen {
		c.note("text", text, x, y)
	}
}

// textLine draws glyphs along a baseline, at the size that they will be seen.
func (c *Canvas) textLine(line typeset.Line, x, y, size float64) (seen bool) {
	m := &c.matrix
	pixels := letterSize(size * m.magnification())
	scale := size / float64(pixels)
	right, down := point{m.A, m.B}.times(scale), point{m.C, m.D}.times(scale)
	// Letters that are within a pixel of true size sit on the grid, which keeps them sharp.
	sharp := m.upright() && math.Abs(m.A*size-float64(pixels)) <= 0.5 && m.A == m.D
	if sharp {
		right, down = point{1, 0}, point{0, 1}
	}
	reach := 1.5 * size
	if !line.Plain() {
		reach = glyphReach * size
	}
	if sharp && line.Own() {
		start, _ := m.Apply(x, y)
		x += (math.Round(start) - start) / m.A // it may be a pixel font
	}
	for placed := range line.Glyphs {
		if c.full {
			break
		}
		if !c.Reaches(x+placed.X, y+placed.Y, reach) {
			continue
		}
		key := glyphKey{face: placed.Face.ID, id: placed.ID, size: uint8(pixels)}
		var at point
		at.x, at.y = m.Apply(x+placed.X, y+placed.Y)
		if sharp {
			at, key.phase = onGrid(at, placed)
		}
		if g := c.glyph(placed.Face, key); g.page != nil {
			centre := at.plus(right.times(g.centre.x)).plus(down.times(g.centre.y))
			seen = c.quad(&g.region, centre, right.times(g.half.x), down.times(g.half.y)) || seen
		}
		c.full = c.full || c.atlas.glyphPixels > 2*maxGlyphPixels
	}
	return seen
}

// onGrid returns the pixel that a glyph starts in, and how far into it.
func onGrid(at point, placed typeset.Glyph) (pixel point, phase uint8) {
	if placed.Face.Grid > 0 {
		return point{math.Round(at.x), math.Round(at.y)}, 0
	}
	at.x += 0.01 // or rounding errors would blur a mod's pixel font
	whole := math.Floor(at.x)
	return point{whole, math.Round(at.y)}, uint8((at.x - whole) * phases)
}
