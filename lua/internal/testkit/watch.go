package testkit

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

var drawnKinds = []string{"image", "text", "rectangle", "circle", "arc", "line", "polygon", "quad", "mesh"}

var drawnClass = &bind.Class{
	Name: "umg.Drawn", Noun: "a drawn thing", Plain: true, Doc: "Something that was drawn, and was at least partly in view.",
	Fields: []bind.Field{
		{Name: "kind", Type: "string", Doc: "One of " + strings.Join(drawnKinds, ", ") + "."},
		{Name: "name", Type: "string", Doc: "An image's name without its extension, or the text."},
		{Name: "x", Type: "number", Doc: "As it was given."},
		{Name: "y", Type: "number", Doc: "As it was given."},
		{Name: "viewX", Type: "number", Doc: "Where it landed in the view."},
		{Name: "viewY", Type: "number", Doc: "Where it landed in the view."},
		{Name: "color", Type: "number[]", Doc: "Red, green, blue and alpha, from 0 to 1."},
	},
}

var watchMethods = []bind.Func{
	{Name: "record", Params: "event: string", Returns: "table[]",
		Doc: "Returns a list that gains an entry for each later call of the event. An entry has the arguments by position and by name, and `tick`.",
		Go: method(func(t *test, c bind.Call) int {
			calls := c.NewTable(0, 0)
			t.held = append(t.held, calls.Value())
			t.listen(c, func(topic *bus.Topic, args []vm.Value) { calls.Append(t.entry(topic, args).Value()) })
			return c.Return(calls.Value())
		})},
	{Name: "expectEvent", Params: "event: string, seconds: number?", Returns: "any ...", Go: method((*test).expectEvent),
		Doc: "Plays until the event is called, to the end of that tick, and returns its arguments. It fails after `seconds`, by default 10."},
	{Name: "expectError", Params: "text: string, action: function", Go: method((*test).expectError),
		Doc: "Calls `action`, and fails unless it, or a handler that it causes to run, raises an error that contains `text`."},
	{Name: "draw", Params: "kind: string?, name: string?", Returns: "umg.Drawn[]", Go: method((*test).draw),
		Doc: "Draws a frame and lists what is in it, in drawing order: everything, or only one kind, or only what also has this name."},
}

// listen hears the event named by argument 2, before any of the mods' handlers.
func (t *test) listen(c bind.Call, heard func(*bus.Topic, []vm.Value)) *bus.Handler {
	topic := c.Event(2)
	handler, err := t.mod.Bus.Listen(topic, bus.Options{Order: math.Inf(-1), Name: c.Origin().String()}, func(payload any) (bus.Reply, error) {
		heard(topic, t.rt.PayloadValues(topic, payload, nil))
		return nil, nil
	})
	c.Check(err)
	return handler
}

func (t *test) entry(topic *bus.Topic, args []vm.Value) *vm.Table {
	entry := t.rt.NewList(args...)
	entry.SetString("tick", vm.Number(float64(t.rt.Ticks)))
	for i, param := range t.rt.Info(topic).Params {
		if i < len(args) && param.Name != "..." {
			entry.SetString(param.Name, args[i])
		}
	}
	return entry
}

func (t *test) expectEvent(c bind.Call) int {
	var first []vm.Value
	called := false
	handler := t.listen(c, func(_ *bus.Topic, args []vm.Value) {
		if !called {
			first, called = args, true
		}
	})
	defer handler.Cancel()
	if seconds, ok := t.until(c, func() bool { return called }); !ok {
		c.Fail("%q was not called within %s s", c.String(2), seconds)
	}
	return c.Return(first...)
}

func (t *test) expectError(c bind.Call) int {
	log, text := c.Log, c.String(2)
	earlier, earlierCount := log.Errors, log.ErrorCount
	log.Errors = nil
	_, err := c.VM.Call(t.mod.Sandbox.Mod, c.Arg(3), nil, nil)
	problems := log.Errors
	log.Errors, log.ErrorCount = earlier, earlierCount
	if fatal := c.VM.Fatal(); fatal != nil {
		c.Rethrow(fatal)
	}
	// After a handler's error, the action's own only says that it was stopped.
	if len(problems) == 0 && err != nil {
		problems = append(problems, c.Problem(t.mod.Name, err))
	}
	if len(problems) == 0 {
		c.Fail("nothing raised an error; expected one that contains %q", text)
	}
	for _, p := range problems {
		if got := fmt.Sprintf("%s: %s", p.Origin, p.Message); !strings.Contains(got, text) {
			c.Fail("expected an error that contains %q, but got: %s", text, got)
		}
	}
	return 0
}

func (t *test) draw(c bind.Call) int {
	kind, name := c.String(2), c.String(3)
	if kind != "" && !slices.Contains(drawnKinds, kind) {
		c.Fail("no kind %q%s", kind, hint.TryOrList(kind, drawnKinds))
	}
	var canvas *draw.Canvas
	t.play(c, func() {
		c.Flush()
		canvas, _ = t.Draw() // its only error is the fatal one, which play reads
	})
	var list []vm.Value
	for _, d := range canvas.Drawn() {
		if (kind == "" || kind == d.Kind) && (c.Arg(3).IsNil() || name == d.Name) {
			list = append(list, drawnValue(c, d))
		}
	}
	return c.Return(c.NewList(list...).Value())
}

func drawnValue(c bind.Call, d draw.Drawn) vm.Value {
	// Colours are kept as float32; rounding gives back the number that was written.
	channel := func(x float32) vm.Value { return vm.Number(math.Round(float64(x)*1e6) / 1e6) }
	table := c.NewTable(0, len(drawnClass.Fields))
	for i, v := range []vm.Value{
		vm.String(d.Kind), vm.String(d.Name), vm.Number(d.X), vm.Number(d.Y), vm.Number(d.ViewX), vm.Number(d.ViewY),
		c.NewList(channel(d.Color.R), channel(d.Color.G), channel(d.Color.B), channel(d.Color.A)).Value(),
	} {
		table.SetString(drawnClass.Fields[i].Name, v)
	}
	return table.Value()
}
