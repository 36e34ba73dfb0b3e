package events

import (
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

var runLibrary = bind.Library{
	Title: "The run",
	Doc:   "What a game asks of the program around it. A request takes effect after the tick. `umg test` and a program that embeds umg do not act on them.",
	Funcs: []bind.Func{
		{Name: "umg.quit", Writes: true, Go: request(sim.Quit),
			Doc: "Ends the run as leaving it does: the game is autosaved, and `@quit` runs."},
		{Name: "umg.restart", Writes: true, Go: request(sim.Restart),
			Doc: "Runs `@quit`, then loads the mods afresh for a new game. Only `umg.progress` carries over. The new seed follows from the old one."},
		{Name: "umg.openMenu", Writes: true, Go: request(sim.OpenMenu),
			Doc: "Opens the game menu, as F10 does. With no window it does nothing."},
		{Name: "umg.setTimeScale", Params: "scale: number", Writes: true, Go: setTimeScale,
			Doc: "Plays the game at this share of its speed in a window, from 0.01 to 16. A tick is still a 60th of a second of world time, " +
				"so results do not change, and frames are drawn between ticks. It is saved, and has no effect while the game is paused."},
		{Name: "umg.getTimeScale", Returns: "number", Go: func(c bind.Call) int { return c.Return(vm.Number(c.TimeScale)) },
			Doc: "What `umg.setTimeScale` last set, or 1."},
	},
}

func request(r sim.Requests) func(bind.Call) int {
	return func(c bind.Call) int {
		c.Requests |= r
		return 0
	}
}

func setTimeScale(c bind.Call) int {
	if !c.SetTimeScale(c.Number(1)) {
		c.Fail("scale must be from %v to %v, not %s; to stop time, use umg.setPaused(true)", sim.MinTimeScale, sim.MaxTimeScale, bind.Describe(c.Arg(1)))
	}
	return 0
}
