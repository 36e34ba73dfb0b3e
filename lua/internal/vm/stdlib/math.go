package stdlib

import (
	"math"
	"math/rand/v2"

	"github.com/umg/umg/internal/basics/number"
	"github.com/umg/umg/lua/internal/vm"
)

func (lib *library) addMathConstants(t *vm.Table) {
	lib.set(t, "huge", vm.Number(math.Inf(1)))
	lib.set(t, "pi", vm.Number(math.Pi))
}

func (lib *library) math() functions {
	fns := functions{}
	for name, f := range number.Binary {
		fns[name] = func(c vm.Call) int { return returnNumber(c, f(numberArg(c, 1), numberArg(c, 2))) }
	}
	withBase := fns["log"]
	for name, f := range number.Unary {
		fns[name] = func(c vm.Call) int { return returnNumber(c, f(numberArg(c, 1))) }
	}
	natural := fns["log"]
	fns["log"] = func(c vm.Call) int {
		if len(c.Args) > 1 {
			return withBase(c)
		}
		return natural(c)
	}
	fns["min"], fns["max"] = fold(number.Min), fold(number.Max)
	fns["modf"] = modf
	fns["frexp"] = frexp
	fns["ldexp"] = func(c vm.Call) int { return returnNumber(c, math.Ldexp(numberArg(c, 1), integerArg(c, 2))) }
	fns["randomseed"] = lib.randomseed
	fns["random"] = func(c vm.Call) int { return returnNumber(c, Random(c, lib.host.Random(), 1)) }
	return fns
}

func fold(f func(a, b float64) float64) vm.Native {
	return func(c vm.Call) int {
		x := numberArg(c, 1)
		for i := 2; i <= len(c.Args); i++ {
			x = f(x, numberArg(c, i))
		}
		return returnNumber(c, x)
	}
}

func modf(c vm.Call) int {
	whole, fraction := math.Modf(numberArg(c, 1))
	if math.IsInf(whole, 0) {
		fraction = math.Copysign(0, whole)
	}
	return c.Return(vm.Number(whole), vm.Number(fraction))
}

func frexp(c vm.Call) int {
	fraction, exponent := math.Frexp(numberArg(c, 1))
	return c.Return(vm.Number(fraction), vm.Int(exponent))
}

func (lib *library) randomseed(c vm.Call) int {
	// An odd multiplier spreads seeds that differ in few bits over both words.
	seed := number.SeedBits(numberArg(c, 1))
	lib.host.Random().Seed(seed, (seed^seed>>32)*0x9e3779b97f4a7c15)
	return 0
}

// Random is math.random on a generator, with the call's arguments from first on.
func Random(c vm.Call, generator *rand.PCG, first int) float64 {
	low, high := 1.0, 0.0
	count := len(c.Args) - first + 1
	if count == 1 {
		high = numberArg(c, first)
	} else if count > 1 {
		low, high = numberArg(c, first), numberArg(c, first+1)
	}
	fraction := float64(float64(generator.Uint64()>>11) / (1 << 53))
	if count < 1 {
		return fraction
	}
	return math.Floor(float64(fraction*(high-low+1))) + low
}
