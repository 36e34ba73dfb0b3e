package media

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umg/umg/internal/game/stage"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

const inputPrefix = "umg.input."

// ownFuncs are what a player has besides the functions of umg.input.
var ownFuncs = []bind.Func{
	{Name: "getViewSize", Returns: "number, number", Doc: "Returns the width and height of the view that the player's pointer is in.",
		Go: func(c bind.Call) int { return c.ReturnNumbers(c.Stage.TickSize()) }},
	{Name: "getCamera", Returns: "number, number, number, number", Doc: "Returns the x, y, zoom and rot of the player's camera.", Go: getCamera},
	{Name: "setCamera", Params: "x: number, y: number, zoom: number?, rot: number?", Writes: true,
		Doc: "As `umg.graphics.setCamera`, for this player's screen alone.",
		Go: func(c bind.Call) int {
			c.Stage.SetOwnCamera(cameraArgs(c))
			return 0
		}},
	{Name: "isRemote", Returns: "boolean", Doc: "Says whether the player has joined over the network, and so has a screen and a camera of their own. All machines agree on it.",
		Go: func(c bind.Call) int { return c.Return(vm.Bool(c.Stage.Remote)) }},
}

func playerLibrary(rt *bind.Runtime) bind.Library {
	funcs := slices.Concat(inputLibrary.Funcs, ownFuncs)
	return bind.Library{
		Title: "Players",
		Doc: "Players are numbered from 1. A game whose manifest has no `players` has only player 1. " +
			"`umg.input` and the camera of `umg.graphics` are player 1's in a tick, and the local player's while drawing.",
		Classes:   []*bind.Class{playerClass(funcs)},
		Installed: givePlayers(rt, funcs),
		Funcs: []bind.Func{
			{Name: "umg.player", Params: "id: integer", Returns: "umg.Player", Doc: "Returns a player's input and camera. One who is not in the game holds nothing.",
				Go: func(c bind.Call) int { return c.Return(c.Mod.Players.GetInt(c.Player(1).Number)) }},
			{Name: "umg.getPlayers", Returns: "integer[]", Doc: "Lists the players who are in the game, in order.", Go: bind.GetPlayers},
			{Name: "umg.getMaxPlayers", Returns: "integer?", Doc: "Returns the game's `players`, or nil if no manifest has it.",
				Go: func(c bind.Call) int {
					if c.MaxPlayers == 0 {
						return c.Return(vm.Nil)
					}
					return c.Return(vm.Int(c.MaxPlayers))
				}},
			{Name: "umg.getLocalPlayer", Returns: "integer", Doc: "Returns the first player at this machine. It works only while drawing, since it differs between machines.",
				Go: onlyWhileDrawing(func(c bind.Call) vm.Value { return vm.Int(c.Stage.Local().Number) })},
			{Name: "umg.isLocalPlayer", Params: "id: integer", Returns: "boolean", Doc: "Says whether a player is at this machine. It works only while drawing.",
				Go: onlyWhileDrawing(func(c bind.Call) vm.Value { return vm.Bool(c.Stage.IsLocal(c.Player(1))) })},
		},
	}
}

func playerClass(funcs []bind.Func) *bind.Class {
	class := &bind.Class{Name: "umg.Player", Noun: "a player", Plain: true, Doc: "One player's input and camera. Call its functions with a dot."}
	for _, f := range funcs {
		field := bind.Field{Name: strings.TrimPrefix(f.Name, inputPrefix), Type: "fun(" + f.Params + ")", Doc: f.Doc}
		if f.Returns != "" {
			field.Type = "(" + field.Type + ": " + f.Returns + ")"
		}
		if field.Name != f.Name {
			field.Doc = "As `" + f.Name + "`."
		}
		class.Fields = append(class.Fields, field)
	}
	return class
}

// givePlayers makes each mod its own tables, so that none can change another's.
func givePlayers(rt *bind.Runtime, funcs []bind.Func) func(*bind.Mod) {
	return func(m *bind.Mod) {
		own := m.Sandbox.Globals.GetString("umg").Table().GetString("input").Table()
		for _, p := range rt.Stage.Players {
			table := rt.VM.NewTable(0, len(funcs))
			for _, f := range funcs {
				name := strings.TrimPrefix(f.Name, inputPrefix)
				fn := own.GetString(name) // what is declared is declared for everyone
				if !f.Declares {
					f.Name, f.Go = fmt.Sprintf("umg.player(%d).%s", p.Number, name), as(p, f.Go)
					fn = rt.NewFunction(m, f)
				}
				table.Set(rt.VM.Intern(name), fn)
			}
			m.Players.Append(table.Value())
		}
	}
}

func as(p *stage.Player, body func(bind.Call) int) func(bind.Call) int {
	return func(c bind.Call) int {
		defer c.Stage.As(c.Stage.As(p))
		return body(c)
	}
}

func onlyWhileDrawing(answer func(bind.Call) vm.Value) func(bind.Call) int {
	return func(c bind.Call) int {
		if !c.Drawing {
			c.Fail("it differs between machines, so it works only while drawing; in a tick, go through umg.getPlayers()")
		}
		return c.Return(answer(c))
	}
}
