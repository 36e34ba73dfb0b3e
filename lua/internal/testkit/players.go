package testkit

import (
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/lua/internal/bind"
)

var playerMethods = []bind.Func{
	{Name: "playAs", Params: "id: integer", Doc: "Makes the input that the test gives from now on that of a player. It starts as player 1's.",
		Go: method(func(t *test, c bind.Call) int {
			t.player = c.Player(2).Number
			return 0
		})},
	{Name: "join", Params: "id: integer, remote: boolean?", Doc: "Brings a player in, in the next tick. A remote one has a camera of their own, as over the network.",
		Go: method(func(t *test, c bind.Call) int {
			t.send(c, input.JoinEvent(input.Seat{Number: c.Player(2).Number, Remote: c.Arg(3).Truthy()}))
			return 0
		})},
	{Name: "leave", Params: "id: integer", Doc: "Takes a player out, in the next tick.",
		Go: method(func(t *test, c bind.Call) int {
			t.send(c, input.Event{Kind: input.Leave, Player: c.Player(2).Number})
			return 0
		})},
}
