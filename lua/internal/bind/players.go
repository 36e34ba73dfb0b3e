package bind

import (
	"github.com/umg/umg/internal/basics/number"
	"github.com/umg/umg/internal/game/stage"
	"github.com/umg/umg/lua/internal/vm"
)

// Player returns the player that argument i names.
func (c Call) Player(i int) *stage.Player {
	for _, p := range c.Stage.Players {
		if float64(p.Number) == c.Number(i) {
			return p
		}
	}
	c.Fail("there is no player %s, as the game is for %d; players count from 1, and \"players\" in the manifest says how many there can be",
		number.Format(c.Number(i)), len(c.Stage.Players))
	return nil
}

// GetPlayers returns to Lua the numbers of the players who are in the game.
func GetPlayers(c Call) int {
	list := c.VM.NewTable(len(c.Stage.Players), 0)
	for _, p := range c.Stage.Players {
		if p.Present {
			list.Append(vm.Int(p.Number))
		}
	}
	return c.Return(list.Value())
}
