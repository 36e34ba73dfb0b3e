package draw

import (
	"image"
	"iter"
	"math"
	"slices"
)

// pageCost is how many times over a page is charged as painted when it is taken,
// which bounds the memory that one frame can ask of the card.
const pageCost = 8

// surface is what is being painted on.
type surface struct {
	target        *Page   // nil for the frame
	width, height float64 // in pixels
	density       float64 // pixels to a unit
	background    Color   // of the frame alone
}

// paintOn calls paint with a fresh pen and another surface.
func (c *Canvas) paintOn(page *Page, density float64, paint func()) {
	defer func(outer surface) { c.surface = outer }(c.surface)
	defer c.Restore(c.Isolate())
	size := page.Pixels.Rect.Size()
	c.surface = surface{target: page, width: float64(size.X), height: float64(size.Y), density: density}
	c.resetPen()
	paint()
}

// Clear sets all that the scissor allows to a colour, alpha included.
func (c *Canvas) Clear(color Color) {
	defer c.Restore(c.Isolate())
	c.SetColor(color)
	c.SetBlend(Replace)
	c.fill(c.whole())
}

// whole returns all of the surface, in pixels.
func (c *Canvas) whole() box { return box{0, 0, math.Ceil(c.width), math.Ceil(c.height)} }

// fill paints a box of pixels in the pen's colour.
func (c *Canvas) fill(b box) { c.blit(c.white(), b) }

// blit stretches a region over a box of pixels.
func (c *Canvas) blit(r region, to box) {
	half := point{to.right - to.left, to.bottom - to.top}.times(0.5)
	c.quad(&r, point{to.left, to.top}.plus(half), point{x: half.x}, point{y: half.y})
}

func (p *Page) whole() region { return regionOf(p, p.Pixels.Rect) }

// scratchPages are those that last for a frame. The next frame takes them again.
type scratchPages struct{ taken, spare []*Page }

func (s *scratchPages) recycle() {
	for _, page := range s.spare {
		page.Retired = true
	}
	s.taken, s.spare = s.spare[:0], s.taken
}

// Scratch returns the pages that a painter must fill with their Ground before the first batch.
func (c *Canvas) Scratch() iter.Seq[*Page] { return slices.Values(c.scratch.taken) }

// takeScratch returns a page for this frame alone. Its pixels are left for the software painter to allocate.
func (c *Canvas) takeScratch(width, height float64, ground Color) *Page {
	c.charge(pageCost * max(width*height, 1<<14))
	if c.full {
		c.pixelsLeft = -1 // so that no batch names this page
		return &Page{Pixels: &image.RGBA{Rect: image.Rect(0, 0, 1, 1)}}
	}
	s, bounds := &c.scratch, image.Rect(0, 0, int(max(math.Ceil(width), 1)), int(max(math.Ceil(height), 1)))
	var page *Page
	if at := slices.IndexFunc(s.spare, func(p *Page) bool { return p.Pixels.Rect == bounds }); at >= 0 {
		page = s.spare[at]
		s.spare = slices.Delete(s.spare, at, at+1)
	} else {
		page = &Page{Pixels: &image.RGBA{Rect: bounds}}
	}
	page.Ground = ground
	s.taken = append(s.taken, page)
	return page
}

// resample copies a region to a scratch page of some size.
func (c *Canvas) resample(from region, width, height float64, filter Filter) *Page {
	page := c.takeScratch(width, height, Color{})
	c.paintOn(page, 1, func() {
		c.setFilter(filter)
		c.blit(from, c.whole())
	})
	return page
}

// softRows is about how many rows of pixels a soft layer has, whatever the window's size.
const softRows = 360

// SoftLayer calls paint on a coarse layer of one colour, with the transform as it
// is. It then blurs the layer, and draws it with the pen. Light maps are made so.
func (c *Canvas) SoftLayer(ground Color, paint func()) {
	step := max(math.Round(min(c.width, c.height)/softRows), 1)
	layer := c.takeScratch(c.width/step, c.height/step, ground.clamped().premultiplied())
	matrix := Scaling(1/step, 1/step).Times(c.matrix)
	c.paintOn(layer, c.density/step, func() {
		c.matrix = matrix
		paint()
	})
	width, height := layer.size()
	for _, spread := range [...]float32{0.5, 1} {
		layer = c.resample(layer.whole(), width, height, Filter{Smooth: true, Spread: spread})
	}
	defer c.Restore(c.Isolate())
	c.SetSmooth(true)
	c.blit(layer.whole(), box{0, 0, width * step, height * step})
}

func (p *Page) size() (width, height float64) {
	return float64(p.Pixels.Rect.Dx()), float64(p.Pixels.Rect.Dy())
}
