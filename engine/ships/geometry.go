package ships

import "math"

// vector is a point or a direction. Its fields are exported for Lua's sake.
type vector struct {
	X, Y, Z float64 `lua:",optional"`
}

func (a vector) add(b vector) vector    { return vector{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }
func (a vector) sub(b vector) vector    { return vector{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }
func (a vector) times(k float64) vector { return vector{a.X * k, a.Y * k, a.Z * k} }
func (a vector) dot(b vector) float64   { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }
func (a vector) length() float64        { return math.Sqrt(a.dot(a)) }
func (a vector) abs() vector            { return vector{math.Abs(a.X), math.Abs(a.Y), math.Abs(a.Z)} }
func (a vector) largest() float64       { return max(a.X, a.Y, a.Z) }

func (a vector) cross(b vector) vector {
	return vector{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X}
}

// unit returns a's direction, however tiny or vast a is, and false if it has none.
func (a vector) unit() (vector, bool) {
	scale := a.abs().largest()
	if !(scale > 0 && scale <= math.MaxFloat64) {
		return vector{}, false
	}
	a = vector{a.X / scale, a.Y / scale, a.Z / scale}
	return a.times(1 / a.length()), true
}

// turnToward turns one unit vector toward another by at most angle.
func (a vector) turnToward(b vector, angle float64) vector {
	if angle >= math.Pi || a.dot(b) >= math.Cos(angle) {
		return b
	}
	axis := a.cross(b)
	if axis.dot(axis) < 1e-24 { // straight behind, so any side will do
		axis = facing(a).turn(vector{Y: 1})
	}
	side, _ := axis.cross(a).unit()
	sin, cos := math.Sincos(angle)
	turned, _ := a.times(cos).add(side.times(sin)).unit()
	return turned
}

// quat is a rotation, as a quaternion of length 1.
type quat struct {
	axis vector
	w    float64
}

// unit scales q to length 1. If it has no length, it gives no rotation and false.
func (q quat) unit() (quat, bool) {
	scale := max(q.axis.abs().largest(), math.Abs(q.w))
	if scale == 0 {
		return quat{w: 1}, false
	}
	q = quat{vector{q.axis.X / scale, q.axis.Y / scale, q.axis.Z / scale}, q.w / scale}
	k := 1 / math.Sqrt(q.axis.dot(q.axis)+q.w*q.w)
	return quat{q.axis.times(k), q.w * k}, true
}

func (q quat) inverse() quat { return quat{q.axis.times(-1), q.w} }

func (q quat) turn(v vector) vector {
	twice := q.axis.cross(v).times(2)
	return v.add(twice.times(q.w)).add(q.axis.cross(twice))
}

// facing returns the least rotation that points the nose along a unit vector.
func facing(heading vector) quat {
	if q, ok := (quat{vector{-heading.Y, heading.X, 0}, 1 + heading.Z}).unit(); ok {
		return q
	}
	return quat{axis: vector{Y: 1}}
}

// box is aligned with the axes of whatever frame it is in.
type box struct{ centre, half vector }

// span returns the least box that holds a step.
func span(from, step vector) box {
	half := step.times(0.5)
	return box{from.add(half), half.abs()}
}

func (b box) grown(by float64) box { return box{b.centre, b.half.add(vector{by, by, by})} }

func (b *box) overlaps(o *box) bool {
	return math.Abs(b.centre.X-o.centre.X) <= b.half.X+o.half.X &&
		math.Abs(b.centre.Y-o.centre.Y) <= b.half.Y+o.half.Y &&
		math.Abs(b.centre.Z-o.centre.Z) <= b.half.Z+o.half.Z
}

// entry returns how far along a step, from 0 to 1, it first touches the box.
// A step that starts inside touches at 0.
func (b box) entry(from, step vector) (float64, bool) {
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
