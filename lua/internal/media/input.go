package media

import (
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

var inputLibrary = bind.Library{
	Title: "Input",
	Doc: "An action is a name for something that the player can do. Its controls are keys such as `\"space\"`, mouse buttons such as " +
		"`\"mouse1\"`, and a gamepad's buttons and axes, such as `\"pad:a\"` and `\"pad:leftx-\"`. Input changes only at the start of a tick.",
	Funcs: []bind.Func{
		{Name: "umg.input.define", Params: "action: string, ...: string", Writes: true, Declares: true,
			Doc: "Makes an action with these controls, or adds them to one that exists. Call it while loading.",
			Go: func(c bind.Call) int {
				c.Check(c.Stage.Input.Define(c.String(1), stringsArg(c, 2)...))
				return 0
			}},
		{Name: "umg.input.rebind", Params: "action: string, ...: string", Writes: true, Doc: "Replaces an action's controls. The change is saved with the game.",
			Go: func(c bind.Call) int {
				c.Check(actionArg(c, 1).Rebind(stringsArg(c, 2)...))
				return 0
			}},
		{Name: "umg.input.getControls", Params: "action: string", Returns: "string[]", Doc: "Lists an action's controls.", Go: getControls},
		{Name: "umg.input.isDown", Params: "action: string", Returns: "boolean", Doc: "Says whether an action is held. A tap between two ticks counts for one.",
			Go: func(c bind.Call) int { return c.Return(vm.Bool(actionArg(c, 1).Down())) }},
		{Name: "umg.input.wasPressed", Params: "action: string", Returns: "boolean", Doc: "Says whether an action began in this tick.",
			Go: func(c bind.Call) int { return c.Return(vm.Bool(actionArg(c, 1).Pressed())) }},
		{Name: "umg.input.wasReleased", Params: "action: string", Returns: "boolean", Doc: "Says whether an action ended in this tick.",
			Go: func(c bind.Call) int { return c.Return(vm.Bool(actionArg(c, 1).Released())) }},
		{Name: "umg.input.getValue", Params: "action: string", Returns: "number", Doc: "Returns how hard an action is held, from 0 to 1. Sticks and triggers give values between.",
			Go: func(c bind.Call) int { return c.ReturnNumbers(actionArg(c, 1).Strength()) }},
		{Name: "umg.input.getAxis", Params: "negative: string, positive: string", Returns: "number", Doc: "Returns one action's value less another's, from -1 to 1.",
			Go: func(c bind.Call) int { return c.ReturnNumbers(actionArg(c, 2).Strength() - actionArg(c, 1).Strength()) }},
		{Name: "umg.input.read", Params: "into: table", Writes: true, Doc: "Sets a field of a table for every action, to whether it is held.", Go: readActions},
		{Name: "umg.input.isKeyDown", Params: "control: string", Returns: "boolean", Doc: "Says whether a key or button is held, whatever it is bound to.",
			Go: func(c bind.Call) int {
				c.Check(input.CheckControl(c.String(1)))
				return c.Return(vm.Bool(c.Stage.Input.Down(c.String(1))))
			}},
		{Name: "umg.input.getMousePosition", Returns: "number, number", Doc: "Returns the pointer's place in the view.",
			Go: func(c bind.Call) int { return c.ReturnNumbers(c.Stage.Input.Levels().X, c.Stage.Input.Levels().Y) }},
		{Name: "umg.input.getMouseWorldPosition", Returns: "number, number", Doc: "Returns the point of the world that is under the pointer.",
			Go: func(c bind.Call) int { return c.ReturnNumbers(c.Stage.PointerInWorld()) }},
		{Name: "umg.input.isAutopilot", Returns: "boolean", Doc: "Says whether nobody is playing, as in a headless run, so that the game should play itself.",
			Go: func(c bind.Call) int { return c.Return(vm.Bool(c.Stage.Input.Levels().Autopilot)) }},
		{Name: "umg.input.hold", Params: "action: string, value: number|boolean?", Writes: true, Go: holdAction,
			Doc: "Holds an action from the next tick on, as an autopilot or a test would. The value is from 0 to 1, and true by default; false or 0 lets go."},
		rumbleFunc,
	},
}

func actionArg(c bind.Call, i int) *input.Action {
	action, err := c.Stage.Input.Action(c.String(i))
	c.Check(err)
	return action
}

func stringsArg(c bind.Call, first int) (words []string) {
	for i := first; i <= len(c.Args); i++ {
		words = append(words, c.String(i))
	}
	return words
}

func getControls(c bind.Call) int {
	var controls []vm.Value
	for _, control := range actionArg(c, 1).Controls() {
		controls = append(controls, vm.String(control))
	}
	return c.Return(c.NewList(controls...).Value())
}

func readActions(c bind.Call) int {
	table := c.Arg(1).Table()
	if table == nil {
		c.Fail("into must be a plain table, not %s", bind.Describe(c.Arg(1)))
	}
	for _, action := range c.Stage.Input.Actions() {
		table.SetString(action.Name(), vm.Bool(action.Down()))
	}
	return 0
}

func holdAction(c bind.Call) int {
	strength := bind.NumberOr(c.Arg(2), 1)
	if c.Arg(2).Equals(vm.False) {
		strength = 0
	}
	actionArg(c, 1).Hold(strength)
	return 0
}
