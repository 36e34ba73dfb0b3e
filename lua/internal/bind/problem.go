package bind

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/lua/internal/vm"
)

// An overdraft is a handler that ran out of budget over the many times that another
// mod called it. Which of the two is at fault is known when the outermost call ends.
type overdraft struct {
	callback *Callback
	problem  *sim.Problem
}

// failed returns what to report of a callback's error, if anything. A callback that
// exhausted its budget, or fails without end, is switched off.
func (cb *Callback) failed(err error) error {
	rt := cb.mod.rt
	problem := rt.Problem(cb.mod.Name, err)
	if problem.File == "" {
		problem.Origin = cb.Origin
	}
	switch kindOf(err) {
	case vm.Exhausted:
		cb.switchOff(problem)
	case vm.Overdrawn:
		if problem.Traceback != "" { // one that was merely skipped has none, and is innocent
			rt.overdrafts = append(rt.overdrafts, overdraft{cb, problem})
		}
		return nil
	default:
		if cb.countFailure() == maxFailures {
			problem.Message += fmt.Sprintf("; that makes %d errors in one tick", maxFailures)
			cb.switchOff(problem)
		}
	}
	return problem
}

// maxFailures is how often a callback may fail in one tick. No budget bounds those that the
// engine calls, such as delayed calls that each make two more.
const maxFailures = 50_000

func (cb *Callback) countFailure() int {
	if now := cb.mod.rt.Ticks; cb.failedIn != now || cb.mod.rt.Paused {
		cb.failures, cb.failedIn = 0, now
	}
	if !cb.mod.rt.Drawing { // which must not change what happens in ticks
		cb.failures++
	}
	return cb.failures
}

func (cb *Callback) switchOff(problem *sim.Problem) {
	cb.Cancel()
	problem.Message += "; the handler registered at " + cb.Origin.String() + " is switched off"
}

// settleOverdrafts follows each call into a mod, with its error. If the outermost call
// exhausted its own budget, it called the others without end, and only it is at fault.
func (rt *Runtime) settleOverdrafts(err error) {
	if rt.VM.InCall() {
		return
	}
	overdrafts := rt.overdrafts
	rt.overdrafts = nil
	if Exhausted(err) {
		return
	}
	for _, o := range overdrafts {
		o.callback.switchOff(o.problem)
		rt.Log.Error(o.problem)
	}
}

// Exhausted says whether err is that of a call that used up its own budget.
func Exhausted(err error) bool { return kindOf(err) == vm.Exhausted }

func kindOf(err error) vm.ErrorKind {
	if failure, ok := errors.AsType[*vm.Error](err); ok {
		return failure.Kind
	}
	return vm.Ordinary
}

// Problem converts an error from the machine, which arose in a call into mod.
func (rt *Runtime) Problem(mod string, err error) *sim.Problem {
	failure, ok := errors.AsType[*vm.Error](err)
	if !ok {
		return sim.AsProblem(mod, err)
	}
	problem := &sim.Problem{
		Origin:    ecs.Origin{Mod: cmp.Or(failure.Mod, mod), File: failure.File, Line: failure.Line},
		Message:   failure.Message,
		Traceback: failure.Traceback,
	}
	if rt.Returned != nil && strings.HasSuffix(problem.Message, rt.Returned.Error()) {
		problem.Cause = rt.Returned // Lua has carried only its text
	}
	rt.addCure(problem)
	return problem
}

// Report logs an error that has no Lua caller to be raised in.
func (rt *Runtime) Report(err error) { rt.Log.Error(sim.AsProblem(rt.RunningMod(), err)) }

// RunningMod returns the owner of the innermost handler, or else the engine's name.
func (rt *Runtime) RunningMod() string {
	if running := rt.Bus.Running(); running != nil {
		return running.Mod()
	}
	return sim.Engine
}
