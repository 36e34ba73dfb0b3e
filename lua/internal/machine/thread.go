package machine

import lua "github.com/yuin/gopher-lua"

// A thread is the stack of one protected call or coroutine.
type thread struct {
	L      *lua.LState
	parent *thread
	size   stackSize
}

// Only the outer calls get a large stack, which bounds the Go stack that
// recursion through metamethods and pcall together can use.
type stackSize int

const (
	largeStack stackSize = iota
	smallStack

	largeStacks = 4    // levels of nesting that get one
	maxIdle     = 256  // threads kept for reuse, of each size
	threadCost  = 1000 // instructions billed for a thread that cannot be reused
	tooDeep     = "stack overflow: too many nested pcalls, events or coroutines"
)

var stackFrames = [...]int{largeStack: 16_000, smallStack: 2_500}

// floor fills the first slot of every thread, so that a walk down the stack
// knows where to stop.
var floor lua.LValue = &lua.LUserData{Metatable: lua.LNil}

const firstSlot = 2

func threadOptions(size stackSize) lua.Options {
	return lua.Options{
		SkipOpenLibs:        true,
		MinimizeStackMemory: true,
		CallStackSize:       stackFrames[size],
		RegistrySize:        128,
		RegistryGrowStep:    stackFrames[size] / 4,
		RegistryMaxSize:     stackFrames[size] * 20,
	}
}

func (m *Machine) adopt(L *lua.LState, size stackSize) *thread {
	L.G, L.Env, L.Panic = m.L.G, m.L.Env, throwStock
	L.Push(floor)
	return &thread{L: L, size: size}
}

func (m *Machine) acquire(size stackSize) *thread {
	idle := m.idle[size]
	if len(idle) == 0 {
		return m.adopt(lua.NewState(threadOptions(size)), size)
	}
	t := idle[len(idle)-1]
	idle[len(idle)-1] = nil
	m.idle[size] = idle[:len(idle)-1]
	return t
}

// release keeps a thread whose call returned. One that failed must be dropped.
func (m *Machine) release(t *thread) {
	if len(m.idle[t.size]) < maxIdle {
		t.L.SetTop(firstSlot - 1)
		m.idle[t.size] = append(m.idle[t.size], t)
	}
}

// enter makes an empty thread current.
func (m *Machine) enter() *thread {
	size := largeStack
	if m.nesting >= largeStacks || m.coroutine != nil {
		size = smallStack
	}
	t := m.acquire(size)
	t.parent = m.thread
	m.thread, m.L = t, t.L
	m.nesting++
	return t
}

func (m *Machine) leave(t *thread) {
	m.thread, m.L = t.parent, t.parent.L
	m.nesting--
}

// run calls fn, and returns what it panicked with.
func (t *thread) run(fn lua.LValue, args ...lua.LValue) (failure any) {
	returned := false
	defer func() {
		if !returned {
			failure = recover()
		}
	}()
	t.L.Push(fn)
	for _, arg := range args {
		t.L.Push(arg)
	}
	t.L.Call(len(args), lua.MultRet)
	returned = true
	return nil
}

// Protect is pcall, or xpcall if handler is not nil. It calls fn with L's values
// from index first on, pushes the status and the results, and returns their
// number. A broken limit is not caught.
func (m *Machine) Protect(L *lua.LState, fn lua.LValue, first int, handler lua.LValue) int {
	if m.nesting >= MaxNesting {
		m.Raise(tooDeep)
	}
	var buf [8]lua.LValue
	t := m.enter()
	if failure := t.run(fn, appendStack(buf[:0], L, first)...); failure != nil {
		value := m.caught(t, failure, handler)
		L.Push(lua.LFalse)
		L.Push(value)
		return 2
	}
	m.leave(t)
	L.Push(lua.LTrue)
	top := t.L.GetTop()
	for i := firstSlot; i <= top; i++ {
		L.Push(t.L.Get(i))
	}
	m.release(t)
	return top - firstSlot + 2
}

// caught leaves the failed thread t and returns the error value. The handler
// runs first, so that a traceback made there shows the failed frames.
func (m *Machine) caught(t *thread, failure any, handler lua.LValue) lua.LValue {
	defer m.leave(t)
	value := m.errorValue(failure)
	m.used += threadCost
	if handler == nil {
		return value
	}
	h := m.enter()
	if failure := h.run(handler, value); failure != nil {
		m.caught(h, failure, nil)
		return lua.LString("error in error handling")
	}
	value = h.L.Get(firstSlot)
	m.leave(h)
	m.release(h)
	return value
}

// appendStack appends L's values from index first on.
func appendStack(values []lua.LValue, L *lua.LState, first int) []lua.LValue {
	for i, top := first, L.GetTop(); i <= top; i++ {
		values = append(values, L.Get(i))
	}
	return values
}
