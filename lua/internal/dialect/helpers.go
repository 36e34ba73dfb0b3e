package dialect

import (
	"math/rand/v2"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/internal/basics/number"
	"github.com/umg/umg/lua/internal/api"
	"github.com/umg/umg/lua/internal/vm"
)

var helperLibrary = api.Library{
	Title: "Dialect: math, table and json",
	Funcs: []api.Func{
		{Name: "math.clamp", Params: "x: number, low: number, high: number", Returns: "number", SelfChecked: true, Go: func(c api.Call) int {
			return c.ReturnNumbers(number.Clamp(numberAt(c, 1), numberAt(c, 2), numberAt(c, 3)))
		}, Doc: "`x`, kept between `low` and `high`."},
		{Name: "math.round", Params: "x: number", Returns: "integer", SelfChecked: true, Go: func(c api.Call) int {
			return c.ReturnNumbers(number.Round(numberAt(c, 1)))
		}, Doc: "The nearest whole number; halves go up."},
		{Name: "math.normalize", Params: "x: number, y: number, z: number?", Returns: "number, number, number", SelfChecked: true, Go: normalize,
			Doc: "The vector scaled to length 1. A zero vector stays zero."},
		{Name: "math.distance", Params: "x: number|table, y: number|table?, z: number?", Returns: "number", SelfChecked: true, Go: distance,
			Doc: "The length of a vector or, given two tables or entities with `x` and `y`, the gap between them."},

		{Name: "table.clear", Params: "t: table", Go: clearTable, Doc: "Removes every field, and keeps the metatable."},
		{Name: "table.shallowCopy", Params: "t: table, into: table?", Returns: "table", Go: shallowCopy,
			Doc: "Copies every field to `into`, or to a new table, and returns that."},
		{Name: "table.deepCopy", Params: "t: any", Returns: "any", Go: func(c api.Call) int { return c.Return(c.DeepCopy(c.Arg(1))) },
			Doc: "Copies nested tables, keeping cycles and metatables. Entities are not copied."},
		{Name: "table.shuffle", Params: "list: table, rng: love.RandomGenerator|function?", Returns: "table", Go: shuffle,
			Doc: "Shuffles a list in place."},
		{Name: "table.random", Params: "list: table, rng: love.RandomGenerator|function?", Returns: "any", Go: func(c api.Call) int {
			if count := length(c, c.Arg(1)); count > 0 {
				return c.Return(element(c, c.Arg(1), pick(c, count)))
			}
			return c.Return(lua.LNil)
		}, Doc: "One element of a list or a group, or nil if it is empty."},

		{Name: "json.encode", Params: "value: any", Returns: "string", Go: encodeJSON,
			Doc: "Writes JSON. A table must be a list with no gaps, or have only string keys; an empty one is `[]`."},
		{Name: "json.decode", Params: "text: string", Returns: "any", Go: decodeJSON, Doc: "Reads JSON; `null` is nil."},
	},
}

// numberAt lets NaN through, as the rest of math does.
func numberAt(c api.Call, i int) float64 { return asNumber(c, c.Arg(i), "argument", i) }

func asNumber(c api.Call, v lua.LValue, role string, i int) float64 {
	n, ok := v.(lua.LNumber)
	if !ok {
		c.Fail("%s %d must be a number, not %s", role, i, api.Describe(v))
	}
	return float64(n)
}

func numberOrZero(c api.Call, i int) float64 {
	if c.Arg(i) == lua.LNil {
		return 0
	}
	return numberAt(c, i)
}

func normalize(c api.Call) int {
	x, y, z := number.Normalize(numberAt(c, 1), numberOrZero(c, 2), numberOrZero(c, 3))
	return c.ReturnNumbers(x, y, z)
}

func distance(c api.Call) int {
	if !api.IsTable(c.Arg(1)) {
		return c.ReturnNumbers(number.Norm(numberAt(c, 1), numberOrZero(c, 2), numberOrZero(c, 3)))
	}
	if !api.IsTable(c.Arg(2)) {
		c.Fail("argument 2 must be a table or an entity, as the first is, not %s", api.Describe(c.Arg(2)))
	}
	coordinate := func(i int, axis string) float64 {
		v := c.L.GetField(c.Arg(i), axis)
		if axis == "z" && v == lua.LNil {
			return 0
		}
		return asNumber(c, v, axis+" of argument", i)
	}
	gap := func(axis string) float64 { return coordinate(1, axis) - coordinate(2, axis) }
	return c.ReturnNumbers(number.Norm(gap("x"), gap("y"), gap("z")))
}

func length(c api.Call, list lua.LValue) int {
	if proxy := vm.AsProxy(list); proxy != nil {
		return proxy.Len(c.L)
	}
	return vm.Len(list.(*lua.LTable))
}

func element(c api.Call, list lua.LValue, i int) lua.LValue {
	if proxy := vm.AsProxy(list); proxy != nil {
		return proxy.Get(c.L, vm.Number(float64(i)))
	}
	return vm.GetInt(list.(*lua.LTable), i)
}

func store(c api.Call, table, key, value lua.LValue) {
	c.VM.Charge(2)
	if proxy := vm.AsProxy(table); proxy != nil {
		proxy.Set(c.L, key, value)
	} else {
		vm.Set(table.(*lua.LTable), key, value)
	}
}

func clearTable(c api.Call) int {
	var keys []lua.LValue
	for key := range api.Pairs(c.Arg(1)) {
		keys = append(keys, key)
	}
	for _, key := range slices.Backward(keys) { // a list can only shrink from its end
		store(c, c.Arg(1), key, lua.LNil)
	}
	return 0
}

func shallowCopy(c api.Call) int {
	into := c.Arg(2)
	if into == lua.LNil {
		into = vm.NewTable(0, 0)
	}
	for key, value := range api.Pairs(c.Arg(1)) {
		store(c, into, key, value)
	}
	return c.Return(into)
}

func shuffle(c api.Call) int {
	list := c.Arg(1)
	for i := length(c, list); i > 1; i-- {
		j := pick(c, i)
		a, b := element(c, list, i), element(c, list, j)
		store(c, list, vm.Number(float64(i)), b)
		store(c, list, vm.Number(float64(j)), a)
	}
	return c.Return(list)
}

// pick returns a number from 1 to count, using the generator in argument 2.
func pick(c api.Call, count int) int {
	if fn := c.Function(2); fn != nil {
		c.L.Call(c.Return(fn, lua.LNumber(1), lua.LNumber(count))-1, 1)
		picked := c.L.Get(-1)
		c.L.Pop(1)
		if i := api.NumberOr(picked, 0); i >= 1 && i <= float64(count) {
			return int(i)
		}
		c.Fail("rng(1, %d) must return a number in that range, not %s", count, api.Describe(picked))
	}
	source := c.Mod.Generator()
	if generator, ok := api.As[*Generator](c.Arg(2)); ok {
		source = &generator.Source
	}
	return 1 + rand.New(source).IntN(count)
}
