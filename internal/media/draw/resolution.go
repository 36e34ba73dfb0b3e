package draw

import "math"

// MaxResolution bounds each side of a fixed view.
const MaxResolution = 4096

// Resolution is a view of a fixed size. The zero value is none: the view is the window.
type Resolution struct {
	Width, Height int
	// Smooth draws with the window's own pixels, and fills as much of it as fits.
	// Otherwise a unit is one pixel, which is magnified by whole steps if it can be.
	Smooth bool
}

// Fixed says whether there is a resolution.
func (r Resolution) Fixed() bool { return r.Width > 0 }

// Valid says whether the sides are within their limits, or there are none.
func (r Resolution) Valid() bool {
	return r == Resolution{} || min(r.Width, r.Height) >= 1 && max(r.Width, r.Height) <= MaxResolution
}

// place returns the pixels that the view takes in the middle of a window.
func (r Resolution) place(width, height float64) (at box, scale float64) {
	scale = min(width/float64(r.Width), height/float64(r.Height))
	if scale >= 1 && !r.Smooth {
		scale = math.Floor(scale)
	}
	across, down := max(math.Round(scale*float64(r.Width)), 1), max(math.Round(scale*float64(r.Height)), 1)
	left, top := math.Floor((width-across)/2), math.Floor((height-down)/2)
	return box{left, top, left + across, top + down}, scale
}

// ToWindow returns the transform from the view to a window whose units are density pixels wide.
func (r Resolution) ToWindow(width, height, density float64) Matrix {
	if !r.Fixed() {
		return Scaling(1, 1)
	}
	at, scale := r.place(width*density, height*density)
	return Matrix{A: scale / density, D: scale / density, X: at.left / density, Y: at.top / density}
}

// Density returns how many pixels wide a unit is.
func (c *Canvas) Density() float64 { return c.density }

// InView calls paint on a view of this resolution, and shows that between black bars.
func (c *Canvas) InView(r Resolution, paint func()) {
	if !r.Fixed() {
		paint()
		return
	}
	at, scale := r.place(c.width, c.height)
	width, height, density := float64(r.Width), float64(r.Height), 1.0
	if r.Smooth || scale < 1 {
		width, height, density = at.right-at.left, at.bottom-at.top, scale
	}
	view := c.takeScratch(width, height, Color{A: 1})
	c.paintOn(view, density, paint)
	c.NewLayer() // what was drawn is shown, even if it filled the frame
	c.SetBlend(Replace)
	c.blit(view.whole(), at)
	c.SetBlend(Alpha)
}
