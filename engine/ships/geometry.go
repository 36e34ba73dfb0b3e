package ships

import (
	"math"

	"github.com/umg/umg/engine/simmath"
)

type vec3 = simmath.Vec3

// vector is a vec3 that comes from Lua, whose annotations know it as ships.Vector.
type vector vec3

func abs(a vec3) vec3 { return vec3{X: math.Abs(a.X), Y: math.Abs(a.Y), Z: math.Abs(a.Z)} }

// extent returns the size of a's largest part.
func extent(a vec3) float64 { return max(math.Abs(a.X), math.Abs(a.Y), math.Abs(a.Z)) }

// turnToward turns one unit vector toward another by at most angle.
func turnToward(a, b vec3, angle float64) vec3 {
	if angle >= math.Pi || a.Dot(b) >= simmath.Cos(angle) {
		return b
	}
	axis := a.Cross(b)
	if axis.Dot(axis) < 1e-24 { // straight behind, so any side will do
		axis = facing(a).turn(vec3{Y: 1})
	}
	side, _ := axis.Cross(a).Unit()
	turned, _ := a.Times(simmath.Cos(angle)).Add(side.Times(simmath.Sin(angle))).Unit()
	return turned
}

// quat is a rotation, as a quaternion of length 1.
type quat struct {
	axis vec3
	w    float64
}

// unit scales q to length 1. If it has no length, it gives no rotation and false.
func (q quat) unit() (quat, bool) {
	scale := max(extent(q.axis), math.Abs(q.w))
	if scale == 0 {
		return quat{w: 1}, false
	}
	q = quat{vec3{X: q.axis.X / scale, Y: q.axis.Y / scale, Z: q.axis.Z / scale}, q.w / scale}
	k := 1 / math.Sqrt(q.axis.Dot(q.axis)+float64(q.w*q.w))
	return quat{q.axis.Times(k), q.w * k}, true
}

func (q quat) inverse() quat { return quat{q.axis.Times(-1), q.w} }

func (q quat) turn(v vec3) vec3 {
	twice := q.axis.Cross(v).Times(2)
	return v.Add(twice.Times(q.w)).Add(q.axis.Cross(twice))
}

// facing returns the least rotation that points the nose along a unit vector.
func facing(heading vec3) quat {
	if q, ok := (quat{vec3{X: -heading.Y, Y: heading.X, Z: 0}, 1 + heading.Z}).unit(); ok {
		return q
	}
	return quat{axis: vec3{Y: 1}}
}

// box is aligned with the axes of whatever frame it is in.
type box struct{ centre, half vec3 }

// span returns the least box that holds a step.
func span(from, step vec3) box {
	half := step.Times(0.5)
	return box{from.Add(half), abs(half)}
}

func (b box) grown(by float64) box { return box{b.centre, b.half.Add(vec3{X: by, Y: by, Z: by})} }

func (b *box) overlaps(o *box) bool {
	return math.Abs(b.centre.X-o.centre.X) <= b.half.X+o.half.X &&
		math.Abs(b.centre.Y-o.centre.Y) <= b.half.Y+o.half.Y &&
		math.Abs(b.centre.Z-o.centre.Z) <= b.half.Z+o.half.Z
}

// entry returns how far along a step, from 0 to 1, it first touches the box.
// A step that starts inside touches at 0.
func (b box) entry(from, step vec3) (float64, bool) {
	low, high := b.centre.Sub(b.half).Sub(from), b.centre.Add(b.half).Sub(from)
	enterX, leaveX := slab(low.X, high.X, step.X)
	enterY, leaveY := slab(low.Y, high.Y, step.Y)
	enterZ, leaveZ := slab(low.Z, high.Z, step.Z)
	enter := max(0, enterX, enterY, enterZ)
	return enter, enter <= min(1, leaveX, leaveY, leaveZ)
}

// slab returns when a point that leaves 0 at this speed is between low and high.
func slab(low, high, speed float64) (enter, leave float64) {
	switch {
	case speed > 0:
		return low / speed, high / speed
	case speed < 0:
		return high / speed, low / speed
	case low <= 0 && 0 <= high:
		return 0, 1
	}
	return 1, 0
}
