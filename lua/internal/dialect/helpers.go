package dialect

import (
	"math/rand/v2"
	"slices"

	"github.com/umg/umg/internal/basics/number"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/world"
)

func helperLibrary(w *world.Binding) bind.Library {
	return bind.Library{
		Title: "Dialect: math, table and json",
		Funcs: []bind.Func{
			{Name: "math.clamp", Params: "x: number, low: number, high: number", Returns: "number", SelfChecked: true, Go: func(c bind.Call) int {
				return c.ReturnNumbers(number.Clamp(numberAt(c, 1), numberAt(c, 2), numberAt(c, 3)))
			}, Doc: "`x`, kept between `low` and `high`."},
			{Name: "math.round", Params: "x: number", Returns: "integer", SelfChecked: true, Go: func(c bind.Call) int {
				return c.ReturnNumbers(number.Round(numberAt(c, 1)))
			}, Doc: "The nearest whole number; halves go up."},
			{Name: "math.normalize", Params: "x: number, y: number, z: number?", Returns: "number, number, number", SelfChecked: true, Go: normalize,
				Doc: "The vector scaled to length 1. A zero vector stays zero."},
			{Name: "math.distance", Params: "x: number|table, y: number|table?, z: number?", Returns: "number", SelfChecked: true, Go: distance,
				Doc: "The length of a vector or, given two tables or entities with `x` and `y`, the gap between them."},

			{Name: "table.clear", Params: "t: table", Go: clearTable, Doc: "Removes every field, and keeps the metatable."},
			{Name: "table.shallowCopy", Params: "t: table, into: table?", Returns: "table", Go: shallowCopy,
				Doc: "Copies every field to `into`, or to a new table, and returns that."},
			{Name: "table.deepCopy", Params: "t: any", Returns: "any", Go: func(c bind.Call) int { return c.Return(w.DeepCopy(c.Arg(1))) },
				Doc: "Copies nested tables, keeping cycles and metatables. Entities are not copied."},
			{Name: "table.shuffle", Params: "list: table, rng: love.RandomGenerator|function?", Returns: "table", Go: shuffle,
				Doc: "Shuffles a list in place."},
			{Name: "table.random", Params: "list: table, rng: love.RandomGenerator|function?", Returns: "any", Go: func(c bind.Call) int {
				if count := length(c, c.Arg(1)); count > 0 {
					return c.Return(element(c, c.Arg(1), pick(c, count)))
				}
				return c.Return(vm.Nil)
			}, Doc: "One element of a list or a group, or nil if it is empty."},

			{Name: "json.encode", Params: "value: any", Returns: "string", Go: encodeJSON,
				Doc: "Writes JSON. A table must be a list with no gaps, or have only string keys; an empty one is `[]`."},
			{Name: "json.decode", Params: "text: string", Returns: "any", Go: decodeJSON, Doc: "Reads JSON; `null` is nil."},
		},
	}
}

// numberAt lets NaN through, as the rest of math does.
func numberAt(c bind.Call, i int) float64 { return asNumber(c, c.Arg(i), "argument", i) }

func asNumber(c bind.Call, v vm.Value, role string, i int) float64 {
	n, ok := v.AsNumber()
	if !ok {
		c.Fail("%s %d must be a number, not %s", role, i, bind.Describe(v))
	}
	return n
}

func numberOrZero(c bind.Call, i int) float64 {
	if c.Arg(i).IsNil() {
		return 0
	}
	return numberAt(c, i)
}

func normalize(c bind.Call) int {
	x, y, z := number.Normalize(numberAt(c, 1), numberOrZero(c, 2), numberOrZero(c, 3))
	return c.ReturnNumbers(x, y, z)
}

func distance(c bind.Call) int {
	if !bind.IsTable(c.Arg(1)) {
		return c.ReturnNumbers(number.Norm(numberAt(c, 1), numberOrZero(c, 2), numberOrZero(c, 3)))
	}
	if !bind.IsTable(c.Arg(2)) {
		c.Fail("argument 2 must be a table or an entity, as the first is, not %s", bind.Describe(c.Arg(2)))
	}
	coordinate := func(i int, axis string) float64 {
		v := c.Index(c.Arg(i), vm.String(axis))
		if axis == "z" && v.IsNil() {
			return 0
		}
		return asNumber(c, v, axis+" of argument", i)
	}
	gap := func(axis string) float64 { return coordinate(1, axis) - coordinate(2, axis) }
	return c.ReturnNumbers(number.Norm(gap("x"), gap("y"), gap("z")))
}

func length(c bind.Call, list vm.Value) int {
	if proxy := list.Proxy(); proxy != nil {
		return proxy.Len()
	}
	return list.Table().Len()
}

func element(c bind.Call, list vm.Value, i int) vm.Value {
	if proxy := list.Proxy(); proxy != nil {
		return proxy.Get(vm.Int(i))
	}
	return list.Table().GetInt(i)
}

func store(c bind.Call, table, key, value vm.Value) {
	c.Charge(2)
	if proxy := table.Proxy(); proxy != nil {
		proxy.Set(key, value)
	} else {
		table.Table().Set(key, value)
	}
}

func clearTable(c bind.Call) int {
	var keys []vm.Value
	for key := range bind.Pairs(c.Arg(1)) {
		keys = append(keys, key)
	}
	for _, key := range slices.Backward(keys) { // a list can only shrink from its end
		store(c, c.Arg(1), key, vm.Nil)
	}
	return 0
}

func shallowCopy(c bind.Call) int {
	into := c.Arg(2)
	if into.IsNil() {
		into = c.NewTable(0, 0).Value()
	}
	for key, value := range bind.Pairs(c.Arg(1)) {
		store(c, into, key, value)
	}
	return c.Return(into)
}

func shuffle(c bind.Call) int {
	list := c.Arg(1)
	for i := length(c, list); i > 1; i-- {
		j := pick(c, i)
		a, b := element(c, list, i), element(c, list, j)
		store(c, list, vm.Int(i), b)
		store(c, list, vm.Int(j), a)
	}
	return c.Return(list)
}

// pick returns a number from 1 to count, using the generator in argument 2.
func pick(c bind.Call, count int) int {
	if fn := c.Function(2); fn != nil {
		picked := c.Apply(fn.Value(), vm.Int(1), vm.Int(count))
		if i := bind.NumberOr(picked, 0); i >= 1 && i <= float64(count) {
			return int(i)
		}
		c.Fail("rng(1, %d) must return a number in that range, not %s", count, bind.Describe(picked))
	}
	source := c.Mod.Generator()
	if generator, ok := vm.As[*Generator](c.Arg(2)); ok {
		source = &generator.inUse(c).Source
	}
	return 1 + rand.New(source).IntN(count)
}
