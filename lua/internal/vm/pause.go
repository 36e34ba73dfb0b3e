package vm

// Pause lets a binding run whole ticks: the calls that fn makes count against
// neither the budget nor the timeout of the call that is running.
func (v *VM) Pause(fn func()) { v.machine.Pause(fn) }
