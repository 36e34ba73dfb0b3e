package draw

import (
	"math"

	"github.com/umg/umg/internal/basics/number"
)

// Matrix is an affine transform: x becomes A*x + C*y + X, and y becomes B*x + D*y + Y.
//
// Mods can store its results in the world, so each product is rounded by a
// conversion, which stops the compiler from fusing it with a sum on some CPUs.
type Matrix struct{ A, B, C, D, X, Y float64 }

// Translation returns the matrix that moves by x and y.
func Translation(x, y float64) Matrix { return Matrix{A: 1, D: 1, X: x, Y: y} }

// Scaling returns the matrix that magnifies about the origin.
func Scaling(x, y float64) Matrix { return Matrix{A: x, D: y} }

// Shearing returns the matrix that adds kx*y to x, and ky*x to y.
func Shearing(kx, ky float64) Matrix { return Matrix{A: 1, B: ky, C: kx, D: 1} }

// Rotation returns the matrix that turns clockwise about the origin.
func Rotation(radians float64) Matrix {
	sin, cos := number.Sincos(radians)
	return Matrix{A: cos, B: sin, C: -sin, D: cos}
}

// Apply transforms a point.
func (m *Matrix) Apply(x, y float64) (float64, float64) {
	return float64(m.A*x) + float64(m.C*y) + m.X, float64(m.B*x) + float64(m.D*y) + m.Y
}

// Times returns the matrix that applies n first, and then m.
func (m Matrix) Times(n Matrix) Matrix {
	x, y := m.Apply(n.X, n.Y)
	return Matrix{
		A: float64(m.A*n.A) + float64(m.C*n.B),
		B: float64(m.B*n.A) + float64(m.D*n.B),
		C: float64(m.A*n.C) + float64(m.C*n.D),
		D: float64(m.B*n.C) + float64(m.D*n.D),
		X: x,
		Y: y,
	}
}

// Inverse returns the matrix that undoes m. It is not finite if m flattens the plane.
func (m Matrix) Inverse() Matrix {
	d := m.determinant()
	linear := Matrix{A: m.D / d, B: -m.B / d, C: -m.C / d, D: m.A / d}
	return linear.Times(Translation(-m.X, -m.Y))
}

func (m *Matrix) determinant() float64 { return float64(m.A*m.D) - float64(m.B*m.C) }

// magnification returns how much longer lines become, on average.
func (m *Matrix) magnification() float64 { return math.Sqrt(math.Abs(m.determinant())) }

// upright says whether horizontal and vertical lines stay so.
func (m *Matrix) upright() bool { return m.B == 0 && m.C == 0 }
