package draw3d

import "math"

// Vec is a point or a direction. To a camera +x is right, +y is up and +z is ahead.
type Vec struct{ X, Y, Z float64 }

func (a Vec) plus(b Vec) Vec      { return Vec{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }
func (a Vec) minus(b Vec) Vec     { return Vec{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }
func (a Vec) times(k float64) Vec { return Vec{a.X * k, a.Y * k, a.Z * k} }
func (a Vec) dot(b Vec) float64   { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }
func (a Vec) length() float64     { return math.Sqrt(a.dot(a)) }

func (a Vec) cross(b Vec) Vec {
	return Vec{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X}
}

// unit returns a's direction, or zero if it has none.
func (a Vec) unit() Vec {
	if length := a.length(); length > 0 {
		return a.times(1 / length)
	}
	return Vec{}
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
		right: Vec{1 - k*(y*y+z*z), k * (x*y + z*w), k * (x*z - y*w)},
		up:    Vec{k * (x*y - z*w), 1 - k*(x*x+z*z), k * (y*z + x*w)},
		ahead: Vec{k * (x*z + y*w), k * (y*z - x*w), 1 - k*(x*x+y*y)},
	}
}

func (p *Pose) turn(v Vec) Vec {
	return p.right.times(v.X).plus(p.up.times(v.Y)).plus(p.ahead.times(v.Z))
}

func (p *Pose) turnBack(v Vec) Vec { return Vec{v.dot(p.right), v.dot(p.up), v.dot(p.ahead)} }
func (p *Pose) toLocal(v Vec) Vec  { return p.turnBack(v.minus(p.at)) }

// seenFrom returns p in another pose's frame.
func (p *Pose) seenFrom(eye *Pose) Pose {
	return Pose{eye.toLocal(p.at), eye.turnBack(p.right), eye.turnBack(p.up), eye.turnBack(p.ahead)}
}
