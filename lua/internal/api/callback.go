package api

import (
	"errors"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/lua/internal/vm"
)

// Callback is a mod's function that the bus runs: a handler, an answer, a group
// callback or a projection's value function.
type Callback struct {
	Handler *bus.Handler
	Origin  ecs.Origin
	Fn      *lua.LFunction

	mod       *Mod
	result    lua.LValue
	cancelled func() // if set, is called once
}

// NewCallback wraps a function that belongs to no topic, for the calling mod.
func (c Call) NewCallback(fn *lua.LFunction) *Callback {
	c.Bill(keepCost)
	callback, err := c.Runtime.NewCallback(fn, c.Origin())
	c.Check(err)
	return callback
}

// NewCallback wraps a function that belongs to no topic.
func (rt *Runtime) NewCallback(fn *lua.LFunction, origin ecs.Origin) (*Callback, error) {
	cb := &Callback{Origin: origin, Fn: fn, mod: rt.Mod(origin.Mod)}
	handler, err := cb.mod.Bus.Callback(bus.Options{Name: origin.String()}, func(payload any) (bus.Reply, error) {
		results := rt.borrow()
		defer results.release()
		err := cb.call(payload.(*Arguments).Values, results)
		if cb.result = lua.LNil; len(results.Values) > 0 {
			cb.result = results.Values[0]
		}
		return nil, err
	})
	if err != nil {
		return nil, err
	}
	cb.Handler, handler.Script = handler, cb
	rt.callbacks[cb] = true
	return cb, nil
}

// Where lets errors that have no line of their own be blamed on the callback's.
func (cb *Callback) Where() ecs.Origin { return cb.Origin }

// Cancel switches the callback off for good.
func (cb *Callback) Cancel() {
	cb.Handler.Cancel()
	delete(cb.mod.rt.callbacks, cb)
	if tell := cb.cancelled; tell != nil {
		cb.cancelled = nil
		tell()
	}
}

// Run calls the function and returns its first result. Its errors are logged,
// and give nil.
func (cb *Callback) Run(args ...lua.LValue) lua.LValue {
	a := cb.mod.rt.borrow()
	defer a.release()
	a.Values = append(a.Values, args...)
	if _, ok := cb.Handler.Run(a); !ok {
		return lua.LNil
	}
	return cb.result
}

// call is where every handler enters Lua. One that exhausts its budget is switched off.
func (cb *Callback) call(args []lua.LValue, results *Arguments) (err error) {
	rt := cb.mod.rt
	if rt.VM.Fatal() != nil {
		return nil // the run is ending, and has said why
	}
	if rt.Drawing { // so that one handler's colour, or failure between push and pop, spoils no other
		defer rt.Stage.Canvas.Restore(rt.Stage.Canvas.Isolate())
	}
	rt.billed = rt.World.Effort() // what went before is not this call's doing
	results.Values, err = rt.VM.Call(cb.mod.Sandbox, cb.Fn, args, results.Values)
	if err == nil {
		return nil
	}
	problem := rt.Problem(cb.mod.Name, err)
	if problem.File == "" {
		problem.Origin = cb.Origin
	}
	if exhausted(err) {
		cb.Cancel()
		problem.Message += "; the handler registered at " + cb.Origin.String() + " is switched off"
	}
	return problem
}

func exhausted(err error) bool {
	var failure *vm.Error
	return errors.As(err, &failure) && failure.Kind == vm.Exhausted
}

// Problem converts an error from the VM, which arose in a call into mod.
func (rt *Runtime) Problem(mod string, err error) *sim.Problem {
	var failure *vm.Error
	if !errors.As(err, &failure) {
		return sim.AsProblem(mod, err)
	}
	problem := &sim.Problem{
		Origin:  ecs.Origin{Mod: mod, File: failure.File, Line: failure.Line},
		Message: failure.Message, Traceback: failure.Traceback,
	}
	if failure.Mod != "" {
		problem.Mod = failure.Mod
	}
	rt.addCure(problem)
	return problem
}

// Report logs an error that has no Lua caller to be raised in.
func (rt *Runtime) Report(err error) { rt.Log.Error(sim.AsProblem(rt.runningMod(), err)) }

func (rt *Runtime) runningMod() string {
	if running := rt.Bus.Running(); running != nil {
		return running.Mod()
	}
	return sim.Engine
}
