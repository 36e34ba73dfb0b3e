package stdlib

import (
	"math"
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/internal/basics/number"
	"github.com/umg/umg/lua/internal/machine"
	"github.com/umg/umg/lua/internal/tables"
)

func addMathConstants(t *lua.LTable) {
	t.RawSetString("huge", lua.LNumber(math.Inf(1)))
	t.RawSetString("pi", lua.LNumber(math.Pi))
}

func (lib *library) math() functions {
	fns := functions{}
	for name, f := range number.Binary {
		fns[name] = func(L *lua.LState) int { return pushNumber(L, f(lib.number(L, 1), lib.number(L, 2))) }
	}
	withBase := fns["log"]
	for name, f := range number.Unary {
		fns[name] = func(L *lua.LState) int { return pushNumber(L, f(lib.number(L, 1))) }
	}
	natural := fns["log"]
	fns["log"] = func(L *lua.LState) int {
		if L.GetTop() > 1 {
			return withBase(L)
		}
		return natural(L)
	}
	fns["min"], fns["max"] = lib.fold(number.Min), lib.fold(number.Max)
	fns["modf"], fns["frexp"], fns["ldexp"] = lib.modf, lib.frexp, lib.ldexp
	fns["randomseed"] = lib.randomseed
	fns["random"] = func(L *lua.LState) int { return pushNumber(L, Random(L, lib.host.Random(), 1)) }
	return fns
}

func (lib *library) fold(f func(a, b float64) float64) lua.LGFunction {
	return func(L *lua.LState) int {
		x := lib.number(L, 1)
		for i, top := 2, L.GetTop(); i <= top; i++ {
			x = f(x, lib.number(L, i))
		}
		return pushNumber(L, x)
	}
}

func (lib *library) modf(L *lua.LState) int {
	whole, fraction := math.Modf(lib.number(L, 1))
	if math.IsInf(whole, 0) {
		fraction = math.Copysign(0, whole)
	}
	return push(L, tables.Number(whole), tables.Number(fraction))
}

func (lib *library) frexp(L *lua.LState) int {
	fraction, exponent := math.Frexp(lib.number(L, 1))
	return push(L, lua.LNumber(fraction), tables.Int(exponent))
}

func (lib *library) ldexp(L *lua.LState) int {
	return pushNumber(L, math.Ldexp(lib.number(L, 1), lib.integer(L, 2)))
}

func (lib *library) randomseed(L *lua.LState) int {
	// An odd multiplier spreads seeds that differ in few bits over both words.
	seed := math.Float64bits(lib.number(L, 1))
	lib.host.Random().Seed(seed, (seed^seed>>32)*0x9e3779b97f4a7c15)
	return 0
}

// Random is math.random on a generator, with L's arguments from index first on.
func Random(L *lua.LState, generator *rand.PCG, first int) float64 {
	args := arguments{machine.Of(L)}
	low, high := 1.0, 0.0
	switch count := L.GetTop() - first + 1; {
	case count == 1:
		high = args.number(L, first)
	case count > 1:
		low, high = args.number(L, first), args.number(L, first+1)
	}
	fraction := float64(generator.Uint64()>>11) / (1 << 53)
	if L.GetTop() < first {
		return fraction
	}
	return math.Floor(fraction*(high-low+1)) + low
}
