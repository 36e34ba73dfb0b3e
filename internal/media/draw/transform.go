package draw

// Origin returns to the view's own coordinates, with 0, 0 at the top left.
func (c *Canvas) Origin() { c.matrix = Scaling(c.density, c.density) }

// Transform applies m to everything drawn afterward.
func (c *Canvas) Transform(m Matrix) { c.matrix = c.matrix.Times(m) }

// Translate moves the origin.
func (c *Canvas) Translate(x, y float64) { c.matrix.X, c.matrix.Y = c.matrix.Apply(x, y) }

// Scale magnifies about the origin.
func (c *Canvas) Scale(x, y float64) { c.Transform(Scaling(x, y)) }

// Rotate turns clockwise about the origin.
func (c *Canvas) Rotate(radians float64) { c.Transform(Rotation(radians)) }

// Visible returns the box round all that is in view, in the current coordinates.
// It is not finite if they flatten the plane.
func (c *Canvas) Visible() (left, top, right, bottom float64) {
	back := c.matrix.Inverse()
	seen := box{0, 0, c.width, c.height}.under(&back)
	return seen.left, seen.top, seen.right, seen.bottom
}

// ToView returns where a point would be drawn, in the view's coordinates.
func (c *Canvas) ToView(x, y float64) (float64, float64) {
	x, y = c.matrix.Apply(x, y)
	return x / c.density, y / c.density
}
