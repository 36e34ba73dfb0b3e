package dialect

import (
	"slices"

	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

const placementParams = "x: number?, y: number?, angle: number?, sx: number?, sy: number?, ox: number?, oy: number?, kx: number?, ky: number?"

// Transform is the Go side of a love.Transform.
type Transform struct{ Matrix draw.Matrix }

// Class implements bind.Object.
func (*Transform) Class() *bind.Class { return transformClass }

// scaleFrom reads sx and sy from argument i on. They default to 1 and to sx.
func scaleFrom(c bind.Call, i int) draw.Matrix {
	sx := bind.NumberOr(c.Arg(i), 1)
	return draw.Scaling(sx, bind.NumberOr(c.Arg(i+1), sx))
}

// placement reads placementParams from argument i on.
func placement(c bind.Call, i int) draw.Matrix {
	return draw.Translation(c.Number(i), c.Number(i+1)).Times(draw.Rotation(c.Number(i + 2))).Times(scaleFrom(c, i+3)).
		Times(draw.Shearing(c.Number(i+7), c.Number(i+8))).Times(draw.Translation(-c.Number(i+5), -c.Number(i+6)))
}

var transformClass = &bind.Class{Name: "love.Transform", Noun: "a transform", Doc: "A 2D affine transform.", Multiply: "times"}

func init() {
	transformClass.Methods = slices.Concat(typeMethods("Transform"), []bind.Func{
		changing("translate", "dx: number, dy: number", "Moves it.", func(c bind.Call, m draw.Matrix) draw.Matrix {
			return m.Times(draw.Translation(c.Number(2), c.Number(3)))
		}),
		changing("rotate", "angle: number", "Turns it.", func(c bind.Call, m draw.Matrix) draw.Matrix { return m.Times(draw.Rotation(c.Number(2))) }),
		changing("scale", "sx: number, sy: number?", "Scales it.", func(c bind.Call, m draw.Matrix) draw.Matrix { return m.Times(scaleFrom(c, 2)) }),
		changing("shear", "kx: number, ky: number", "Shears it.", func(c bind.Call, m draw.Matrix) draw.Matrix {
			return m.Times(draw.Shearing(c.Number(2), c.Number(3)))
		}),
		changing("apply", "other: love.Transform", "Multiplies it by another.", product),
		changing("reset", "", "Makes it the identity.", func(bind.Call, draw.Matrix) draw.Matrix { return draw.Scaling(1, 1) }),
		changing("setTransformation", placementParams, "Replaces it.", func(c bind.Call, _ draw.Matrix) draw.Matrix { return placement(c, 2) }),
		deriving("clone", "", "A copy.", func(_ bind.Call, m draw.Matrix) draw.Matrix { return m }),
		deriving("inverse", "", "The transform that undoes it.", func(_ bind.Call, m draw.Matrix) draw.Matrix { return m.Inverse() }),
		deriving("times", "other: love.Transform", "The product, which `*` also gives.", product),
		mapping("transformPoint", "Where a point goes.", func(m draw.Matrix) draw.Matrix { return m }),
		mapping("inverseTransformPoint", "Where a point came from.", draw.Matrix.Inverse),
		{Name: "isAffine2DTransform", Returns: "boolean", Go: always(vm.True), Doc: "True."},
		{Name: "getMatrix", Returns: "number ...", Doc: "The 16 numbers of the 4 by 4 matrix, row by row.", Go: func(c bind.Call) int {
			m := bind.Self[*Transform](c).Matrix
			return c.ReturnNumbers(m.A, m.C, 0, m.X, m.B, m.D, 0, m.Y, 0, 0, 1, 0, 0, 0, 0, 1)
		}},
	})
}

func product(c bind.Call, m draw.Matrix) draw.Matrix {
	other, _ := vm.As[*Transform](c.Arg(2))
	return m.Times(other.Matrix)
}

// changing declares a method that changes the transform and returns it.
func changing(name, params, doc string, next func(bind.Call, draw.Matrix) draw.Matrix) bind.Func {
	return bind.Func{Name: name, Params: params, Returns: "love.Transform", Doc: doc, Go: func(c bind.Call) int {
		self := bind.Self[*Transform](c)
		self.Matrix = next(c, self.Matrix)
		return c.Return(c.Arg(1))
	}}
}

// deriving declares a method that returns a new transform.
func deriving(name, params, doc string, derive func(bind.Call, draw.Matrix) draw.Matrix) bind.Func {
	return bind.Func{Name: name, Params: params, Returns: "love.Transform", Doc: doc, Go: func(c bind.Call) int {
		return c.Return(c.NewObject(&Transform{derive(c, bind.Self[*Transform](c).Matrix)}))
	}}
}

// mapping declares a method that maps a point.
func mapping(name, doc string, through func(draw.Matrix) draw.Matrix) bind.Func {
	return bind.Func{Name: name, Params: "x: number, y: number", Returns: "number, number", Doc: doc, Go: func(c bind.Call) int {
		m := through(bind.Self[*Transform](c).Matrix)
		return c.ReturnNumbers(m.Apply(c.Number(2), c.Number(3)))
	}}
}
