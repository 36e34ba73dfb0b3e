package native

import (
	"image"
	"iter"

	"github.com/umg/umg/engine/ecs"
)

// Canvas is the frame that is being drawn, for a window or a screenshot alike.
// It is good only until the callback that was given it returns, which undoes
// its changes of colour and transform. Callbacks must not change the world.
//
// Only umg implements it, and later releases may add methods.
type Canvas interface {
	// Time returns the world time that the frame shows, which passes smoothly between ticks.
	Time() float64
	// View returns the box round all that can be seen, in the current coordinates.
	View() (topLeft, bottomRight Point)

	// ApplyCamera changes from the view's coordinates to the world's.
	ApplyCamera()
	Translate(x, y float64)
	// Rotate turns clockwise about the origin.
	Rotate(radians float64)
	Scale(x, y float64)
	// Color is the colour of shapes and text, and the tint of images.
	Color() Color
	SetColor(Color)
	// SetAdditive chooses between adding light to what is behind and covering it.
	SetAdditive(bool)
	// Isolated calls draw, and then undoes its changes of colour and transform.
	Isolated(draw func())

	Line(fromX, fromY, toX, toY, width float64)
	// Rectangle fills from its top left corner.
	Rectangle(x, y, width, height float64)
	Circle(x, y, radius float64)
	// Text draws with the top of the first line at y.
	Text(text string, x, y float64, style TextStyle)
	// Measure returns the room that text takes.
	Measure(text string, style TextStyle) (width, height float64)
	Quad(Quad)
	Mesh(Mesh)
	// Triangles draws one for each three indices, with hard edges. An image, if there is
	// one, is bound by the rules of [Quad.Image]. An index out of range is a panic.
	Triangles(img *image.RGBA, vertices []Vertex, indices []uint32)

	// SetBlend takes a name that umg.graphics.setBlendMode does. Any other gives "alpha".
	SetBlend(mode string)
	// SetSmooth chooses whether magnified images are blended, or keep square pixels.
	SetSmooth(bool)
	// SoftLayer calls draw on a coarse layer of one colour, in the same coordinates. It then
	// blurs the layer and draws it over the view, with the colour and blend as they were.
	SoftLayer(ground Color, draw func())

	// Pose returns where the frame shows an entity that has x and y.
	Pose(ecs.Entity) Pose
	// Poses is Pose for each member of a group, in its order, and far quicker for many.
	Poses(*ecs.Group) iter.Seq[Pose]
	// Calm says that the player has asked for less shake and flashing.
	Calm() bool
}

// Vertex is a corner of a triangle. U and V go from 0 to 1 across the image.
type Vertex struct {
	X, Y  float64
	U, V  float32
	Color Color
}

// Point is a place on a canvas.
type Point struct{ X, Y float64 }

// Color is red, green, blue and opacity, each from 0 to 1.
type Color struct{ R, G, B, A float32 }

// TextStyle says how text looks. The zero style is the regular font at size 16.
type TextStyle struct {
	Size float64
	// Font is "regular", "bold", "mono" or the name of a font among the assets. Any other name gives the first.
	Font string
	// Align is "left", "center" or "right": the part of each line that is at x.
	Align string
	// Wrap is the width at which lines are broken, or 0.
	Wrap float64
}

// Quad is a part of an image, stretched over a parallelogram. No pixel from
// outside the part shows, and quads that are given the same corners meet with no crack.
type Quad struct {
	// Image starts at 0, 0, is at most 4,096 pixels a side, and never changes once drawn.
	Image *image.RGBA
	Part  image.Rectangle
	// Corners are where the part's top left, top right, bottom left and bottom right go.
	Corners [4]Point
}

// Mesh is quads that are kept from frame to frame. One that is out of view costs
// almost nothing, and one whose quads have shrunk to specks is drawn as a single
// small picture. Only umg implements it.
type Mesh interface {
	// Changed makes the mesh read its quads again before it is next drawn.
	Changed()
}

// Look draws a component among the images of a group's entities, in order of depth.
type Look struct {
	Component *ecs.Component
	// Depths, if set, splits an entity into parts: it appends the depth of each,
	// which is added to the entity's drawDepth. Otherwise there is one part, at 0.
	Depths func(e ecs.Entity, depths []float64) []float64
	// Draw draws one part in the world's coordinates, unless the entity is hidden.
	// The canvas has the entity's color, opacity and blending.
	Draw func(Canvas, Pose)
}

// Pose is where a frame shows an entity, which may be between two ticks.
type Pose struct {
	Entity ecs.Entity
	// Part is an index into what [Look.Depths] gave.
	Part      int
	X, Y, Rot float64
}
