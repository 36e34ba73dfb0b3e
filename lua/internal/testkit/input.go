package testkit

import (
	"cmp"

	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/lua/internal/bind"
)

var inputMethods = []bind.Func{
	{Name: "hold", Params: "action: string, strength: number?", Doc: "Holds an action down from the next tick on, as hard as `strength`, from 0 to 1.",
		Go: method(func(t *test, c bind.Call) int { return t.action(c, bind.NumberOr(c.Arg(3), 1)) })},
	{Name: "release", Params: "action: string", Doc: "Lets an action go.",
		Go: method(func(t *test, c bind.Call) int { return t.action(c, 0) })},
	{Name: "press", Params: "action: string", Doc: "Holds an action down for the next tick only.",
		Go: method(func(t *test, c bind.Call) int { return t.action(c, 1, 0) })},
	{Name: "holdKey", Params: "key: string", Doc: "Holds down a key, a button, a trigger or a stick, such as `\"w\"`, `\"mouse1\"` or `\"pad:leftx+\"`, from the next tick on.",
		Go: method(func(t *test, c bind.Call) int { return t.key(c, input.Press) })},
	{Name: "releaseKey", Params: "key: string", Doc: "Lets a key or a button go.",
		Go: method(func(t *test, c bind.Call) int { return t.key(c, input.Release) })},
	{Name: "pressKey", Params: "key: string", Doc: "Holds a key or a button down for the next tick only.",
		Go: method(func(t *test, c bind.Call) int { return t.key(c, input.Press, input.Release) })},
	{Name: "typeText", Params: "text: string", Doc: "Types text in the next tick.",
		Go: method(func(t *test, c bind.Call) int {
			for _, letter := range c.String(2) {
				t.send(c, input.Event{Kind: input.Text, Name: string(letter)})
			}
			return 0
		})},
	{Name: "moveMouse", Params: "x: number, y: number", Doc: "Moves the pointer, in the next tick, to a point of the view, which is 1280 by 720.",
		Go: method(func(t *test, c bind.Call) int {
			t.point(c, c.Number(2), c.Number(3))
			return 0
		})},
	{Name: "pointAt", Params: "x: number, y: number", Doc: "Moves the pointer, in the next tick, to where the camera now shows a point of the world.",
		Go: method(func(t *test, c bind.Call) int {
			defer t.Stage.As(t.Stage.As(t.Stage.Players[max(t.player, 1)-1]))
			toView := t.Stage.Camera().Matrix(t.Stage.Size())
			x, y := toView.Apply(c.Number(2), c.Number(3))
			t.point(c, x, y)
			return 0
		})},
}

const maxEvents = 10_000

func (t *test) send(c bind.Call, event input.Event) {
	if len(t.next.Events) >= maxEvents {
		c.Fail("more than %d inputs wait for the next tick; step between them", maxEvents)
	}
	event.Player = cmp.Or(event.Player, t.player)
	t.next.Events = append(t.next.Events, event)
}

func (t *test) point(c bind.Call, x, y float64) {
	if t.player > 1 {
		t.send(c, input.Event{Kind: input.Point, X: x, Y: y})
	} else {
		t.next.X, t.next.Y = x, y
	}
}

func (t *test) action(c bind.Call, strengths ...float64) int {
	_, err := t.Stage.Input.Action(c.String(2))
	c.Check(err)
	for _, strength := range strengths {
		t.send(c, input.Event{Kind: input.Hold, Name: c.String(2), X: strength})
	}
	return 0
}

func (t *test) key(c bind.Call, kinds ...input.Kind) int {
	c.Check(input.CheckControl(c.String(2)))
	for _, kind := range kinds {
		t.send(c, input.Event{Kind: kind, Name: c.String(2)})
	}
	return 0
}
