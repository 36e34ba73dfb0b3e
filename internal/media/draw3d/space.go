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
	xx, yy, zz := float64(x*x), float64(y*y), float64(z*z)
	xy, xz, yz := float64(x*y), float64(x*z), float64(y*z)
	xw, yw, zw := float64(x*w), float64(y*w), float64(z*w)
	k := 0.0
	if square := xx + yy + zz + float64(w*w); square > 0 {
		k = 2 / square
	}
	return Pose{
		at:    at,
		right: Vec{X: 1 - float64(k*(yy+zz)), Y: k * (xy + zw), Z: k * (xz - yw)},
		up:    Vec{X: k * (xy - zw), Y: 1 - float64(k*(xx+zz)), Z: k * (yz + xw)},
		ahead: Vec{X: k * (xz + yw), Y: k * (yz - xw), Z: 1 - float64(k*(xx+yy))},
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
