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

// In a game with `players`, each also has the player's number. In any other it must
// not: LÖVE has further arguments, which mods may name and expect to be nil.
type (
	player struct {
		ID float64 `lua:"id"`
	}
	playerResize struct {
		Width, Height float64
		ID            float64 `lua:"id"`
	}
	playerKey struct {
		Key      string  `doc:"The key's name, by its place on a US keyboard."`
		Scancode string  `doc:"The same as key."`
		ID       float64 `lua:"id"`
	}
	playerText struct {
		Text string
		ID   float64 `lua:"id"`
	}
	playerClick struct {
		X, Y   float64
		Button float64 `doc:"1 is left, 2 right and 3 middle."`
		ID     float64 `lua:"id"`
	}
	playerMove struct {
		X, Y, Dx, Dy float64
		ID           float64 `lua:"id"`
	}
	playerWheel struct {
		X, Y float64
		ID   float64 `lua:"id"`
	}
)

// caller calls an input event for a player.
type caller[T any] func(args T, id float64)

type events struct {
	resize      caller[resize]
	key         map[input.Kind]caller[key]
	click       map[input.Kind]caller[click]
	text        caller[text]
	move        caller[move]
	wheel       caller[wheel]
	join, leave *bus.Event[player]
}

func define[T, P any](s *sim.Sim, name, doc string, withID func(T, float64) P) caller[T] {
	if s.MaxPlayers == 0 {
		event := sim.DefineEvent[T](s, name, doc)
		return func(args T, _ float64) { event.Call(args) }
	}
	event := sim.DefineEvent[P](s, name, doc+" Only a game with `players` gets the id.")
	return func(args T, id float64) { event.Call(withID(args, id)) }
}

func defineEvents(s *sim.Sim) events {
	keyOf := func(k key, id float64) playerKey { return playerKey{k.Key, k.Scancode, id} }
	clickOf := func(c click, id float64) playerClick { return playerClick{c.X, c.Y, c.Button, id} }
	return events{
		resize: define(s, "@resize", "The view has changed size. It starts as 1280 by 720.",
			func(r resize, id float64) playerResize { return playerResize{r.Width, r.Height, id} }),
		key: map[input.Kind]caller[key]{
			input.Press:   define(s, "@keypressed", "A key went down. Holding it does not repeat this.", keyOf),
			input.Release: define(s, "@keyreleased", "A key came up.", keyOf),
		},
		click: map[input.Kind]caller[click]{
			input.Press:   define(s, "@mousepressed", "A mouse button went down, at a point of the view.", clickOf),
			input.Release: define(s, "@mousereleased", "A mouse button came up, at a point of the view.", clickOf),
		},
		text: define(s, "@textinput", "The player typed a character, in their own keyboard layout.",
			func(t text, id float64) playerText { return playerText{t.Text, id} }),
		move: define(s, "@mousemoved", "The pointer moved within the view.",
			func(m move, id float64) playerMove { return playerMove{m.X, m.Y, m.Dx, m.Dy, id} }),
		wheel: define(s, "@wheelmoved", "The mouse wheel turned; y is positive away from the player.",
			func(w wheel, id float64) playerWheel { return playerWheel{w.X, w.Y, id} }),
		join: sim.DefineEvent[player](s, "@playerJoin",
			"A player has come into a game with `players`. Those there at the start join just after @createWorld, in order. It does not run again at a load."),
		leave: sim.DefineEvent[player](s, "@playerLeave", "A player has left a game with `players`. Their entities stay until a mod deletes them."),
	}
}

func (e *events) call(state *input.State, id float64, fixedView bool) {
	now, before := state.Levels(), state.Before()
	if !fixedView && (now.Width != before.Width || now.Height != before.Height) {
		e.resize(resize{float64(now.Width), float64(now.Height)}, id)
	}
	if now.X != before.X || now.Y != before.Y {
		e.move(move{now.X, now.Y, now.X - before.X, now.Y - before.Y}, id)
	}
	for _, event := range state.Events() {
		switch button := input.MouseButton(event.Name); {
		case event.Kind == input.Text:
			e.text(text{event.Name}, id)
		case event.Kind == input.Wheel:
			e.wheel(wheel{event.X, event.Y}, id)
		case button != 0:
			e.click[event.Kind](click{now.X, now.Y, float64(button)}, id)
		case input.IsKey(event.Name):
			e.key[event.Kind](key{event.Name, event.Name}, id)
		}
	}
}
