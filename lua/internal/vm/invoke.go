package vm

import (
	"fmt"

	"github.com/umg/umg/internal/basics/crash"
)

// MaxNesting bounds the calls from Go, and the coroutines, that are inside one another.
const MaxNesting = 200

const tooDeep = "stack overflow: too many nested events, callbacks or coroutines"

// An entry is where Go has called into Lua. The frames above it are run, and their
// errors are caught, by that call.
type entry struct {
	thread *Thread
	depth  int
}

// thrown is what a Lua error panics with. A broken limit panics with its *Error.
type thrown struct{ value Value }

// Throw raises value as a Lua error.
func Throw(value Value) { panic(&thrown{value}) }

// Raise raises an error at the innermost line of Lua.
func (m *Machine) Raise(format string, args ...any) {
	Throw(String(m.position() + fmt.Sprintf(format, args...)))
}

// Invoke calls fn from Go, unprotected. The results are on the stack, and good until
// the next call or push. fn cannot yield unless the caller is [Call.Suspendable].
func (m *Machine) Invoke(fn Value, args ...Value) []Value {
	results, failure := m.invoke(fn, args)
	if failure != nil {
		panic(failure)
	}
	return results
}

// Apply is Invoke for the first result.
func (m *Machine) Apply(fn Value, args ...Value) Value {
	if results := m.Invoke(fn, args...); len(results) > 0 {
		return results[0]
	}
	return Nil
}

const invokeCost = 6

// invoke runs fn to its end. After a failure the frames are left as they were, for a
// traceback; whoever catches it drops them.
func (m *Machine) invoke(fn Value, args []Value) (results []Value, failure any) {
	if s := m.sampler; s != nil {
		defer s.enter(s.enter(interpreting))
	}
	th, outer := m.thread, m.entry
	top, nesting := th.top, m.nesting
	failure = m.attempt(fn, args, true)
	for failure != nil {
		if failure = m.catch(failure); failure != nil {
			break
		}
		failure = m.attempt(fn, nil, false)
	}
	if failure == nil {
		results = th.stack[th.frame().base:th.top]
		th.depth--
		th.top = top
	}
	m.entry, m.nesting = outer, nesting
	return results, failure
}

// attempt runs until the entry's frame is reached or something is raised.
func (m *Machine) attempt(fn Value, args []Value, start bool) (failure any) {
	returned := false
	defer func() {
		if !returned {
			failure = located(recover())
		}
	}()
	if start {
		m.start(fn, args)
	}
	for m.step(m.run()) {
	}
	returned = true
	return nil
}

func (m *Machine) start(fn Value, args []Value) {
	th := m.thread
	m.entry = entry{th, th.depth + 1}
	m.nesting++
	if m.nesting > MaxNesting {
		m.Raise(tooDeep)
	}
	m.fuel -= invokeCost
	base := m.pushStub(th, exitStub, 1+len(args))
	th.stack[base] = fn
	for k := range args {
		th.stack[base+1+k] = args[k]
	}
	th.top = base
	m.call(base, len(args), base, All)
}

// catch hands a failure to a pcall or a resume above the entry, and returns nil, or
// else returns the failure that travels on.
func (m *Machine) catch(failure any) (uncaught any) {
	defer func() {
		if raised := recover(); raised != nil { // by a limit, in a handler
			uncaught = raised
		}
	}()
	switch failure.(type) {
	case *Error, stopped:
		return failure
	}
	value, caught := m.unwind(m.errorValue(failure))
	if caught {
		return nil
	}
	return &thrown{value}
}

// located gives a Go panic its place, while its stack is there. The machine's own pass unchanged.
func located(failure any) any {
	switch failure.(type) {
	case nil, *thrown, *Error, stopped:
		return failure
	}
	return crash.Recovered(failure)
}

// errorValue turns what was panicked with into a Lua value.
func (m *Machine) errorValue(failure any) Value {
	if t, ok := failure.(*thrown); ok {
		return t.value
	}
	if crashed, ok := failure.(*crash.Error); ok {
		failure = crashed.Located()
	}
	return String(fmt.Sprintf("%sinternal error: %v", m.position(), failure))
}

// Fail is Throw for a Native to return, and much quicker if the error is caught.
func (c Call) Fail(value Value) int {
	value, caught := c.unwind(value)
	if !caught {
		Throw(value)
	}
	return pending
}

const unwindCost = 100

// unwind looks outwards for what catches an error, and ends the coroutines on the way.
// A wrapped one adds its caller's place to the message.
func (m *Machine) unwind(value Value) (_ Value, caught bool) {
	m.fuel -= unwindCost
	for {
		th, floor := m.thread, 0
		if th == m.entry.thread {
			floor = m.entry.depth
		}
		for depth := th.depth; depth > floor; depth-- {
			if pc := th.frames[depth].pc; pc == &protectedStub[0] {
				m.failProtected(th, depth, value)
				return value, true
			}
		}
		if th == m.entry.thread {
			return value, false
		}
		m.leave(th, Dead)
		if !th.wrapped {
			m.returned(m.thread, m.Return(False, value))
			return value, true
		}
		if value.IsString() && value.textLength() < MaxString {
			value = String(m.Place(1) + value.text())
		}
	}
}

// Protect ends a Native as pcall does: it calls argument 1 with those from first on.
// An error goes through handler, unless that is Nil.
func (c Call) Protect(first int, handler Value) int {
	// The frame keeps the handler in its first register, and the call lies above that.
	th, fn, args := c.thread, c.Arg(1), c.From(first)
	f := th.frame()
	base := int(f.base)
	c.reserve(th, base+2+len(args))
	for k := len(args) - 1; k >= 0 && first == 2; k-- {
		th.stack[base+2+k].set(&args[k])
	}
	th.stack[base] = handler
	th.stack[base+1] = fn
	th.top = base + 1
	f.pc = &protectedStub[0]
	c.chargeValues(len(args))
	c.call(base+1, len(args), base+1, All)
	return pending
}

// finishProtected returns from a pcall whose function has returned.
func (th *Thread) finishProtected() {
	base := int(th.frame().base)
	th.stack[base] = True
	th.finish(base, th.top-base)
}

// failProtected returns from the pcall at a depth. Its handler runs first, so that a
// traceback made there shows the frames that failed.
func (m *Machine) failProtected(th *Thread, depth int, value Value) {
	base := int(th.frames[depth].base)
	if handler := th.stack[base]; !handler.IsNil() {
		var ok bool
		if value, ok = m.tryHandler(handler, value); !ok {
			value = String("error in error handling")
		}
	}
	th.depth = depth
	th.stack[base] = False
	th.stack[base+1] = value
	th.finish(base, 2)
}

// tryHandler calls a function that deals with an error, and drops any error of its own.
func (m *Machine) tryHandler(handler, value Value) (result Value, ok bool) {
	th := m.thread
	depth := th.depth
	m.handling++
	th.barriers++
	results, failure := m.invoke(handler, []Value{value})
	th.barriers--
	m.handling--
	if _, ordinary := failure.(*thrown); failure != nil && !ordinary {
		panic(failure)
	}
	result = Nil
	if len(results) > 0 {
		result = results[0]
	}
	th.depth = depth
	if m.handling == 0 { // the extra room must not make the next overflow come later
		th.frames = th.frames[:min(len(th.frames), maxFrames)]
		th.stack = th.stack[:min(len(th.stack), maxSlots)]
	}
	return result, failure == nil
}
