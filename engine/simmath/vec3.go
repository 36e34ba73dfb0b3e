package simmath

import "math"

// Vec3 is a point or a direction in space. Lua sees it as { x, y, z }, each 0 if left out.
type Vec3 struct {
	X, Y, Z float64 `lua:",optional"`
}

// Add returns a + b.
func (a Vec3) Add(b Vec3) Vec3 { return Vec3{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a - b.
func (a Vec3) Sub(b Vec3) Vec3 { return Vec3{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Times returns a scaled by k.
func (a Vec3) Times(k float64) Vec3 {
	return Vec3{float64(a.X * k), float64(a.Y * k), float64(a.Z * k)}
}

// Dot returns the dot product.
func (a Vec3) Dot(b Vec3) float64 { return float64(a.X*b.X) + float64(a.Y*b.Y) + float64(a.Z*b.Z) }

// Cross returns the cross product.
func (a Vec3) Cross(b Vec3) Vec3 {
	return Vec3{
		float64(a.Y*b.Z) - float64(a.Z*b.Y),
		float64(a.Z*b.X) - float64(a.X*b.Z),
		float64(a.X*b.Y) - float64(a.Y*b.X),
	}
}

// Length returns how long a is.
func (a Vec3) Length() float64 { return math.Sqrt(a.Dot(a)) }

// Unit returns a's direction, however tiny or vast a is, or zero and false if it has none.
func (a Vec3) Unit() (Vec3, bool) {
	scale := max(math.Abs(a.X), math.Abs(a.Y), math.Abs(a.Z))
	if !(scale > 0 && scale <= math.MaxFloat64) {
		return Vec3{}, false
	}
	a = Vec3{a.X / scale, a.Y / scale, a.Z / scale}
	return a.Times(1 / a.Length()), true
}
