package draw

import (
	"errors"
	"image"
	"iter"
	"slices"
)

// batchVertices keeps the copies that a graphics library makes within the cache.
const batchVertices = 1 << 13

var errOnItself = errors.New("an image cannot be drawn on itself; draw it on a second one, and that one back")

// Vertex is a corner of a triangle, laid out as Ebitengine's is. X and Y are
// pixels of what is painted on, U and V are pixels of a [Page], and the colour is
// multiplied by its alpha.
type Vertex struct {
	X, Y, U, V float32
	Color      Color
	// Within is the left, top, right and bottom of the texels that may be read, so
	// that a picture's neighbours never show. If it is all zero, any may.
	Within [4]float32
}

// Batch is triangles that are painted alike.
type Batch struct {
	Setup
	Vertices []Vertex
	Indices  []uint32
}

// Setup is all that a painter needs to know of a batch, apart from its triangles.
type Setup struct {
	// Target is what is painted on, or nil for the frame, which stays opaque.
	Target *Page
	// Page is what is read. It is never the target.
	Page *Page
	// Scissor is the pixels that may be painted.
	Scissor image.Rectangle
	Blend   Blend
	Filter  Filter
}

// Filter says how a page is read. With the zero filter a pixel shows the average
// of the texels under it, and at most one texel's width of them, so that magnified
// texels stay square.
type Filter struct {
	// Smooth always takes a whole texel's width, which blends magnified texels.
	Smooth bool
	// Spread blurs: it averages four readings that lie so many texels away on both axes.
	Spread float32
	// Grey is how far colours go toward grey. Below 0 they become more vivid.
	Grey float32
}

// batchStart is where a batch begins in the canvas's lists.
type batchStart struct {
	Setup
	vertex, index int
}

// Batches returns the frame's triangles in drawing order. They are good until
// the next Begin.
func (c *Canvas) Batches() iter.Seq[Batch] {
	return func(yield func(Batch) bool) {
		for i, start := range c.batches {
			end := batchStart{vertex: len(c.vertices), index: len(c.indices)}
			if i+1 < len(c.batches) {
				end = c.batches[i+1]
			}
			if !yield(Batch{start.Setup, c.vertices[start.vertex:end.vertex], c.indices[start.index:end.index]}) {
				return
			}
		}
	}
}

// charge counts work as so many pixels, and marks the frame as full past its limit.
func (c *Canvas) charge(pixels float64) {
	c.pixelsLeft -= pixels
	if c.pixelsLeft < 0 {
		c.full = true
	}
}

// reserve adds room for a shape that covers area pixels, and returns the index
// of its first vertex. The slices are nil if the shape is dropped.
func (c *Canvas) reserve(page *Page, vertices, indices int, area float64) ([]Vertex, []uint32, uint32) {
	if c.scissor.right == 0 {
		return nil, nil, 0
	}
	v, i := len(c.vertices), len(c.indices)
	if view := c.width * c.height; !(area < view) { // NaN too
		area = view
	}
	c.pixelsLeft -= area
	if c.pixelsLeft < 0 || v+vertices > c.maxLen {
		c.full = true
		c.pixelsLeft = -1 // or a smaller shape might still fit, with a gap before it
		return nil, nil, 0
	}
	if (page != c.batch.Page || c.penChanged || v-c.batch.vertex >= batchVertices) && !c.continueBatch(page) {
		return nil, nil, 0
	}
	if v+vertices > cap(c.vertices) || i+indices > cap(c.indices) {
		c.vertices = slices.Grow(c.vertices, vertices)
		c.indices = slices.Grow(c.indices, indices)
	}
	c.vertices, c.indices = c.vertices[:v+vertices], c.indices[:i+indices]
	return c.vertices[v:], c.indices[i:], uint32(v - c.batch.vertex)
}

// continueBatch starts another batch if the open one will not do, and says whether the page can be read.
func (c *Canvas) continueBatch(page *Page) bool {
	if page == c.target {
		c.mistake = errOnItself
		return false
	}
	c.penChanged = false
	setup := Setup{c.target, page, c.scissor.pixels(), c.blend, c.filter}
	if setup != c.batch.Setup || len(c.vertices)-c.batch.vertex >= batchVertices {
		c.batch = batchStart{setup, len(c.vertices), len(c.indices)}
		c.batches = append(c.batches, c.batch)
	}
	return true
}
