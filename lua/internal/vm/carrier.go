package vm

import "slices"

// maxCarriers bounds the coroutines that are suspended inside a Native.
const maxCarriers = 10_000

const carrierCost = 200

// A carrier is a goroutine that holds the Go frames of a Native while the coroutine
// that called it is suspended. It and the goroutine that woke it never run at once.
// Channels drive it: iter.Pull is fatal when its callers differ in being locked to an
// OS thread, as they do in a program with a window.
type carrier struct {
	wake   chan bool // false orders it to stop
	paused chan struct{}

	done    bool
	yielded []Value
	count   int // of the values that it is woken with, or that the Native returned
	failure any
}

// stopped unwinds a carrier whose coroutine will never be resumed.
type stopped struct{}

// Suspendable runs the body of a Native that calls back into Lua, so that the Lua may
// yield. The Native must return what this returns. In a coroutine it costs about a
// microsecond, and a coroutine that is suspended inside it cannot be saved.
func (c Call) Suspendable(body Native) int {
	co := c.Running()
	if co == nil || co == c.entry.thread {
		return body(c) // there is nothing to suspend, or there are Go frames below already
	}
	c.Charge(carrierCost)
	c.makeRoomForCarrier()
	k := &carrier{wake: make(chan bool), paused: make(chan struct{})}
	co.carrier = k
	c.carried = append(c.carried, co)
	go func() {
		defer func() {
			k.failure, k.done = located(recover()), true
			k.paused <- struct{}{}
		}()
		<-k.wake
		k.count = body(c)
	}()
	return c.awaitCarrier(co)
}

// Carried says whether a coroutine is inside a Native that has called back into Lua.
func (th *Thread) Carried() bool { return th.carrier != nil }

// awaitCarrier lets the running coroutine's carrier go on until it yields or ends.
func (m *Machine) awaitCarrier(co *Thread) int {
	k, outer, nesting := co.carrier, m.entry, m.nesting
	k.wake <- true
	<-k.paused
	m.entry, m.nesting = outer, nesting
	if !k.done {
		m.handBack(co, Suspended, k.yielded)
		return pending
	}
	co.carrier = nil
	if last := len(m.carried) - 1; m.carried[last] == co {
		m.carried = slices.Delete(m.carried, last, last+1)
	}
	if k.failure != nil {
		panic(k.failure)
	}
	return k.count
}

// park is a yield on a carrier. It returns how many values have been pushed since.
func (m *Machine) park(co *Thread, values []Value) int {
	k, inner, nesting := co.carrier, m.entry, m.nesting
	k.yielded = values
	k.paused <- struct{}{}
	if !<-k.wake {
		panic(stopped{})
	}
	m.entry, m.nesting = inner, nesting
	return k.count
}

// makeRoomForCarrier ends the carried coroutines that no Lua value leads to. Go's
// collector cannot, as a goroutine is always alive.
func (m *Machine) makeRoomForCarrier() {
	if len(m.carried) < maxCarriers {
		return
	}
	c := m.takeCensus()
	m.stopCarriers(func(co *Thread) bool { return co.mark != m.mark })
	m.Charge(c.cost())
	if len(m.carried) >= maxCarriers {
		m.Raise("too many coroutines: %d may be suspended inside a call from the engine; let some end", maxCarriers)
	}
}

// stopCarriers ends the chosen suspended coroutines, and forgets those with no carrier.
func (m *Machine) stopCarriers(chosen func(*Thread) bool) {
	outer, nesting := m.entry, m.nesting
	listed := map[*Thread]bool{}
	m.carried = slices.DeleteFunc(m.carried, func(co *Thread) bool {
		if co.carrier != nil && co.status == Suspended && chosen(co) {
			co.carrier.wake <- false
			<-co.carrier.paused
			co.carrier, co.status = nil, Dead
		}
		again := listed[co]
		listed[co] = true
		return co.carrier == nil || again
	})
	m.entry, m.nesting = outer, nesting
}

// Close ends the coroutines that the garbage collector cannot.
func (m *Machine) Close() { m.stopCarriers(func(*Thread) bool { return true }) }
