package bind

import (
	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/vm"
)

// Callback is a mod's function that the bus runs: a handler, an answer, a group
// callback or a projection's value function.
type Callback struct {
	Handler *bus.Handler
	Origin  ecs.Origin
	Fn      *vm.Function
	// OnCancel, if set, is called once, when the callback is switched off.
	OnCancel func()
	// Muted has Run do nothing, while a game is being loaded.
	Muted bool

	mod       *Mod
	result    vm.Value
	cancelled bool
	// failures counts its errors in the tick whose number is failedIn.
	failures int
	failedIn int64
}

// Handle is the Go side of what umg.on returns.
type Handle struct {
	// Callback is nil in a loaded handle whose handler had ended.
	Callback *Callback
	// Dismissed says that a mod cancelled it, as against a limit.
	Dismissed bool
}

// Cancel is handle:cancel.
func (h *Handle) Cancel() {
	h.Dismissed = true
	if h.Callback != nil {
		h.Callback.Cancel()
	}
}

// Ended says whether the callback will never run again.
func (h *Handle) Ended() bool { return h.Callback == nil || h.Callback.cancelled }

// Class implements [Object].
func (*Handle) Class() *Class { return HandleClass }

// HandleClass is the class of handles.
var HandleClass = &Class{
	Name: "umg.Handle", Noun: "a handle", Doc: "A registered handler, answer or group callback.",
	Methods: []Func{{Name: "cancel", Writes: true, Doc: "Stops it for good, even in the middle of a dispatch.", Go: func(c Call) int {
		Self[*Handle](c).Cancel()
		return 0
	}}},
}

// NewCallback wraps a function that belongs to no topic, for the calling mod.
func (c Call) NewCallback(fn *vm.Function) *Callback {
	c.Bill(KeepCost)
	callback, err := c.Runtime.NewCallback(fn, c.Origin())
	c.Check(err)
	return callback
}

// NewCallback wraps a function that belongs to no topic.
func (rt *Runtime) NewCallback(fn *vm.Function, origin ecs.Origin) (*Callback, error) {
	cb := &Callback{Origin: origin, Fn: fn, mod: rt.Mod(origin.Mod)}
	handler, err := cb.mod.Bus.Callback(bus.Options{Name: origin.String()}, func(any) (bus.Reply, error) {
		results, err := cb.call(rt.arguments)
		cb.result = first(results)
		return nil, err
	})
	if err != nil {
		return nil, err
	}
	cb.Handler, handler.Script = handler, cb
	rt.callbacks[cb] = true
	return cb, nil
}

// Listen makes fn the calling mod's handler of an event, or its answer to a question.
func (c Call) Listen(t *bus.Topic, fn *vm.Function, options bus.Options) *Callback {
	cb := &Callback{Origin: c.Origin(), Fn: fn, mod: c.Mod}
	options.Name = cb.Origin.String()
	handler, err := c.Mod.Bus.Listen(t, options, cb.handle)
	c.Check(err)
	cb.Handler, handler.Script = handler, cb
	return cb
}

// Where lets errors that have no line of their own be blamed on the callback's.
func (cb *Callback) Where() ecs.Origin { return cb.Origin }

// Cancel switches the callback off for good.
func (cb *Callback) Cancel() {
	cb.cancelled = true
	cb.Handler.Cancel()
	delete(cb.mod.rt.callbacks, cb)
	if tell := cb.OnCancel; tell != nil {
		cb.OnCancel = nil
		tell()
	}
}

// Run calls the function and returns its first result. Its errors are logged,
// and give nil.
func (cb *Callback) Run(args ...vm.Value) vm.Value {
	if cb.Muted {
		return vm.Nil
	}
	rt := cb.mod.rt
	rt.arguments = append(rt.arguments[:0], args...)
	_, finished := cb.Handler.Run(nil)
	if !finished {
		return vm.Nil
	}
	return cb.result
}

// handle is the bus.Func of a Lua handler or answer.
func (cb *Callback) handle(payload any) (bus.Reply, error) {
	rt, t := cb.mod.rt, cb.Handler.Topic()
	var args []vm.Value
	fromLua, ok := payload.(*Arguments)
	if ok {
		args = fromLua.Values
	} else if info := rt.Info(t); info.unfit != nil {
		return nil, info.unfit
	} else {
		rt.arguments = info.goPayload.Push(payload, rt.arguments[:0])
		args = rt.arguments
	}
	results, err := cb.call(args)
	if err != nil || t.Reducer() == nil {
		return nil, err
	}
	results, err = cb.answer(t, results)
	if err == nil && fromLua != nil && fromLua.tally.reducer != nil {
		fromLua.tally.add(results)
		return nil, nil
	}
	return ToReply(results), err
}

// call is where every handler enters Lua.
func (cb *Callback) call(args []vm.Value) (results []vm.Value, err error) {
	rt := cb.mod.rt
	if rt.VM.Fatal() != nil {
		return nil, nil // the run is ending, and has said why
	}
	rt.billed = rt.World.Effort() // what went before is not this call's doing
	if rt.Stage != nil && rt.Stage.Canvas != nil {
		results, err = cb.draw(args)
	} else {
		results, err = cb.mod.Call(cb.Fn, args)
	}
	if err != nil {
		return nil, cb.failed(err)
	}
	return results, nil
}

// draw keeps one handler's colour, or its failure between push and pop, from spoiling another.
func (cb *Callback) draw(args []vm.Value) ([]vm.Value, error) {
	canvas := cb.mod.rt.Stage.Canvas
	defer canvas.Restore(canvas.Isolate())
	return cb.mod.Call(cb.Fn, args)
}

// Call runs a function on the mod's budget. The results are good until the next call.
func (m *Mod) Call(fn *vm.Function, args []vm.Value) (_ []vm.Value, err error) {
	rt := m.rt
	rt.results, err = rt.VM.Call(m.Sandbox.Mod, fn.Value(), args, rt.results[:0])
	if len(rt.overdrafts) > 0 {
		rt.settleOverdrafts(err)
	}
	return rt.results, err
}

func first(values []vm.Value) vm.Value {
	if len(values) == 0 {
		return vm.Nil
	}
	return values[0]
}
