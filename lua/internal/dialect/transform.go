package dialect

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/lua/internal/api"
)

const placementParams = "x: number?, y: number?, angle: number?, sx: number?, sy: number?, ox: number?, oy: number?, kx: number?, ky: number?"

// Transform is the Go side of a love.Transform.
type Transform struct{ Matrix Matrix }

// Matrix is the top two rows of a 3 by 3 matrix.
type Matrix [6]float64

// Class implements api.Object.
func (*Transform) Class() *api.Class { return transformClass }

func translation(x, y float64) Matrix { return Matrix{1, 0, x, 0, 1, y} }
func scaling(x, y float64) Matrix     { return Matrix{x, 0, 0, 0, y, 0} }
func shearing(x, y float64) Matrix    { return Matrix{1, x, 0, y, 1, 0} }

func rotation(angle float64) Matrix {
	sin, cos := math.Sincos(angle)
	return Matrix{cos, -sin, 0, sin, cos, 0}
}

func (m Matrix) times(n Matrix) Matrix {
	x, y := m.apply(n[2], n[5])
	return Matrix{m[0]*n[0] + m[1]*n[3], m[0]*n[1] + m[1]*n[4], x, m[3]*n[0] + m[4]*n[3], m[3]*n[1] + m[4]*n[4], y}
}

func (m Matrix) apply(x, y float64) (float64, float64) {
	return m[0]*x + m[1]*y + m[2], m[3]*x + m[4]*y + m[5]
}

func (m Matrix) inverse() Matrix {
	d := m[0]*m[4] - m[1]*m[3]
	return Matrix{m[4] / d, -m[1] / d, 0, -m[3] / d, m[0] / d, 0}.times(translation(-m[2], -m[5]))
}

// scaleFrom reads sx and sy from argument i on. They default to 1 and to sx.
func scaleFrom(c api.Call, i int) Matrix {
	sx := api.NumberOr(c.Arg(i), 1)
	return scaling(sx, api.NumberOr(c.Arg(i+1), sx))
}

// placement reads placementParams from argument i on.
func placement(c api.Call, i int) Matrix {
	return translation(c.Number(i), c.Number(i+1)).times(rotation(c.Number(i + 2))).times(scaleFrom(c, i+3)).
		times(shearing(c.Number(i+7), c.Number(i+8))).times(translation(-c.Number(i+5), -c.Number(i+6)))
}

var transformClass = &api.Class{Name: "love.Transform", Noun: "a transform", Doc: "A 2D affine transform.", Multiply: "times"}

func init() {
	transformClass.Methods = slices.Concat(typeMethods("Transform"), []api.Func{
		changing("translate", "dx: number, dy: number", "Moves it.", func(c api.Call, m Matrix) Matrix {
			return m.times(translation(c.Number(2), c.Number(3)))
		}),
		changing("rotate", "angle: number", "Turns it.", func(c api.Call, m Matrix) Matrix { return m.times(rotation(c.Number(2))) }),
		changing("scale", "sx: number, sy: number?", "Scales it.", func(c api.Call, m Matrix) Matrix { return m.times(scaleFrom(c, 2)) }),
		changing("shear", "kx: number, ky: number", "Shears it.", func(c api.Call, m Matrix) Matrix {
			return m.times(shearing(c.Number(2), c.Number(3)))
		}),
		changing("apply", "other: love.Transform", "Multiplies it by another.", product),
		changing("reset", "", "Makes it the identity.", func(api.Call, Matrix) Matrix { return scaling(1, 1) }),
		changing("setTransformation", placementParams, "Replaces it.", func(c api.Call, _ Matrix) Matrix { return placement(c, 2) }),
		deriving("clone", "", "A copy.", func(_ api.Call, m Matrix) Matrix { return m }),
		deriving("inverse", "", "The transform that undoes it.", func(_ api.Call, m Matrix) Matrix { return m.inverse() }),
		deriving("times", "other: love.Transform", "The product, which `*` also gives.", product),
		mapping("transformPoint", "Where a point goes.", func(m Matrix) Matrix { return m }),
		mapping("inverseTransformPoint", "Where a point came from.", Matrix.inverse),
		{Name: "isAffine2DTransform", Returns: "boolean", Go: always(lua.LTrue), Doc: "True."},
		{Name: "getMatrix", Returns: "number ...", Doc: "The 16 numbers of the 4 by 4 matrix, row by row.", Go: func(c api.Call) int {
			m := api.Self[*Transform](c).Matrix
			return c.ReturnNumbers(m[0], m[1], 0, m[2], m[3], m[4], 0, m[5], 0, 0, 1, 0, 0, 0, 0, 1)
		}},
	})
}

func product(c api.Call, m Matrix) Matrix {
	other, _ := api.As[*Transform](c.Arg(2))
	return m.times(other.Matrix)
}

// changing declares a method that changes the transform and returns it.
func changing(name, params, doc string, next func(api.Call, Matrix) Matrix) api.Func {
	return api.Func{Name: name, Params: params, Returns: "love.Transform", Doc: doc, Go: func(c api.Call) int {
		self := api.Self[*Transform](c)
		self.Matrix = next(c, self.Matrix)
		return c.Return(c.Arg(1))
	}}
}

// deriving declares a method that returns a new transform.
func deriving(name, params, doc string, derive func(api.Call, Matrix) Matrix) api.Func {
	return api.Func{Name: name, Params: params, Returns: "love.Transform", Doc: doc, Go: func(c api.Call) int {
		return c.Return(c.NewObject(&Transform{derive(c, api.Self[*Transform](c).Matrix)}))
	}}
}

// mapping declares a method that maps a point.
func mapping(name, doc string, through func(Matrix) Matrix) api.Func {
	return api.Func{Name: name, Params: "x: number, y: number", Returns: "number, number", Doc: doc, Go: func(c api.Call) int {
		x, y := through(api.Self[*Transform](c).Matrix).apply(c.Number(2), c.Number(3))
		return c.ReturnNumbers(x, y)
	}}
}
