package dialect

import (
	"encoding/hex"
	"math/rand/v2"
	"slices"

	"github.com/umg/umg/internal/basics/number"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/stdlib"
)

const randomParams = "low: number?, high: number?"

var loveLibrary = bind.Library{
	Title:   "Dialect: love",
	Doc:     "The parts of LÖVE that game logic uses. `love.graphics` is nil.",
	Classes: []*bind.Class{generatorClass, transformClass},
	Funcs: []bind.Func{
		{Name: "love.timer.getTime", Returns: "number", Go: func(c bind.Call) int { return c.ReturnNumbers(c.Now()) },
			Doc: "The same as `umg.getWorldTime`."},
		{Name: "love.math.random", Params: randomParams, Returns: "number", Doc: "The same as `math.random`.",
			Go: func(c bind.Call) int { return c.ReturnNumbers(stdlib.Random(c.Call, c.Mod.Generator(), 1)) }},
		{Name: "love.math.newRandomGenerator", Params: "seed: number?, high: number?", Returns: "love.RandomGenerator", Go: func(c bind.Call) int {
			generator := &Generator{}
			generator.seed(c.Number(1), c.Number(2))
			return c.Return(c.NewObject(generator))
		}, Doc: "A generator of its own. The same seed gives the same numbers, though not LÖVE's."},
		{Name: "love.math.newTransform", Params: placementParams, Returns: "love.Transform", Doc: "A 2D affine transform.",
			Go: func(c bind.Call) int { return c.Return(c.NewObject(&Transform{placement(c, 1)})) }},
	},
}

// Generator is the Go side of a love.RandomGenerator.
type Generator struct {
	sequence
	// shown is what drawing uses in a game with `players`. It was copied from the sequence when that was as copied is.
	shown, copied sequence
}

type sequence struct {
	Source rand.PCG
	Seed   [2]float64
}

// inUse keeps the frames that one machine draws from changing the numbers that every machine's ticks get.
func (g *Generator) inUse(c bind.Call) *sequence {
	if !c.Drawing || c.MaxPlayers == 0 {
		return &g.sequence
	}
	if g.copied != g.sequence {
		g.shown, g.copied = g.sequence, g.sequence
	}
	return &g.shown
}

// Class implements bind.Object.
func (*Generator) Class() *bind.Class { return generatorClass }

func (g *sequence) seed(low, high float64) {
	g.Seed = [2]float64{low, high}
	g.Source.Seed(number.SeedBits(low), number.SeedBits(high))
}

var generatorClass = &bind.Class{
	Name: "love.RandomGenerator", Noun: "a random generator", Doc: "A random generator with a state of its own.",
	Methods: slices.Concat(typeMethods("RandomGenerator"), []bind.Func{
		{Name: "random", Params: randomParams, Returns: "number", Doc: "As `math.random`.", Go: func(c bind.Call) int {
			return c.ReturnNumbers(stdlib.Random(c.Call, &bind.Self[*Generator](c).inUse(c).Source, 2))
		}},
		{Name: "randomNormal", Params: "deviation: number?, mean: number?", Returns: "number", Doc: "A normally distributed number.",
			Go: func(c bind.Call) int {
				return c.ReturnNumbers(float64(number.Normal(rand.New(&bind.Self[*Generator](c).inUse(c).Source))*bind.NumberOr(c.Arg(2), 1)) + c.Number(3))
			}},
		{Name: "setSeed", Params: "seed: number, high: number?", Doc: "Starts the sequence again from a seed.", Go: func(c bind.Call) int {
			bind.Self[*Generator](c).inUse(c).seed(c.Number(2), c.Number(3))
			return 0
		}},
		{Name: "getSeed", Returns: "number, number", Doc: "What the generator was last seeded with.", Go: func(c bind.Call) int {
			return c.ReturnNumbers(bind.Self[*Generator](c).inUse(c).Seed[:]...)
		}},
		{Name: "getState", Returns: "string", Doc: "The place in the sequence, for `setState`.", Go: func(c bind.Call) int {
			state, err := bind.Self[*Generator](c).inUse(c).Source.MarshalBinary()
			c.Check(err)
			return c.Return(vm.String(hex.EncodeToString(state)))
		}},
		{Name: "setState", Params: "state: string", Doc: "Returns to a place in the sequence.", Go: func(c bind.Call) int {
			state, err := hex.DecodeString(c.String(2))
			if err != nil || bind.Self[*Generator](c).inUse(c).Source.UnmarshalBinary(state) != nil {
				c.Fail("that is not a state; pass what getState returned")
			}
			return 0
		}},
	}),
}

// typeMethods are those that every LÖVE object has.
func typeMethods(name string) []bind.Func {
	return []bind.Func{
		{Name: "type", Returns: "string", Go: always(vm.String(name)), Doc: "`\"" + name + "\"`."},
		{Name: "typeOf", Params: "name: string", Returns: "boolean", Doc: "Whether the name is this type's, or `\"Object\"`.", Go: func(c bind.Call) int {
			return c.Return(vm.Bool(c.String(2) == name || c.String(2) == "Object"))
		}},
	}
}
