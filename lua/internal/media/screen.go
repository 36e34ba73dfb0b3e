package media

import (
	"math"

	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

var screenLibrary = bind.Library{
	Title: "Targets, resolution and effects",
	Doc:   "A save keeps whatever of these has changed since `@load`.",
	Funcs: []bind.Func{
		{Name: "umg.graphics.renderTo", Params: "name: string, width: integer, height: integer, draw: function", Go: renderTo,
			Doc: "Calls `draw` at once, with a fresh colour and transform, to draw on a named image. The image starts transparent, keeps its pixels " +
				"until its size changes, and is used like any other. This works outside a frame too."},
		{Name: "umg.graphics.clear", Params: "red: number|string|number[]?, green: number?, blue: number?, alpha: number?", Go: drawing(clearCanvas),
			Doc: "Sets every pixel within the scissor to a colour. With none, an image becomes transparent, and the view black."},
		{Name: "umg.graphics.discard", Params: "name: string", Doc: "Frees an image that `renderTo` made.",
			Go: func(c bind.Call) int {
				c.Stage.Discard(c.String(1))
				return 0
			}},
		{Name: "umg.graphics.setResolution", Params: "width: integer?, height: integer?, options: umg.ResolutionOptions?", Writes: true, Go: setResolution,
			Doc: "Fixes the size of the view, which is scaled to the window between black bars, by whole steps where it can be. With no arguments, the view is the window again."},
		{Name: "umg.graphics.setEffects", Params: "effects: umg.Effects?", Go: setEffects,
			Doc: "Sets the screen effects. Those that are left out are switched off."},
		{Name: "umg.graphics.beginHud", Go: drawing(func(c bind.Call, _ *draw.Canvas) { c.Stage.BeginHud() }),
			Doc: "Marks where effects with `hud = false` stop. The base mod calls it before `drawHud`."},
	},
	Classes: []*bind.Class{
		{Name: "umg.ResolutionOptions", Noun: "a table of options", Plain: true, Doc: "How a fixed view is scaled.", Fields: []bind.Field{
			{Name: "smooth", Type: "boolean?", Doc: "Fills as much of the window as fits, and draws with the window's own pixels, so that text is sharp."},
		}},
		{Name: "umg.Effects", Noun: "a table of effects", Plain: true, Doc: "Screen effects. Numbers are from 0, which is off, to 1, unless it says otherwise.", Fields: []bind.Field{
			{Name: "bloom", Type: "number|boolean?", Doc: "Makes what is bright glow, up to 4. `true` is 1."},
			{Name: "bloomThreshold", Type: "number?", Doc: "How bright that must be, up to 0.95. The default is 0.6."},
			{Name: "vignette", Type: "number|boolean?", Doc: "Darkens the corners. `true` is 0.6."},
			{Name: "blur", Type: "number|boolean?", Doc: "Blurs everything, as behind a menu. `true` is 0.5."},
			{Name: "saturation", Type: "number?", Doc: "0 is grey, the default of 1 changes nothing, and 2 is vivid."},
			{Name: "aberration", Type: "number|boolean?", Doc: "Parts the colours toward the edges. `true` is 0.3. Off for a player who wants less flashing."},
			{Name: "scanlines", Type: "number|boolean?", Doc: "Dark lines, as on an old monitor, which always cover the HUD too. `true` is 0.35."},
			{Name: "flash", Type: "string|number[]?", Doc: "A colour over everything, by its alpha. That is at most 0.15 for a player who wants less flashing."},
			{Name: "hud", Type: "boolean?", Doc: "With `false`, the HUD is drawn after the effects."},
		}},
	},
}

func renderTo(c bind.Call) int {
	paint := c.Arg(4)
	overdue := func() bool {
		_ = c.VM.TimeNative() // within a call, it tells only through Fatal
		return c.VM.Fatal() != nil
	}
	c.Check(c.Stage.RenderTo(c.String(1), sideArg(c, 2), sideArg(c, 3), func() { c.VM.Invoke(paint) }, overdue))
	if fatal := c.VM.Fatal(); fatal != nil {
		c.Rethrow(fatal)
	}
	return 0
}

// sideArg keeps a size within what an int holds, and far enough out to be refused.
func sideArg(c bind.Call, i int) int { return int(min(max(c.Number(i), -1e9), 1e9)) }

func clearCanvas(c bind.Call, canvas *draw.Canvas) {
	var color draw.Color
	if !c.Arg(1).IsNil() {
		color = colorArg(c)
	}
	canvas.Clear(color)
}

func setResolution(c bind.Call) int {
	r := draw.Resolution{Width: sideArg(c, 1), Height: sideArg(c, 2), Smooth: c.Option(3, "smooth").Truthy()}
	if !r.Valid() || !r.Fixed() && !c.Arg(1).IsNil() {
		c.Fail("give a width and a height, each from 1 to %d, or nothing to follow the window", draw.MaxResolution)
	}
	c.Stage.Resolution = r
	return 0
}

func setEffects(c bind.Call) int {
	amount := func(name string, absent, usual, most float64) float32 {
		v := c.Option(1, name)
		x := bind.NumberOr(v, math.NaN())
		switch {
		case !v.Truthy():
			return float32(absent)
		case v.Equals(vm.True):
			return float32(usual)
		case !(x >= 0 && x <= most):
			c.Fail("%s must be from 0 to %v, not %s", name, most, bind.Describe(v))
		}
		return float32(x)
	}
	c.Stage.Effects = draw.Effects{
		Bloom:          amount("bloom", 0, 1, draw.MaxBloom),
		BloomThreshold: amount("bloomThreshold", 0.6, 0, draw.MaxBloomThreshold),
		Vignette:       amount("vignette", 0, 0.6, 1),
		Blur:           amount("blur", 0, 0.5, 1),
		Grey:           1 - amount("saturation", 1, 0, 2),
		Aberration:     amount("aberration", 0, 0.3, 1),
		Scanlines:      amount("scanlines", 0, 0.35, 1),
		Flash:          colorOr(c, "flash", c.Option(1, "flash"), draw.Color{}),
		SpareHud:       c.Option(1, "hud").Equals(vm.False),
	}.Clamped()
	return 0
}
