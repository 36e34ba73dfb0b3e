package vm

// A Status is the state of a coroutine.
type Status uint8

// The states.
const (
	Suspended Status = iota
	Running
	Normal // it has resumed another
	Dead
)

func (s Status) String() string { return [...]string{"suspended", "running", "normal", "dead"}[s] }

const createCost, switchCost = 30, 8

// NewCoroutine is coroutine.create.
func (m *Machine) NewCoroutine(fn *Function) *Thread {
	m.Charge(createCost)
	th := newThread(24, 6)
	th.stack[1] = fn.Value()
	th.top = 2
	return th
}

// Status returns a coroutine's state.
func (th *Thread) Status() Status { return th.status }

// Running returns the coroutine that may yield now, or nil.
func (m *Machine) Running() *Thread {
	if th := m.thread; th != m.main && th.barriers == 0 {
		return th
	}
	return nil
}

// Resume ends a Native by running co with the arguments from first on. The Native
// then returns as coroutine.resume does or, if wrapped, as a function from wrap.
func (c Call) Resume(co *Thread, first int, wrapped bool) int {
	if co.status != Suspended || c.resumes >= MaxNesting {
		return c.refuse(co, wrapped)
	}
	m, args := c.Machine, c.From(first)
	m.Charge(switchCost + len(args)/valuesPerUnit)
	m.reserve(co, co.top+len(args))
	m.thread.status = Normal
	co.resumer = m.thread
	co.status, co.wrapped = Running, wrapped
	m.thread = co
	m.resumes++
	m.Return(args...)
	switch {
	case co.depth == 0:
		co.top = 1
		m.call(1, len(args), 1, All)
	case co.carrier != nil:
		co.carrier.count = len(args)
		m.returned(co, m.awaitCarrier(co))
	default:
		co.finish(co.top-len(args), len(args)) // the frame of yield
	}
	return pending
}

func (c Call) refuse(co *Thread, wrapped bool) int {
	message := "cannot resume running coroutine"
	switch co.status {
	case Dead:
		message = "cannot resume dead coroutine"
	case Suspended:
		message = tooDeep
	}
	if wrapped {
		c.Raise("%s", message)
	}
	return c.Return(False, String(message))
}

// Yield ends a Native by suspending the running coroutine. The values go to its
// resumer, and what it is next resumed with are the Native's results.
func (c Call) Yield(values []Value) int {
	co := c.Running()
	switch {
	case co == nil:
		c.Raise("attempt to yield from outside a coroutine, or across an event or other engine call")
	case co != c.entry.thread:
		c.handBack(co, Suspended, values)
		return pending
	case co.carrier == nil:
		c.Raise("attempt to yield across a call from the engine, such as to __tostring; yield before or after it")
	}
	return c.park(co, values)
}

// handBack leaves a coroutine, and returns values from the Native that resumed it.
func (m *Machine) handBack(co *Thread, status Status, values []Value) {
	m.leave(co, status)
	m.chargeValues(len(values))
	count := len(values)
	if !co.wrapped {
		m.Push(True)
		count++
	}
	m.Return(values...)
	m.returned(m.thread, count)
}

// finishCoroutine ends the running coroutine, whose function has returned.
func (m *Machine) finishCoroutine() {
	co := m.thread
	m.handBack(co, Dead, co.stack[1:co.top])
	co.stack, co.frames = nil, nil
}

// leave makes a coroutine's resumer the running thread.
func (m *Machine) leave(co *Thread, status Status) {
	m.thread = co.resumer
	m.thread.status = Running
	co.status, co.resumer = status, nil
	m.resumes--
}

// Failure describes the error with which a coroutine has just died, at its own place.
func (m *Machine) Failure(co *Thread, value Value) *Error {
	err := m.report(m.mod, &thrown{value})
	err.Traceback = m.Traceback(co, 0)
	if placed.MatchString(value.Text()) {
		return err
	}
	for f := range m.Frames(co) {
		if !f.Fn.IsNative() {
			err.File, err.Line = f.Fn.Proto.File, f.Line
			break
		}
	}
	return err
}
