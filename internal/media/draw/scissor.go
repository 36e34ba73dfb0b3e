package draw

import (
	"image"
	"math"
)

// SetScissor confines drawing to a rectangle of the view, whatever the transform.
// Like the rest of the pen, it is undone by Pop and Restore.
func (c *Canvas) SetScissor(x, y, width, height float64) {
	c.ClearScissor()
	c.IntersectScissor(x, y, width, height)
}

// IntersectScissor confines drawing further, to the part that is also in a rectangle of the view.
func (c *Canvas) IntersectScissor(x, y, width, height float64) {
	d := c.density
	c.narrow(box{x * d, y * d, (x + width) * d, (y + height) * d})
}

// Clip is IntersectScissor in the current coordinates. If they are turned, it takes the box round the rectangle.
func (c *Canvas) Clip(x, y, width, height float64) {
	c.narrow(box{x, y, x + max(width, 0), y + max(height, 0)}.under(&c.matrix))
}

// ClearScissor lets drawing reach the whole view again.
func (c *Canvas) ClearScissor() {
	c.scissor = c.whole()
	c.scissored = false
	c.penChanged = true
}

// Scissor returns the part of the view that drawing is confined to, if it is.
func (c *Canvas) Scissor() (x, y, width, height float64, confined bool) {
	s, d := c.scissor, c.density
	return s.left / d, s.top / d, (s.right - s.left) / d, (s.bottom - s.top) / d, c.scissored
}

// narrow keeps the pixels whose centres are in a box, as filling it would paint.
func (c *Canvas) narrow(to box) {
	s := c.scissor
	s.left, s.right = max(s.left, math.Ceil(to.left-0.5)), min(s.right, math.Ceil(to.right-0.5))
	s.top, s.bottom = max(s.top, math.Ceil(to.top-0.5)), min(s.bottom, math.Ceil(to.bottom-0.5))
	if !(s.left < s.right && s.top < s.bottom) { // NaN too
		s = box{}
	}
	c.scissor = s
	c.scissored = true
	c.penChanged = true
}

// pixels converts a box of whole numbers.
func (b box) pixels() image.Rectangle {
	return image.Rect(int(b.left), int(b.top), int(b.right), int(b.bottom))
}
