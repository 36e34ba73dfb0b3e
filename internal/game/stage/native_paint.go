package stage

import (
	"image"
	"iter"
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/media/draw"
)

func (m media) ReadColor(v ecs.Value) (native.Color, error) {
	color, err := m.stage.ReadColor(v)
	return native.Color(color), err
}

func (c canvas) Triangles(img *image.RGBA, vertices []native.Vertex, indices []uint32) {
	c.stage.Canvas.Triangles(img, vertices, indices)
}

func (c canvas) SetBlend(mode string) {
	c.stage.Canvas.SetBlend(draw.Blend(max(slices.Index(draw.BlendNames, mode), 0)))
}

func (c canvas) SetSmooth(smooth bool) { c.stage.Canvas.SetSmooth(smooth) }

func (c canvas) SoftLayer(ground native.Color, paint func()) {
	c.stage.Canvas.SoftLayer(draw.Color(ground), paint)
}

func (c canvas) Pose(e ecs.Entity) native.Pose                { return c.stage.Renderer.Pose(e) }
func (c canvas) Poses(group *ecs.Group) iter.Seq[native.Pose] { return c.stage.Renderer.Poses(group) }
func (c canvas) Calm() bool                                   { return c.stage.Canvas.Calm }
