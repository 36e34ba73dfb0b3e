package ships

import "math"

// vec is a point or a direction. Its fields are exported for Lua's sake.
type vec struct {
	X, Y, Z float64 `lua:",optional"`
}

func (a vec) add(b vec) vec       { return vec{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }
func (a vec) sub(b vec) vec       { return vec{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }
func (a vec) times(k float64) vec { return vec{a.X * k, a.Y * k, a.Z * k} }
func (a vec) dot(b vec) float64   { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }
func (a vec) length() float64     { return math.Sqrt(a.dot(a)) }
func (a vec) abs() vec            { return vec{math.Abs(a.X), math.Abs(a.Y), math.Abs(a.Z)} }
func (a vec) largest() float64    { return max(a.X, a.Y, a.Z) }

func (a vec) cross(b vec) vec {
	return vec{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X}
}

// unit returns a's direction, however tiny or vast a is, and false if it has none.
func (a vec) unit() (vec, bool) {
	scale := a.abs().largest()
	if !(scale > 0 && scale <= math.MaxFloat64) {
		return vec{}, false
	}
	a = vec{a.X / scale, a.Y / scale, a.Z / scale}
	return a.times(1 / a.length()), true
}

// turnToward turns one unit vector toward another by at most angle.
func (a vec) turnToward(b vec, angle float64) vec {
	if angle >= math.Pi || a.dot(b) >= math.Cos(angle) {
		return b
	}
	axis := a.cross(b)
	if axis.dot(axis) < 1e-24 { // straight behind, so any side will do
		axis = facing(a).turn(vec{Y: 1})
	}
	side, _ := axis.cross(a).unit()
	sin, cos := math.Sincos(angle)
	turned, _ := a.times(cos).add(side.times(sin)).unit()
	return turned
}

// quat is a rotation, as a quaternion of length 1.
type quat struct {
	axis vec
	w    float64
}

// unit scales q to length 1. If it has no length, it gives no rotation and false.
func (q quat) unit() (quat, bool) {
	scale := max(q.axis.abs().largest(), math.Abs(q.w))
	if scale == 0 {
		return quat{w: 1}, false
	}
	q = quat{vec{q.axis.X / scale, q.axis.Y / scale, q.axis.Z / scale}, q.w / scale}
	k := 1 / math.Sqrt(q.axis.dot(q.axis)+q.w*q.w)
	return quat{q.axis.times(k), q.w * k}, true
}

func (q quat) inverse() quat { return quat{q.axis.times(-1), q.w} }

func (q quat) turn(v vec) vec {
	twice := q.axis.cross(v).times(2)
	return v.add(twice.times(q.w)).add(q.axis.cross(twice))
}

// facing returns the least rotation that points the nose along a unit vector.
func facing(heading vec) quat {
	if q, ok := (quat{vec{-heading.Y, heading.X, 0}, 1 + heading.Z}).unit(); ok {
		return q
	}
	return quat{axis: vec{Y: 1}}
}

// box is aligned with the axes of whatever frame it is in.
type box struct{ centre, half vec }

// span returns the least box that holds a step.
func span(from, step vec) box {
	half := step.times(0.5)
	return box{from.add(half), half.abs()}
}

func (b box) grown(by float64) box { return box{b.centre, b.half.add(vec{by, by, by})} }

func (b *box) overlaps(o *box) bool {
	return math.Abs(b.centre.X-o.centre.X) <= b.half.X+o.half.X &&
		math.Abs(b.centre.Y-o.centre.Y) <= b.half.Y+o.half.Y &&
		math.Abs(b.centre.Z-o.centre.Z) <= b.half.Z+o.half.Z
}

// entry returns how far along a step, from 0 to 1, it first touches the box.
// A step that starts inside touches at 0.
func (b box) entry(from, step vec) (float64, bool) {
	low, high := b.centre.sub(b.half).sub(from), b.centre.add(b.half).sub(from)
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
