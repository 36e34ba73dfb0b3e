package api

import (
	"cmp"
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/engine/draw"
	"github.com/umg/umg/internal/engine/scene"
)

var effectClass = &Class{Name: "umg.Effect", Noun: "a table of options", Plain: true, Doc: "How particles look and move.", Fields: []Field{
	{"count", "integer?", "How many a burst has: 12 by default, and at most 1000."},
	{"rate", "number?", "How many a stream gives each second: 30 by default, and at most 1000."},
	{"lifetime", "number?", "The most seconds that one lasts: 0.5 by default, and at most 30."},
	{"speed", "number?", "The fastest that one leaves. The default is 80."},
	{"angle", "number?", "The direction that they leave in. The default is 0."},
	{"spread", "number?", "The width of the fan, in radians. The default is a full turn."},
	{"drag", "number?", "The share of its speed that one loses each second. The default is 0."},
	{"gravity", "number?", "Downward acceleration. The default is 0."},
	{"size", "number?", "The width at birth: by default 6, or the image's own."},
	{"endSize", "number?", "The width at death. The default is `size`."},
	{"color", "string|number[]?", "The colour at birth. The default is white."},
	{"endColor", "string|number[]?", "The colour at death. The default is `color`, faded to nothing."},
	{"image", "string?", "What each looks like. The default is a dot."},
	{"additive", "boolean?", "Whether they add light, as sparks and flames do."},
	{"depth", "number?", "A burst's place among the entities' `drawDepth`s. The default is 10."},
}}

var particleLibrary = Library{
	Title:   "Particles",
	Doc:     "Particles are only for show: they are not entities, use none of the game's random numbers, and are not saved.",
	Classes: []*Class{effectClass},
	Funcs: []Func{
		{Name: "umg.graphics.burst", Params: "x: number, y: number, effect: umg.Effect?",
			Doc: "Throws particles from a point of the world, once. It can be called at any time.",
			Go: func(c Call) int {
				c.Stage.Scene.Particles.Burst(c.effect(3), c.Number(1), c.Number(2), c.Stage.Time())
				return 0
			}},
		{Name: "umg.graphics.stream", Params: "key: number, x: number, y: number, effect: umg.Effect?",
			Doc: "Draws the trail of a source that is now at x, y. Call it in every frame with the same key, such as an entity's id.",
			Go: drawing(func(c Call, _ *draw.Canvas) {
				c.Stage.Scene.Particles.Stream(c.Number(1), c.effect(4), c.Number(2), c.Number(3))
			})},
	},
}

func (c Call) effect(i int) scene.Effect {
	table, ok := c.Arg(i).(*lua.LTable)
	if !ok {
		table = &lua.LTable{}
	}
	effect, err := c.readEffect(table)
	c.Check(err)
	return effect
}

// effectOf reads a value whose fields have not been checked as an argument's are.
func (rt *Runtime) effectOf(v lua.LValue) (scene.Effect, error) {
	table, ok := v.(*lua.LTable)
	if !ok {
		return scene.Effect{}, fmt.Errorf("an effect is a plain table, not %s", Describe(v))
	}
	if err := rt.classes[effectClass.Name].checkFields("effect", table); err != nil {
		return scene.Effect{}, err
	}
	return rt.readEffect(table)
}

func (rt *Runtime) readEffect(table *lua.LTable) (scene.Effect, error) {
	r := optionReader{rt: rt, path: "effect", table: table}
	e := scene.Effect{Image: draw.Dot, Size: 6, Additive: lua.LVAsBool(table.RawGetString("additive"))}
	if name, ok := table.RawGetString("image").(lua.LString); ok {
		img, err := rt.Stage.Assets.Image(string(name))
		if err != nil {
			return e, err
		}
		e.Image, e.Size = img, float64(img.Pixels.Rect.Dx())
	}
	const far = 1e9
	e.Count, e.Rate = int(r.number("count", 12, 0, 1000)), r.number("rate", 30, 0, 1000)
	e.Lifetime, e.Depth = r.number("lifetime", 0.5, 0, 30), r.number("depth", 10, -far, far)
	e.Speed, e.Angle, e.Spread = r.number("speed", 80, -far, far), r.number("angle", 0, -far, far), r.number("spread", 2*math.Pi, 0, far)
	e.Drag, e.Gravity = r.number("drag", 0, 0, far), r.number("gravity", 0, -far, far)
	e.Size = r.number("size", e.Size, 0, far)
	e.EndSize = r.number("endSize", e.Size, 0, far)
	e.Color = r.color("color", draw.White)
	e.EndColor = r.color("endColor", e.Color.Times(draw.Color{R: 1, G: 1, B: 1}))
	return e, r.err
}

// optionReader reads a table of options whose types are known to be right, and
// keeps the first mistake.
type optionReader struct {
	rt    *Runtime
	path  string
	table *lua.LTable
	err   error
}

func (r *optionReader) number(name string, fallback, lowest, highest float64) float64 {
	v := r.table.RawGetString(name)
	x := NumberOr(v, fallback)
	if x < lowest || x > highest {
		r.err = cmp.Or(r.err, fmt.Errorf("%s.%s must be %s, not %s", r.path, name, &ecs.Range{Min: lowest, Max: highest}, Describe(v)))
	}
	return x
}

func (r *optionReader) color(name string, fallback draw.Color) draw.Color {
	v := r.table.RawGetString(name)
	if v == lua.LNil {
		return fallback
	}
	color, err := r.rt.toColor(v)
	if err != nil {
		r.err = cmp.Or(r.err, fmt.Errorf("%s.%s: %w", r.path, name, err))
	}
	return color
}
