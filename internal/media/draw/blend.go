package draw

// Blend says how a colour meets the pixel under it. Both are multiplied by their alpha.
type Blend uint8

// The blends are LÖVE's, and Erase. Where nothing is painted, all but Replace leave the pixel alone.
const (
	Alpha Blend = iota
	// Add is in no batch: light that is added is a colour with no alpha, under Alpha.
	Add
	Subtract
	Multiply
	Lighten
	Darken
	Screen
	Replace
	Erase
)

// BlendNames are in the order of the blends.
var BlendNames = []string{"alpha", "add", "subtract", "multiply", "lighten", "darken", "screen", "replace", "erase"}

// Blend returns the pen's blend.
func (c *Canvas) Blend() Blend {
	if c.additive {
		return Add
	}
	return c.blend
}

// SetBlend chooses how what is drawn next meets what is behind it.
func (c *Canvas) SetBlend(blend Blend) {
	c.additive = blend == Add
	if c.additive {
		blend = Alpha
	}
	c.penChanged = c.penChanged || blend != c.blend
	c.blend = blend
}

// SetAdditive chooses between Add and Alpha.
func (c *Canvas) SetAdditive(additive bool) {
	c.SetBlend(Alpha)
	c.additive = additive
}

// SetSmooth chooses whether magnified images are blended, or keep square pixels.
func (c *Canvas) SetSmooth(smooth bool) { c.setFilter(Filter{Smooth: smooth}) }

func (c *Canvas) setFilter(filter Filter) {
	c.filter = filter
	c.penChanged = true
}

// apply is the twin of the table of blends in internal/app/window.
func (b Blend) apply(pixel []byte, over Color) {
	under := fromBytes([4]byte(pixel))
	keep := 1 - over.A
	var mix Color
	switch b {
	case Alpha, Add:
		mix = Color{over.R + under.R*keep, over.G + under.G*keep, over.B + under.B*keep, over.A + under.A*keep}
	case Subtract:
		mix = Color{under.R - over.R, under.G - over.G, under.B - over.B, under.A}
	case Multiply:
		mix = under.Times(Color{over.R + keep, over.G + keep, over.B + keep, 1})
	case Lighten:
		mix = Color{max(under.R, over.R), max(under.G, over.G), max(under.B, over.B), max(under.A, over.A)}
	case Darken:
		mix = Color{min(under.R, over.R+keep), min(under.G, over.G+keep), min(under.B, over.B+keep), under.A}
	case Screen:
		mix = Color{over.R + under.R*(1-over.R), over.G + under.G*(1-over.G), over.B + under.B*(1-over.B), over.A + under.A*keep}
	case Replace:
		mix = over
	case Erase:
		mix = under.Times(Color{keep, keep, keep, keep})
	}
	*(*[4]byte)(pixel) = mix.bytes()
}
