package dialect

import (
	"encoding/hex"
	"math"
	"math/rand/v2"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/lua/internal/api"
	"github.com/umg/umg/lua/internal/vm"
)

const randomParams = "low: number?, high: number?"

var loveLibrary = api.Library{
	Title:   "Dialect: love",
	Doc:     "The parts of LÖVE that game logic uses. `love.graphics` is nil.",
	Classes: []*api.Class{generatorClass, transformClass},
	Funcs: []api.Func{
		{Name: "love.timer.getTime", Returns: "number", Go: func(c api.Call) int { return c.ReturnNumbers(c.Now()) },
			Doc: "The same as `umg.getWorldTime`."},
		{Name: "love.math.random", Params: randomParams, Returns: "number", Doc: "The same as `math.random`.",
			Go: func(c api.Call) int { return c.ReturnNumbers(vm.Random(c.L, c.Mod.Generator(), 1)) }},
		{Name: "love.math.newRandomGenerator", Params: "seed: number?, high: number?", Returns: "love.RandomGenerator", Go: func(c api.Call) int {
			generator := &Generator{}
			generator.seed(c.Number(1), c.Number(2))
			return c.Return(c.NewObject(generator))
		}, Doc: "A generator of its own. The same seed gives the same numbers, though not LÖVE's."},
		{Name: "love.math.newTransform", Params: placementParams, Returns: "love.Transform", Doc: "A 2D affine transform.",
			Go: func(c api.Call) int { return c.Return(c.NewObject(&Transform{placement(c, 1)})) }},
	},
}

// Generator is the Go side of a love.RandomGenerator.
type Generator struct {
	Source rand.PCG
	Seed   [2]float64
}

// Class implements api.Object.
func (*Generator) Class() *api.Class { return generatorClass }

func (g *Generator) seed(low, high float64) {
	g.Seed = [2]float64{low, high}
	g.Source.Seed(math.Float64bits(low), math.Float64bits(high))
}

var generatorClass = &api.Class{
	Name: "love.RandomGenerator", Noun: "a random generator", Doc: "A random generator with a state of its own.",
	Methods: slices.Concat(typeMethods("RandomGenerator"), []api.Func{
		{Name: "random", Params: randomParams, Returns: "number", Doc: "As `math.random`.", Go: func(c api.Call) int {
			return c.ReturnNumbers(vm.Random(c.L, &api.Self[*Generator](c).Source, 2))
		}},
		{Name: "randomNormal", Params: "deviation: number?, mean: number?", Returns: "number", Doc: "A normally distributed number.",
			Go: func(c api.Call) int {
				return c.ReturnNumbers(rand.New(&api.Self[*Generator](c).Source).NormFloat64()*api.NumberOr(c.Arg(2), 1) + c.Number(3))
			}},
		{Name: "setSeed", Params: "seed: number, high: number?", Doc: "Starts the sequence again from a seed.", Go: func(c api.Call) int {
			api.Self[*Generator](c).seed(c.Number(2), c.Number(3))
			return 0
		}},
		{Name: "getSeed", Returns: "number, number", Doc: "What the generator was last seeded with.", Go: func(c api.Call) int {
			return c.ReturnNumbers(api.Self[*Generator](c).Seed[:]...)
		}},
		{Name: "getState", Returns: "string", Doc: "The place in the sequence, for `setState`.", Go: func(c api.Call) int {
			state, err := api.Self[*Generator](c).Source.MarshalBinary()
			c.Check(err)
			return c.Return(lua.LString(hex.EncodeToString(state)))
		}},
		{Name: "setState", Params: "state: string", Doc: "Returns to a place in the sequence.", Go: func(c api.Call) int {
			state, err := hex.DecodeString(c.String(2))
			if err != nil || api.Self[*Generator](c).Source.UnmarshalBinary(state) != nil {
				c.Fail("that is not a state; pass what getState returned")
			}
			return 0
		}},
	}),
}

// typeMethods are those that every LÖVE object has.
func typeMethods(name string) []api.Func {
	return []api.Func{
		{Name: "type", Returns: "string", Go: always(lua.LString(name)), Doc: "`\"" + name + "\"`."},
		{Name: "typeOf", Params: "name: string", Returns: "boolean", Doc: "Whether the name is this type's, or `\"Object\"`.", Go: func(c api.Call) int {
			return c.Return(lua.LBool(c.String(2) == name || c.String(2) == "Object"))
		}},
	}
}
