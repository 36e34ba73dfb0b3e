package draw3d

import (
	"math"

	"github.com/umg/umg/internal/basics/number"
)

// near is how far ahead of the camera things begin to show.
const near = 0.1

// Camera looks along its pose's +z at a view.
type Camera struct {
	pose             Pose
	centreX, centreY float64
	focal            float64 // units of the view that one of the world takes, one ahead
	planes           [5]plane
}

// plane keeps the points whose dot product with normal is at least offset.
type plane struct {
	normal Vec
	offset float64
}

func (p *plane) distance(v Vec) float64 { return v.Dot(p.normal) - p.offset }

// NewCamera returns a camera that sees fov radians from the top of the view to the bottom.
func NewCamera(pose Pose, fov, width, height float64) Camera {
	c := Camera{pose: pose, centreX: float64(width / 2), centreY: float64(height / 2), focal: height / 2 / number.Tan(fov/2)}
	const margin = 4 // lines have a width, and must not end inside the view
	wide, high := (c.centreX+margin)/c.focal, (c.centreY+margin)/c.focal
	c.planes = [...]plane{
		{Vec{Z: 1}, near},
		{normal: unit(Vec{X: 1, Y: 0, Z: wide})}, {normal: unit(Vec{X: -1, Y: 0, Z: wide})},
		{normal: unit(Vec{X: 0, Y: 1, Z: high})}, {normal: unit(Vec{X: 0, Y: -1, Z: high})},
	}
	return c
}

// Project returns where a point is in the view, and how many units of the view
// one of the world takes there. That scale is negative for a point behind the
// camera, which is then placed on the side that is the shorter turn toward it.
func (c *Camera) Project(point Vec) (x, y, scale float64) {
	seen := c.pose.toLocal(point)
	side := math.Copysign(1, seen.Z)
	seen.Z = max(math.Abs(seen.Z), near)
	x, y, scale = c.flatten(seen)
	return x, y, side * scale
}

// flatten is Project for a point that is in the camera's frame and ahead of it.
func (c *Camera) flatten(seen Vec) (x, y, scale float64) {
	scale = c.focal / seen.Z
	return c.centreX + float64(seen.X*scale), c.centreY - float64(seen.Y*scale), scale
}

// sees says whether any of a ball, in the camera's frame, may be in view. NaN is not.
func (c *Camera) sees(centre Vec, radius float64) bool {
	for i := range c.planes {
		if !(c.planes[i].distance(centre) >= -radius) {
			return false
		}
	}
	return true
}
