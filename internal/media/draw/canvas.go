// Package draw turns sprites, shapes and text into one list of textured,
// coloured triangles.
//
// A [Canvas] needs no display. The window hands its batches to the graphics
// card, and [Canvas.Rasterize] paints the same picture in software.
//
// Start at canvas.go. sprite.go, mesh.go, shape.go and text.go add to a frame,
// batch.go is what a painter gets, and atlas.go holds its textures. surface.go
// paints on pages, which target.go, resolution.go and effects.go build on.
package draw

import (
	"errors"
	"fmt"
)

const (
	// maxVertices allows a frame 500,000 sprites.
	maxVertices = 2_000_000
	// maxOverdraw is how many times over a frame may paint the view. Without it a
	// few thousand large shapes would stall the graphics card.
	maxOverdraw = 500
	maxDepth    = 64
)

var errFull = fmt.Errorf("the frame is full, with %d sprites' worth of shapes or the view covered %d times over; draw less",
	maxVertices/4, maxOverdraw)

// pen is what Push saves.
type pen struct {
	matrix    Matrix // to pixels
	color     Color
	lineWidth float64
	blend     Blend
	additive  bool
	filter    Filter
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
	// penChanged says that the open batch may no longer suit the pen.
	penChanged bool

	surface
	scratch scratchPages
	targets *Targets
	halves  map[halvedKey]*Page

	vertices []Vertex
	indices  []uint32
	batches  []batchStart
	batch    batchStart // the last of batches

	// The limits of the layer. Work that covers no pixels is charged as some too.
	maxLen     int // that vertices may reach
	pixelsLeft float64
	full       bool
	mistake    error

	atlas   atlas
	circles circleCache
	path    []point
	steps   []point // for mitres
	record  record
}

// NewCanvas returns a canvas that is ready for [Canvas.Begin].
func NewCanvas() *Canvas { return &Canvas{targets: &Targets{}, halves: map[halvedKey]*Page{}} }

// Begin starts an empty frame for a view of this size, in units that are each
// density pixels wide.
func (c *Canvas) Begin(width, height int, density float64) {
	c.surface = surface{width: float64(width) * density, height: float64(height) * density, density: density, background: Color{A: 1}}
	c.scratch.recycle()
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
	clear(c.halves)
	c.stack = c.stack[:0]
	c.resetPen()
}

func (c *Canvas) resetPen() {
	c.pen = pen{color: White, lineWidth: 1}
	c.Origin()
	c.ClearScissor()
}

// Err says whether drawing has been dropped: because the frame is full or, once, for a mistake.
func (c *Canvas) Err() error {
	if c.full {
		return errFull
	}
	mistake := c.mistake
	c.mistake = nil
	return mistake
}

// Size returns the size of the view.
func (c *Canvas) Size() (width, height float64) { return c.width / c.density, c.height / c.density }

// Background returns the colour behind everything.
func (c *Canvas) Background() Color { return *c.ground() }

// SetBackground sets the colour behind everything in this frame.
func (c *Canvas) SetBackground(color Color) {
	*c.ground() = Color{color.R, color.G, color.B, 1}.clamped()
}

func (c *Canvas) ground() *Color {
	if c.target != nil {
		return &c.target.Ground
	}
	return &c.background
}

// Color returns the pen's colour.
func (c *Canvas) Color() Color { return c.color }

// SetColor sets the colour of shapes and text, and the tint of images.
func (c *Canvas) SetColor(color Color) { c.color = color.clamped() }

// SetLineWidth sets the width of lines and outlines.
func (c *Canvas) SetLineWidth(width float64) { c.lineWidth = width }

// Push saves the transform, colour, line width, blend, filter and scissor.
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
	c.penChanged = true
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
func (c *Canvas) Restore(mark Mark) {
	c.pen, c.stack = mark.pen, mark.stack
	c.penChanged = true
}

// vertexColor returns the pen's colour as vertices hold it. Light that is added is a
// colour with no alpha, so blending never ends a batch.
func (c *Canvas) vertexColor() Color {
	color := c.color.premultiplied()
	if c.additive {
		color.A = 0
	}
	return color
}
