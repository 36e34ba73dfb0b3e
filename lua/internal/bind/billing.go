package bind

// What the bindings bill, in instructions, so that an endless loop of them runs
// out of budget, which stops one handler, before it runs out of time, which
// ends the game.
const (
	CallCost     = 8
	dispatchCost = 20
	KeepCost     = 200 // of a handler or a delayed call
	failureCost  = 1000
	hintCost     = 250 // of each name that a misspelt one is compared with
)

// Bill charges cost, and the world's work since the last bill. It may not
// return, so it goes before a change and never inside the world's own code.
func (rt *Runtime) Bill(cost int) {
	effort := rt.World.Effort()
	cost += effort - rt.billed
	rt.billed = effort
	rt.VM.Charge(cost)
}

// Owe adds to the next bill, where it is not safe to charge.
func (rt *Runtime) Owe(cost int) { rt.billed -= cost }
