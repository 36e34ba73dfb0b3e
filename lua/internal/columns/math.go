package columns

import (
	"math"
	"slices"

	"github.com/umg/umg/internal/basics/number"
	"github.com/umg/umg/lua/internal/columns/lanes"
	"github.com/umg/umg/lua/internal/vm"
)

// Each function here takes the same steps as its namesake in package number.

// function is a kernel that is costly enough to run only on the rows that need it.
type function struct {
	kernel   lanes.Kernel
	cost     int
	keepsNaN bool // any argument that is NaN makes the result so
}

func (b *builder) invoke(f *function, x, y ref) ref {
	return b.addActive(node{op: opFunction, function: f, a: x, b: y})
}

var (
	cheapFunctions = map[string]lanes.Op{"abs": lanes.Abs, "floor": lanes.Floor, "ceil": lanes.Ceil, "sqrt": lanes.Sqrt,
		"min": lanes.Min, "max": lanes.Max}
	vectorFunctions = map[string]lanes.Op{"sin": lanes.Sin, "cos": lanes.Cos, "atan2": lanes.Atan2}
)

func mathFunction(name string) builtin {
	unary, binary := number.Unary[name], number.Binary[name]
	cheap, isCheap := cheapFunctions[name]
	ofOne, ofTwo := &function{kernel: lanes.Unary(unary), cost: scalarCost}, &function{kernel: lanes.Binary(binary), cost: scalarCost}
	if op, ok := vectorFunctions[name]; ok {
		ofOne = &function{kernel: lanes.Kernels[op], cost: vectorCost, keepsNaN: true}
		ofTwo = ofOne
	}
	return func(b *builder, args []value) value {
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
		return b.refuse("calls math.%s with %d arguments", name, len(args))
	}
}

var pow = &function{kernel: lanes.Binary(number.Pow), cost: scalarCost}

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
	x, low, high := b.number(nth(args, 0)), b.number(nth(args, 1)), b.number(nth(args, 2))
	return numberValue(b.apply(lanes.Min, high, b.apply(lanes.Max, low, x)))
}

func (b *builder) round(args []value) value {
	return numberValue(b.apply(lanes.Floor, b.apply(lanes.Add, b.number(nth(args, 0)), b.constant(0.5)), none))
}

func (b *builder) numberOrZero(v value) ref {
	return b.number(b.each(v, func(each variant) value {
		if each.kind == kindNil {
			return numberValue(b.constant(0))
		}
		return value{each}
	}))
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

// normalize gives one of its three results.
func (b *builder) normalize(args []value, result int) value {
	v, zero := b.vector(args), b.constant(0)
	size := b.norm(v)
	return numberValue(b.pick(b.compare(lanes.Less, zero, size), b.apply(lanes.Divide, v[result], size), zero))
}

func isNumber(v variant) bool { return v.kind == kindNumber }
func isObject(v variant) bool { return v.kind >= kindEntity }

// distance is the length of a vector, or the gap between two things with positions.
func (b *builder) distance(args []value) value {
	// Rows of the other sort are trapped either way.
	if !slices.ContainsFunc(nth(args, 0), isObject) || slices.ContainsFunc(nth(args, 1), isNumber) && !slices.ContainsFunc(nth(args, 1), isObject) {
		return numberValue(b.norm(b.vector(args)))
	}
	var ends [2][3]ref
	for i := range ends {
		var axes []value
		for _, axis := range []string{"x", "y", "z"} {
			key := b.read(literal(vm.String(axis)))
			axes = append(axes, b.each(nth(args, i), func(object variant) value { return b.index(object, key) }))
		}
		ends[i] = [3]ref{b.number(axes[0]), b.number(axes[1]), b.numberOrZero(axes[2])}
	}
	for axis, to := range ends[1] {
		if !b.isConstant(to, 0) {
			ends[0][axis] = b.apply(lanes.Subtract, ends[0][axis], to)
		}
	}
	return numberValue(b.norm(ends[0]))
}
