package draw

import "math"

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
		if letter != ' ' && !c.full && c.Reaches(x, y, 1.5*size) {
			key := glyphKey{letter: letter, font: style.Font, size: uint8(pixels)}
			var at point
			at.x, at.y = m.Apply(x, y)
			if sharp {
				whole := math.Floor(at.x)
				key.phase = uint16((at.x - whole) * phases)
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
