package api

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/lua/internal/vm"
)

// What the bindings bill, in instructions, so that an endless loop of them runs
// out of budget, which stops one handler, before it runs out of time, which
// ends the game.
const (
	CallCost     = 8
	dispatchCost = 20
	entityCost   = 60
	keepCost     = 200 // of a handler or a delayed call
	failureCost  = 1000
	hintCost     = 250 // of each name that a misspelt one is compared with
	copyCost     = 10  // of one field of a table
)

// Bill charges cost, and the world's work since the last bill. It may not
// return, so it goes before a change and never inside the world's own code.
func (rt *Runtime) Bill(cost int) {
	effort := rt.World.Effort()
	cost, rt.billed = cost+effort-rt.billed, effort
	rt.VM.Charge(cost)
}

// owe adds to the next bill, where it is not safe to charge.
func (rt *Runtime) owe(cost int) { rt.billed -= cost }

// raisef raises an error at the mod's line, and bills it.
func raisef(L *lua.LState, format string, args ...any) {
	vm.ChargeTo(L, failureCost)
	vm.Raise(L, format, args...)
}
