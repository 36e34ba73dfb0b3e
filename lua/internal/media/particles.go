package media

import (
	"cmp"
	"fmt"
	"math"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/render"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

var effectClass = &bind.Class{Name: "umg.Effect", Noun: "a table of options", Plain: true, Doc: "How particles look and move.", Fields: []bind.Field{
	{Name: "count", Type: "integer?", Doc: "How many a burst has: 12 by default, and at most 1000."},
	{Name: "rate", Type: "number?", Doc: "How many a stream gives each second: 30 by default, and at most 1000."},
	{Name: "lifetime", Type: "number?", Doc: "The most seconds that one lasts: 0.5 by default, and at most 30."},
	{Name: "speed", Type: "number?", Doc: "The fastest that one leaves. The default is 80."},
	{Name: "angle", Type: "number?", Doc: "The direction that they leave in. The default is 0."},
	{Name: "spread", Type: "number?", Doc: "The width of the fan, in radians. The default is a full turn."},
	{Name: "drag", Type: "number?", Doc: "The share of its speed that one loses each second. The default is 0."},
	{Name: "gravity", Type: "number?", Doc: "Downward acceleration. The default is 0."},
	{Name: "size", Type: "number?", Doc: "The width at birth: by default 6, or the image's own."},
	{Name: "endSize", Type: "number?", Doc: "The width at death. The default is `size`."},
	{Name: "color", Type: "string|number[]?", Doc: "The colour at birth. The default is white."},
	{Name: "endColor", Type: "string|number[]?", Doc: "The colour at death. The default is `color`, faded to nothing."},
	{Name: "image", Type: "string?", Doc: "What each looks like. The default is a dot."},
	{Name: "additive", Type: "boolean?", Doc: "Whether they add light, as sparks and flames do."},
	{Name: "depth", Type: "number?", Doc: "A burst's place among the entities' `drawDepth`s. The default is 10."},
}}

var particleLibrary = bind.Library{
	Title:   "Particles",
	Doc:     "Particles are only for show: they are not entities, use none of the game's random numbers, and are not saved.",
	Classes: []*bind.Class{effectClass},
	Funcs: []bind.Func{
		{Name: "umg.graphics.burst", Params: "x: number, y: number, effect: umg.Effect?",
			Doc: "Throws particles from a point of the world, once. It can be called at any time.",
			Go: func(c bind.Call) int {
				c.Stage.Renderer.Particles.Burst(effectArg(c, 3), c.Number(1), c.Number(2), c.Stage.Time())
				return 0
			}},
		{Name: "umg.graphics.stream", Params: "key: number, x: number, y: number, effect: umg.Effect?",
			Doc: "Draws the trail of a source that is now at x, y. Call it in every frame with the same key, such as an entity's id.",
			Go: drawing(func(c bind.Call, _ *draw.Canvas) {
				c.Stage.Renderer.Particles.Stream(c.Number(1), effectArg(c, 4), c.Number(2), c.Number(3))
			})},
	},
}

func effectArg(c bind.Call, i int) render.Effect {
	table := c.Arg(i).Table()
	if table == nil {
		table = c.NewTable(0, 0)
	}
	effect, err := readEffect(c.Runtime, table)
	c.Check(err)
	return effect
}

// effectOf reads a value whose fields have not been checked as an argument's are.
func effectOf(rt *bind.Runtime, v vm.Value) (render.Effect, error) {
	table := v.Table()
	if table == nil {
		return render.Effect{}, fmt.Errorf("an effect is a plain table, not %s", bind.Describe(v))
	}
	if err := rt.CheckFields(effectClass, "effect", table); err != nil {
		return render.Effect{}, err
	}
	return readEffect(rt, table)
}

func readEffect(rt *bind.Runtime, table *vm.Table) (render.Effect, error) {
	r := optionReader{rt: rt, path: "effect", table: table}
	e := render.Effect{Image: draw.Dot, Size: 6, Additive: table.GetString("additive").Truthy()}
	if name, ok := table.GetString("image").AsString(); ok {
		img, err := rt.Stage.Assets.Image(name)
		if err != nil {
			return e, err
		}
		e.Image, e.Size = img, float64(img.Pixels.Rect.Dx())
	}
	const far = 1e9
	e.Count = int(r.number("count", 12, 0, 1000))
	e.Rate = r.number("rate", 30, 0, 1000)
	e.Lifetime = r.number("lifetime", 0.5, 0, 30)
	e.Depth = r.number("depth", 10, -far, far)
	e.Speed = r.number("speed", 80, -far, far)
	e.Angle = r.number("angle", 0, -far, far)
	e.Spread = r.number("spread", 2*math.Pi, 0, far)
	e.Drag = r.number("drag", 0, 0, far)
	e.Gravity = r.number("gravity", 0, -far, far)
	e.Size = r.number("size", e.Size, 0, far)
	e.EndSize = r.number("endSize", e.Size, 0, far)
	e.Color = r.color("color", draw.White)
	e.EndColor = r.color("endColor", e.Color.Times(draw.Color{R: 1, G: 1, B: 1}))
	return e, r.err
}

// optionReader reads a table of options whose types are known to be right, and
// keeps the first mistake.
type optionReader struct {
	rt    *bind.Runtime
	path  string
	table *vm.Table
	err   error
}

func (r *optionReader) number(name string, fallback, lowest, highest float64) float64 {
	v := r.table.GetString(name)
	x := bind.NumberOr(v, fallback)
	if x < lowest || x > highest {
		r.err = cmp.Or(r.err, fmt.Errorf("%s.%s must be %s, not %s", r.path, name, &ecs.Range{Min: lowest, Max: highest}, bind.Describe(v)))
	}
	return x
}

func (r *optionReader) color(name string, fallback draw.Color) draw.Color {
	v := r.table.GetString(name)
	if v.IsNil() {
		return fallback
	}
	color, err := toColor(r.rt, v)
	if err != nil {
		r.err = cmp.Or(r.err, fmt.Errorf("%s.%s: %w", r.path, name, err))
	}
	return color
}
