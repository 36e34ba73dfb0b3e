package machine

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// Instructions billed for starting a coroutine and for each switch to one.
const startCost, switchCost = 500, 60

// A Coroutine is a Lua thread value. It runs on a goroutine that is driven over
// channels: iter.Pull would be quicker, but is fatal when its callers differ in
// being locked to an OS thread, as they do in a program with a window.
type Coroutine struct {
	Status string // as coroutine.status gives it

	mod       *Mod
	fn        lua.LValue
	base, top *thread // its own thread, and the one that yielded
	nesting   int     // protected calls open inside it while it is suspended
	values    []lua.LValue
	failure   any
	wake      chan bool // false orders it to stop
	paused    chan struct{}
}

// stopped unwinds the goroutine of a coroutine that will never be resumed.
type stopped struct{}

func (*Coroutine) String() string { return "thread" }

// Type makes a Coroutine a Lua value.
func (*Coroutine) Type() lua.LValueType { return lua.LTThread }

// NewCoroutine is coroutine.create.
func NewCoroutine(mod *Mod, fn lua.LValue) *Coroutine {
	return &Coroutine{Status: "suspended", mod: mod, fn: fn}
}

// Running returns the coroutine that may yield now, or nil.
func (m *Machine) Running() *Coroutine { return m.coroutine }

// Resume runs co with L's values from index first on. It pushes what co yields
// or returns and counts it, or else returns the error value.
func (m *Machine) Resume(L *lua.LState, co *Coroutine, first int) (results int, failure lua.LValue) {
	switch {
	case co.Status == "dead":
		return 0, lua.LString("cannot resume dead coroutine")
	case co.Status != "suspended":
		return 0, lua.LString("cannot resume running coroutine")
	case m.nesting+co.nesting >= MaxNesting:
		return 0, lua.LString(tooDeep)
	}
	m.Charge(switchCost)
	if co.wake == nil {
		m.start(co)
	}
	co.values = appendStack(co.values, L, first)
	if failure := m.switchTo(co); failure != nil {
		return 0, failure
	}
	return co.unload(L), nil
}

func (m *Machine) switchTo(co *Coroutine) (failure lua.LValue) {
	resumer, outer, nesting := m.thread, m.coroutine, m.nesting
	if outer != nil {
		outer.Status, outer.top = "normal", resumer
	}
	co.Status, co.base.parent = "running", resumer
	m.coroutine, m.thread, m.L = co, co.top, co.top.L
	m.nesting += co.nesting + 1
	defer func() {
		co.top, co.nesting, co.base.parent = m.thread, m.nesting-nesting-1, nil
		m.coroutine, m.thread, m.L, m.nesting = outer, resumer, resumer.L, nesting
		if outer != nil {
			outer.Status = "running"
		}
		if co.Status == "dead" && co.failure == nil {
			m.release(co.base)
			co.base, co.top = nil, nil
		}
	}()
	co.wake <- true
	<-co.paused
	if co.failure != nil {
		return m.errorValue(co.failure)
	}
	return nil
}

func (co *Coroutine) unload(L *lua.LState) (count int) {
	values := co.values
	co.values = values[:0]
	for _, v := range values {
		L.Push(v)
	}
	clear(values)
	return len(values)
}

func (m *Machine) start(co *Coroutine) {
	m.Charge(startCost)
	if co.mod.coroutines >= MaxCoroutines {
		m.stopAbandoned()
	}
	if co.mod.coroutines >= MaxCoroutines {
		m.Raise("too many coroutines: a mod may have %d unfinished; let some end", MaxCoroutines)
	}
	if len(m.started) == cap(m.started) {
		m.stopCoroutines(func(*Coroutine) bool { return false })
		m.started = slices.Grow(m.started, len(m.started)+16)
	}
	co.mod.coroutines++
	m.started = append(m.started, co)
	co.base = m.acquire(smallStack)
	co.top = co.base
	co.wake, co.paused = make(chan bool), make(chan struct{})
	go co.main()
}

func (co *Coroutine) main() {
	<-co.wake
	args := co.values
	co.values = nil
	if co.failure = co.base.run(co.fn, args...); co.failure == nil {
		co.values = appendStack(co.values, co.base.L, firstSlot)
	}
	co.Status, co.fn = "dead", nil
	co.mod.coroutines--
	co.paused <- struct{}{}
}

// Yield is coroutine.yield, with L's values.
func (m *Machine) Yield(L *lua.LState) int {
	co := m.coroutine
	if co == nil {
		m.Raise("attempt to yield from outside a coroutine, or across an event or other engine call")
	}
	co.values = appendStack(co.values, L, 1)
	co.Status = "suspended"
	co.paused <- struct{}{}
	if !<-co.wake {
		panic(stopped{})
	}
	return co.unload(L)
}

// stopAbandoned ends the suspended coroutines that no Lua value leads to. Go's
// collector cannot, as a goroutine is always alive.
func (m *Machine) stopAbandoned() {
	c := m.takeCensus()
	m.stopCoroutines(func(co *Coroutine) bool { return c.first(co) })
	m.Charge(c.cost())
}

// stopCoroutines ends the chosen suspended coroutines, and forgets dead ones.
func (m *Machine) stopCoroutines(chosen func(*Coroutine) bool) {
	current, nesting := m.thread, m.nesting
	m.started = slices.DeleteFunc(m.started, func(co *Coroutine) bool {
		if co.Status == "suspended" && chosen(co) {
			co.wake <- false
			<-co.paused
			co.base, co.top = nil, nil
		}
		return co.Status == "dead"
	})
	m.thread, m.L, m.nesting = current, current.L, nesting
}
