package stage

import (
	"fmt"
	"image"
	"iter"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/content/asset"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/render"
)

// media is the stage as a [sim.Media].
type media struct{ stage *Stage }

func (m media) Paint(paint func(native.Canvas)) {
	if c := canvas(m); m.stage.Canvas != nil {
		c.Isolated(func() { paint(c) })
	}
}

func (m media) Look(look native.Look) {
	c := canvas(m)
	m.stage.Renderer.AddLook(render.Look{Component: look.Component, Depths: look.Depths, Draw: func(at native.Pose) {
		c.Isolated(func() { look.Draw(c, at) })
	}})
}

func (m media) StyleImages(style native.ImageStyle) { m.stage.Renderer.AddStyle(style) }

func (media) NewMesh(quads iter.Seq[native.Quad]) native.Mesh { return draw.NewMesh(quads) }

func (m media) Assets(kind native.AssetKind) func(string) (native.File, error) {
	return m.stage.Assets.AddKind(kind)
}

func (m media) Image(name string) (*image.RGBA, error) { return pixelsOf(m.stage.Assets.Image(name)) }

func (m media) ImageFile(file native.File) (*image.RGBA, error) {
	if file.Root == nil {
		return nil, fmt.Errorf("the file %q has no Root; start from a File that Host.Assets has found", file.Path)
	}
	return pixelsOf(m.stage.Assets.ImageFile(file))
}

func pixelsOf(img *asset.Image, err error) (*image.RGBA, error) {
	if err != nil {
		return nil, err
	}
	return img.Pixels, nil
}

// canvas is the frame that is being drawn, as a [native.Canvas].
type canvas struct{ stage *Stage }

func (c canvas) Time() float64 { return c.stage.Time() }

func (c canvas) View() (topLeft, bottomRight native.Point) {
	left, top, right, bottom := c.stage.Canvas.Visible()
	return native.Point{X: left, Y: top}, native.Point{X: right, Y: bottom}
}

func (c canvas) ApplyCamera() {
	c.stage.Canvas.Transform(c.stage.Camera().Matrix(c.stage.Canvas.Size()))
}

func (c canvas) Translate(x, y float64)      { c.stage.Canvas.Translate(x, y) }
func (c canvas) Rotate(radians float64)      { c.stage.Canvas.Rotate(radians) }
func (c canvas) Scale(x, y float64)          { c.stage.Canvas.Scale(x, y) }
func (c canvas) Color() native.Color         { return native.Color(c.stage.Canvas.Color()) }
func (c canvas) SetColor(color native.Color) { c.stage.Canvas.SetColor(draw.Color(color)) }
func (c canvas) SetAdditive(additive bool)   { c.stage.Canvas.SetAdditive(additive) }

func (c canvas) Isolated(paint func()) {
	defer c.stage.Canvas.Restore(c.stage.Canvas.Isolate())
	paint()
}

func (c canvas) Line(fromX, fromY, toX, toY, width float64) {
	c.stage.Canvas.SetLineWidth(width)
	c.stage.Canvas.Line(fromX, fromY, toX, toY)
}

func (c canvas) Rectangle(x, y, width, height float64) {
	c.stage.Canvas.Rect(draw.Fill, x, y, width, height)
}

func (c canvas) Circle(x, y, radius float64) { c.stage.Canvas.Circle(draw.Fill, x, y, radius) }
func (c canvas) Quad(quad native.Quad)       { c.stage.Canvas.Quad(quad) }
func (c canvas) Mesh(mesh native.Mesh)       { c.stage.Canvas.Mesh(mesh.(*draw.Mesh)) }

func (c canvas) Text(text string, x, y float64, style native.TextStyle) {
	c.stage.Canvas.Text(text, x, y, c.textStyle(style))
}

func (c canvas) Measure(text string, style native.TextStyle) (width, height float64) {
	return c.textStyle(style).Measure(text)
}

var alignments = map[string]draw.Align{"center": draw.Centre, "right": draw.Right}

func (c canvas) textStyle(style native.TextStyle) draw.TextStyle {
	font, _ := c.stage.Font(style.Font) // nil is the regular one
	return draw.TextStyle{Size: max(style.Size, 0), Font: font, Align: alignments[style.Align], Wrap: style.Wrap}
}
