package draw

// Drawn is one thing that was drawn, and was at least partly in view.
type Drawn struct {
	// Kind is image, text, rectangle, circle, arc, line, polygon, quad or mesh.
	Kind string
	// Name is an image's name without its extension, or the text.
	Name string
	// X and Y are as they were given, and ViewX and ViewY are where that landed.
	X, Y, ViewX, ViewY float64
	Color              Color
}

type record struct {
	on    bool
	drawn []Drawn
}

// Record makes the canvas keep a list of what is drawn, for tests.
func (c *Canvas) Record() { c.record.on = true }

// Drawn returns the list for this frame, in drawing order.
func (c *Canvas) Drawn() []Drawn { return c.record.drawn }

func (c *Canvas) note(kind, name string, x, y float64) {
	if c.record.on {
		viewX, viewY := c.ToView(x, y)
		c.record.drawn = append(c.record.drawn, Drawn{kind, name, x, y, viewX, viewY, c.color})
	}
}
