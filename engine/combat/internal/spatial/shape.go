package spatial

import (
	"math"

	"github.com/umg/umg/engine/simmath"
)

// Shape is a box, a circle, or what the two add up to: a box with round corners.
// Its methods take points relative to its centre.
type Shape struct{ HalfW, HalfH, Radius float64 }

// Plus returns the shape that one centre is inside when s and other overlap.
func (s Shape) Plus(other Shape) Shape {
	return Shape{s.HalfW + other.HalfW, s.HalfH + other.HalfH, s.Radius + other.Radius}
}

// Inset returns s with its outline moved in by depth.
func (s Shape) Inset(depth float64) Shape {
	if s.Radius >= depth {
		return Shape{s.HalfW, s.HalfH, s.Radius - depth}
	}
	return Shape{max(s.HalfW-depth, 0), max(s.HalfH-depth, 0), s.Radius}
}

// Holds says whether a point is inside s or on its outline.
func (s Shape) Holds(x, y float64) bool {
	return Square(max(math.Abs(x)-s.HalfW, 0), max(math.Abs(y)-s.HalfH, 0)) <= s.Radius*s.Radius
}

// Distance returns how far a point is outside s, which is negative inside.
func (s Shape) Distance(x, y float64) float64 {
	beyondX, beyondY := math.Abs(x)-s.HalfW, math.Abs(y)-s.HalfH
	if beyondX > 0 && beyondY > 0 {
		return math.Sqrt(Square(beyondX, beyondY)) - s.Radius
	}
	return max(beyondX, beyondY) - s.Radius
}

// Enter returns the fraction of the move dx, dy at which a point from x, y
// enters s, which is 0 if it starts inside. Sliding along the outline, or
// leaving from it, is not entering.
func (s Shape) Enter(x, y, dx, dy float64) (t float64, enters bool) {
	// The point is in the square-cornered box while it is between both pairs of sides.
	// If it comes in at a corner, only that corner's circle can be met.
	inX, outX := Crossing(x, dx, s.HalfW+s.Radius)
	inY, outY := Crossing(y, dy, s.HalfH+s.Radius)
	t, out := max(inX, inY, 0), min(outX, outY)
	if !(t <= out && t <= 1 && out > 0) {
		return 0, false
	}
	if s.Radius > 0 {
		if atX, atY := x+float64(dx*t), y+float64(dy*t); math.Abs(atX) > s.HalfW && math.Abs(atY) > s.HalfH {
			return enterCircle(x-math.Copysign(s.HalfW, atX), y-math.Copysign(s.HalfH, atY), dx, dy, s.Radius)
		}
	}
	return t, true
}

// Crossing returns when a point that moves by d is between -half and half.
func Crossing(at, d, half float64) (in, out float64) {
	if d == 0 {
		if math.Abs(at) < half {
			return 0, 2
		}
		return 2, 0
	}
	half = math.Copysign(half, d)
	return (-half - at) / d, (half - at) / d
}

func enterCircle(x, y, dx, dy, radius float64) (t float64, enters bool) {
	if Square(x, y) < radius*radius {
		return 0, true
	}
	// Measuring from the closest approach keeps long moves precise.
	length2 := Square(dx, dy)
	closest := -Dot(x, y, dx, dy) / length2
	depth2 := float64(radius*radius) - Square(x+float64(dx*closest), y+float64(dy*closest))
	if !(closest > 0 && depth2 > 0) {
		return 0, false
	}
	t = max(closest-math.Sqrt(depth2/length2), 0)
	return t, t <= 1
}

// Normal returns the outward unit normal where [Shape.Enter] gave t for the same
// move. From inside, it points to the nearest way out.
func (s Shape) Normal(x, y, dx, dy, t float64) (nx, ny float64) {
	x, y = x+float64(dx*t), y+float64(dy*t)
	beyondX, beyondY := math.Abs(x)-s.HalfW, math.Abs(y)-s.HalfH
	if s.Radius > 0 && beyondX > 0 && beyondY > 0 {
		length := simmath.Hypot(beyondX, beyondY)
		return math.Copysign(beyondX/length, x), math.Copysign(beyondY/length, y)
	}
	sideways := beyondX > beyondY || beyondX == beyondY && math.Abs(dx) >= math.Abs(dy)
	if t > 0 && (dx == 0 || dy == 0) {
		sideways = dy == 0
	}
	if sideways {
		return outward(x, dx, t), 0
	}
	return 0, outward(y, dy, t)
}

func outward(at, d, t float64) float64 {
	if t > 0 || at == 0 {
		at = -d
	}
	return math.Copysign(1, at)
}
