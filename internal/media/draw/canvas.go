// Package draw turns sprites, shapes and text into one list of textured,
// coloured triangles.
//
// A [Canvas] needs no display. The window hands its batches to the graphics
// card, and [Canvas.Rasterize] paints the same picture in software.
//
// Start at canvas.go. sprite.go, mesh.go, shape.go and text.go add to a frame,
// and atlas.go holds its textures.
package draw

import (
	"errors"
	"fmt"
	"image"
	"iter"
	"slices"
)

const (
	// maxVertices allows a frame 500,000 sprites.
	maxVertices = 2_000_000
	// maxOverdraw is how many times over a frame may paint the view. Without it a
	// few thousand large shapes would stall the graphics card.
	maxOverdraw = 500
	maxDepth    = 64
	// batchVertices keeps the copies that a graphics library makes within the cache.
	batchVertices = 1 << 13
)

var errFull = fmt.Errorf("the frame is full, with %d sprites' worth of shapes or the view covered %d times over; draw less",
	maxVertices/4, maxOverdraw)

// Vertex is a corner of a triangle, laid out as Ebitengine's is. X and Y are
// pixels of the frame, U and V are pixels of a [Page], and the colour is
// multiplied by its alpha.
type Vertex struct {
	X, Y, U, V float32
	Color      Color
	// Within is the left, top, right and bottom of the texels that may be read, so
	// that a picture's neighbours never show. If it is all zero, any may.
	Within [4]float32
}

// Batch is triangles that share a page and a scissor.
type Batch struct {
	// Scissor is the pixels that may be painted.
	Scissor  image.Rectangle
	Page     *Page
	Vertices []Vertex
	Indices  []uint32
}

// batchStart is where a batch begins in the canvas's lists.
type batchStart struct {
	page          *Page
	scissor       box
	vertex, index int
}

// pen is what Push saves.
type pen struct {
	matrix    Matrix // to pixels
	color     Color
	lineWidth float64
	additive  bool
	scissor   box // in whole pixels
	scissored bool
}

// Canvas collects one frame. What cannot be seen is dropped, as is everything
// after the frame is full.
type Canvas struct {
	// Calm says that the player has asked for less shake and flashing.
	Calm bool

	pen
	stack []pen

	width, height float64 // in pixels
	density       float64
	background    Color

	vertices []Vertex
	indices  []uint32
	batches  []batchStart
	batch    batchStart // the last of batches

	// The limits of the layer. Work that covers no pixels is charged as some too.
	maxLen     int // that vertices may reach
	pixelsLeft float64
	full       bool

	atlas   atlas
	circles circleCache
	path    []point
	steps   []point // for mitres
	record  record
}

// NewCanvas returns a canvas that is ready for [Canvas.Begin].
func NewCanvas() *Canvas { return &Canvas{} }

// Begin starts an empty frame for a view of this size, in units that are each
// density pixels wide.
func (c *Canvas) Begin(width, height int, density float64) {
	c.width, c.height = float64(width)*density, float64(height)*density
	c.density = density
	c.background = Color{A: 1}
	c.vertices = c.vertices[:0]
	c.indices = c.indices[:0]
	c.batches = c.batches[:0]
	c.batch = batchStart{}
	c.record.drawn = c.record.drawn[:0]
	c.atlas.trim()
	c.circles.trim()
	c.NewLayer()
}

// NewLayer restores the default pen and renews the frame's limits, so that an
// overlay shows whatever was done before it.
func (c *Canvas) NewLayer() {
	c.maxLen = len(c.vertices) + maxVertices
	c.pixelsLeft = maxOverdraw * max(c.width*c.height, 1<<20)
	c.full = false
	c.stack = c.stack[:0]
	c.pen = pen{color: White, lineWidth: 1}
	c.Origin()
	c.ClearScissor()
}

// Err says whether drawing has been dropped because the frame is full.
func (c *Canvas) Err() error {
	if c.full {
		return errFull
	}
	return nil
}

// Size returns the size of the view.
func (c *Canvas) Size() (width, height float64) { return c.width / c.density, c.height / c.density }

// Background returns the colour behind everything.
func (c *Canvas) Background() Color { return c.background }

// SetBackground sets the colour behind everything in this frame.
func (c *Canvas) SetBackground(color Color) {
	c.background = Color{color.R, color.G, color.B, 1}.clamped()
}

// Color returns the pen's colour.
func (c *Canvas) Color() Color { return c.color }

// SetColor sets the colour of shapes and text, and the tint of images.
func (c *Canvas) SetColor(color Color) { c.color = color.clamped() }

// SetLineWidth sets the width of lines and outlines.
func (c *Canvas) SetLineWidth(width float64) { c.lineWidth = width }

// SetAdditive chooses between adding light to what is behind and covering it.
func (c *Canvas) SetAdditive(additive bool) { c.additive = additive }

// Push saves the transform, colour, line width, blending and scissor.
func (c *Canvas) Push() error {
	if len(c.stack) >= maxDepth {
		return fmt.Errorf("more than %d pushes; give each push a pop", maxDepth)
	}
	c.stack = append(c.stack, c.pen)
	return nil
}

// Pop restores what the last Push saved.
func (c *Canvas) Pop() error {
	last := len(c.stack) - 1
	if last < 0 {
		return errors.New("there is nothing to pop; give each pop a push")
	}
	c.pen, c.stack = c.stack[last], c.stack[:last]
	return nil
}

// Mark is the pen and its stack at some moment.
type Mark struct {
	pen   pen
	stack []pen
}

// Isolate starts drawing that cannot pop what was pushed before it, and whose
// changes to the pen [Canvas.Restore] undoes.
func (c *Canvas) Isolate() Mark {
	mark := Mark{c.pen, c.stack}
	c.stack = c.stack[len(c.stack):]
	return mark
}

// Restore returns to the moment of a mark.
func (c *Canvas) Restore(mark Mark) { c.pen, c.stack = mark.pen, mark.stack }

// Batches returns the frame's triangles in drawing order. They are good until
// the next Begin.
func (c *Canvas) Batches() iter.Seq[Batch] {
	return func(yield func(Batch) bool) {
		for i, start := range c.batches {
			end := batchStart{vertex: len(c.vertices), index: len(c.indices)}
			if i+1 < len(c.batches) {
				end = c.batches[i+1]
			}
			if !yield(Batch{start.scissor.pixels(), start.page, c.vertices[start.vertex:end.vertex], c.indices[start.index:end.index]}) {
				return
			}
		}
	}
}

// vertexColor returns the pen's colour as vertices hold it. Light that is added is a
// colour with no alpha, so blending never ends a batch.
func (c *Canvas) vertexColor() Color {
	color := Color{c.color.R * c.color.A, c.color.G * c.color.A, c.color.B * c.color.A, c.color.A}
	if c.additive {
		color.A = 0
	}
	return color
}

// charge counts work as so many pixels, and marks the frame as full past its limit.
func (c *Canvas) charge(pixels float64) {
	c.pixelsLeft -= pixels
	if c.pixelsLeft < 0 {
		c.full = true
	}
}

// reserve adds room for a shape that covers area pixels, and returns the index
// of its first vertex. The slices are nil if the frame is full or the scissor empty.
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
	if page != c.batch.page || c.scissor != c.batch.scissor || v-c.batch.vertex >= batchVertices {
		c.batch = batchStart{page, c.scissor, v, i}
		c.batches = append(c.batches, c.batch)
	}
	if v+vertices > cap(c.vertices) || i+indices > cap(c.indices) {
		c.vertices = slices.Grow(c.vertices, vertices)
		c.indices = slices.Grow(c.indices, indices)
	}
	c.vertices, c.indices = c.vertices[:v+vertices], c.indices[:i+indices]
	return c.vertices[v:], c.indices[i:], uint32(v - c.batch.vertex)
}
