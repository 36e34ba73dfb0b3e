package columns

import (
	"math"

	"github.com/umg/umg/internal/basics/number"
	"github.com/umg/umg/lua/internal/columns/lanes"
	"github.com/umg/umg/lua/internal/vm"
)

// Each function here takes the same steps as its namesake in package number.

// function is an operation that is costly enough to run only on the rows that need it.
type function struct {
	kernel   lanes.Kernel
	scalar   func(x, y float64) float64
	cost     cost
	keepsNaN bool // any argument that is NaN makes the result so
}

var (
	cheapFunctions = map[string]lanes.Op{
		"abs": lanes.Abs, "floor": lanes.Floor, "ceil": lanes.Ceil, "sqrt": lanes.Sqrt, "min": lanes.Min, "max": lanes.Max,
	}
	vectorFunctions = map[string]lanes.Op{"sin": lanes.Sin, "cos": lanes.Cos, "atan2": lanes.Atan2}

	pow = newFunction("pow", number.Pow)
)

func newFunction(name string, scalar func(x, y float64) float64) *function {
	if op, ok := vectorFunctions[name]; ok {
		return &function{kernel: lanes.Kernels[op], scalar: scalar, cost: trigCost, keepsNaN: true}
	}
	return &function{kernel: lanes.Binary(scalar), scalar: scalar, cost: scalarCost}
}

// mathFunctions are the builtins for the functions of package number, by their paths.
var mathFunctions = func() map[string]builtin {
	builtins := map[string]builtin{}
	for name := range number.Unary {
		builtins["math."+name] = mathFunction(name)
	}
	for name := range number.Binary {
		builtins["math."+name] = mathFunction(name)
	}
	return builtins
}()

func mathFunction(name string) builtin {
	unary, binary := number.Unary[name], number.Binary[name]
	ofOne := newFunction(name, func(x, _ float64) float64 { return unary(x) })
	ofTwo := newFunction(name, binary)
	cheap, isCheap := cheapFunctions[name]
	return single(func(b *builder, args []value) value {
		numbers := make([]ref, len(args))
		for i, arg := range args {
			numbers[i] = b.number(arg)
		}
		switch {
		case isCheap && binary != nil && len(args) > 0:
			for _, next := range numbers[1:] {
				numbers[0] = b.apply(cheap, numbers[0], next)
			}
			return numberValue(numbers[0])
		case isCheap && len(args) == 1:
			return numberValue(b.apply(cheap, numbers[0], none))
		case name == "pow" && len(args) == 2:
			return numberValue(b.power(numbers[0], numbers[1]))
		case unary != nil && len(args) == 1:
			return numberValue(b.invoke(ofOne, numbers[0], none))
		case binary != nil && len(args) == 2:
			return numberValue(b.invoke(ofTwo, numbers[0], numbers[1]))
		}
		return b.exit("calls math.%s with %d arguments", name, len(args))
	})
}

func (b *builder) invoke(f *function, x, y ref) ref {
	b.spend(scalarCost)
	return b.addActive(node{op: opFunction, function: f, a: x, b: y})
}

// power gives what number.Pow does, by quicker ways for squares and square roots.
func (b *builder) power(x, y ref) ref {
	switch {
	case b.isConstant(y, 2):
		return b.apply(lanes.Multiply, x, x)
	case b.isConstant(y, 0.5): // which differs from a root at -0 and at minus infinity
		root := b.apply(lanes.Sqrt, b.apply(lanes.Add, x, b.constant(0)), none)
		return b.pick(b.compare(lanes.Equal, x, b.constant(math.Inf(-1))), b.constant(math.Inf(1)), root)
	}
	return b.invoke(pow, x, y)
}

func (b *builder) clamp(args []value) value {
	x := b.number(nth(args, 0))
	low, high := b.number(nth(args, 1)), b.number(nth(args, 2))
	return numberValue(b.apply(lanes.Min, high, b.apply(lanes.Max, low, x)))
}

func (b *builder) round(args []value) value {
	return numberValue(b.apply(lanes.Floor, b.apply(lanes.Add, b.number(nth(args, 0)), b.constant(0.5)), none))
}

func (b *builder) numberOrZero(v value) ref {
	return b.number(b.choose(b.rows(v, is(kindNil)), numberValue(b.constant(0)), filter(v, isNot(kindNil))))
}

func (b *builder) vector(args []value) [3]ref {
	return [3]ref{b.number(nth(args, 0)), b.numberOrZero(nth(args, 1)), b.numberOrZero(nth(args, 2))}
}

func (b *builder) norm(v [3]ref) ref {
	sum := b.apply(lanes.Multiply, v[0], v[0])
	for _, x := range v[1:] {
		if !b.isConstant(x, 0) {
			sum = b.apply(lanes.Add, sum, b.apply(lanes.Multiply, x, x))
		}
	}
	return b.apply(lanes.Sqrt, sum, none)
}

func (b *builder) normalize(args []value) (results []value) {
	v, zero := b.vector(args), b.constant(0)
	size := b.norm(v)
	for _, x := range v {
		results = append(results, numberValue(b.pick(b.compare(lanes.Less, zero, size), b.apply(lanes.Divide, x, size), zero)))
	}
	return results
}

// distance is the length of a vector, or the gap between two things with positions.
func (b *builder) distance(args []value) value {
	return b.each(nth(args, 0), func(first variant) value {
		if first.kind <= kindText {
			return numberValue(b.norm(b.vector([]value{{first}, nth(args, 1), nth(args, 2)})))
		}
		gap, to := b.coordinates(value{first}), b.coordinates(nth(args, 1))
		for axis := range gap {
			if !b.isConstant(to[axis], 0) {
				gap[axis] = b.apply(lanes.Subtract, gap[axis], to[axis])
			}
		}
		return numberValue(b.norm(gap))
	})
}

func (b *builder) coordinates(object value) [3]ref {
	field := func(name string) value { return b.index(object, b.literal(vm.String(name))) }
	return [3]ref{b.number(field("x")), b.number(field("y")), b.numberOrZero(field("z"))}
}
