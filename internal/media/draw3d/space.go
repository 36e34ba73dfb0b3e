package draw3d

import "github.com/umg/umg/engine/simmath"

// Vec is a point or a direction. To a camera +x is right, +y is up and +z is ahead.
type Vec = simmath.Vec3

// unit returns v's direction, or zero if it has none.
func unit(v Vec) Vec {
	direction, _ := v.Unit()
	return direction
}

// Pose is a place and a rotation: where a thing's origin is, and which way its axes point.
type Pose struct{ at, right, up, ahead Vec }

// NewPose returns the pose for a quaternion of any length. A zero one is no rotation.
func NewPose(at Vec, x, y, z, w float64) Pose {
	k := 0.0
	if square := x*x + y*y + z*z + w*w; square > 0 {
		k = 2 / square
	}
	return Pose{
		at:    at,
		right: Vec{X: 1 - k*(y*y+z*z), Y: k * (x*y + z*w), Z: k * (x*z - y*w)},
		up:    Vec{X: k * (x*y - z*w), Y: 1 - k*(x*x+z*z), Z: k * (y*z + x*w)},
		ahead: Vec{X: k * (x*z + y*w), Y: k * (y*z - x*w), Z: 1 - k*(x*x+y*y)},
	}
}

func (p *Pose) turn(v Vec) Vec {
	return p.right.Times(v.X).Add(p.up.Times(v.Y)).Add(p.ahead.Times(v.Z))
}

func (p *Pose) turnBack(v Vec) Vec { return Vec{X: v.Dot(p.right), Y: v.Dot(p.up), Z: v.Dot(p.ahead)} }
func (p *Pose) toLocal(v Vec) Vec  { return p.turnBack(v.Sub(p.at)) }

// seenFrom returns p in another pose's frame.
func (p *Pose) seenFrom(eye *Pose) Pose {
	return Pose{eye.toLocal(p.at), eye.turnBack(p.right), eye.turnBack(p.up), eye.turnBack(p.ahead)}
}
