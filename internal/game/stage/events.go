package stage

import (
	"github.com/umg/umg/bus"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/internal/media/input"
)

// The arguments of the events are LÖVE's.
type (
	resize struct{ Width, Height float64 }
	key    struct {
		Key      string `doc:"The key's name, by its place on a US keyboard."`
		Scancode string `doc:"The same as key."`
	}
	text  struct{ Text string }
	click struct {
		X, Y   float64
		Button float64 `doc:"1 is left, 2 right and 3 middle."`
	}
	move  struct{ X, Y, Dx, Dy float64 }
	wheel struct{ X, Y float64 }
)

type events struct {
	resize *bus.Event[resize]
	key    map[input.Kind]*bus.Event[key]
	click  map[input.Kind]*bus.Event[click]
	text   *bus.Event[text]
	move   *bus.Event[move]
	wheel  *bus.Event[wheel]
}

func defineEvents(s *sim.Sim) events {
	return events{
		resize: sim.DefineEvent[resize](s, "@resize", "The view has changed size. It starts as 1280 by 720."),
		key: map[input.Kind]*bus.Event[key]{
			input.Press:   sim.DefineEvent[key](s, "@keypressed", "A key went down. Holding it does not repeat this."),
			input.Release: sim.DefineEvent[key](s, "@keyreleased", "A key came up."),
		},
		click: map[input.Kind]*bus.Event[click]{
			input.Press:   sim.DefineEvent[click](s, "@mousepressed", "A mouse button went down, at a point of the view."),
			input.Release: sim.DefineEvent[click](s, "@mousereleased", "A mouse button came up, at a point of the view."),
		},
		text:  sim.DefineEvent[text](s, "@textinput", "The player typed a character, in their own keyboard layout."),
		move:  sim.DefineEvent[move](s, "@mousemoved", "The pointer moved within the view."),
		wheel: sim.DefineEvent[wheel](s, "@wheelmoved", "The mouse wheel turned; y is positive away from the player."),
	}
}

func (e *events) call(state *input.State) {
	now, before := state.Levels(), state.Before()
	if now.Width != before.Width || now.Height != before.Height {
		e.resize.Call(resize{float64(now.Width), float64(now.Height)})
	}
	if now.X != before.X || now.Y != before.Y {
		e.move.Call(move{now.X, now.Y, now.X - before.X, now.Y - before.Y})
	}
	for _, event := range state.Events() {
		switch button := input.MouseButton(event.Name); {
		case event.Kind == input.Text:
			e.text.Call(text{event.Name})
		case event.Kind == input.Wheel:
			e.wheel.Call(wheel{event.X, event.Y})
		case button != 0:
			e.click[event.Kind].Call(click{now.X, now.Y, float64(button)})
		case input.IsKey(event.Name):
			e.key[event.Kind].Call(key{event.Name, event.Name})
		}
	}
}
