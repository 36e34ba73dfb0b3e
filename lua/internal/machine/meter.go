package machine

import (
	"fmt"
	"time"
)

const (
	clockInterval = 256     // instructions between looks at the clock
	heapInterval  = 1 << 16 // and at the heap
	bytesPerUnit  = 64      // copied for the price of one instruction

	// A longer gap between two looks at the clock means that the process was
	// suspended or its output blocked, which is not the mod's doing.
	longestGap = time.Second
)

var epoch = time.Now()

// meter counts instructions. All its marks are values of used.
type meter struct {
	used      int64
	alarm     int64 // the nearer of limit and nextClock
	limit     int64 // where the running call's budget ends
	nextClock int64
	nextHeap  int64

	watchers int
	lastLook time.Duration // since epoch; 0 before the first look of a watch
	elapsed  time.Duration
}

func (m *meter) setLimit(limit int64) {
	m.limit, m.alarm = limit, min(limit, m.nextClock)
}

// Charge bills n instructions to the running call, and raises an error that
// pcall cannot catch if a limit is broken. Outside a call it raises nothing.
func (m *Machine) Charge(n int) {
	if m.used += int64(n); m.used >= m.alarm {
		m.checkLimits()
	}
}

// Reserve bills the making of a string, and refuses one that is too long.
func (m *Machine) Reserve(bytes int) {
	m.CheckLength(bytes)
	m.ChargeBytes(bytes)
}

// ChargeBytes bills the copying or scanning of so many bytes.
func (m *Machine) ChargeBytes(bytes int) { m.Charge(bytes / bytesPerUnit) }

// CheckLength refuses a string that is too long.
func (m *Machine) CheckLength(bytes int) {
	if bytes > MaxString {
		m.Raise("string too long: the limit is %d MB; keep the parts in a table", MaxString>>20)
	}
}

// Watch puts everything until the matching Unwatch under one timeout.
func (m *Machine) Watch() { m.watchers++ }

// Unwatch ends a Watch.
func (m *Machine) Unwatch() {
	if m.watchers--; m.watchers == 0 && m.lastLook != 0 {
		m.lastLook, m.elapsed = 0, 0
		for _, mod := range m.mods {
			mod.busy = 0
		}
	}
}

func (m *Machine) checkLimits() {
	if m.mod == nil {
		return
	}
	if m.fatal == nil && m.used >= m.nextClock {
		m.nextClock = m.used + clockInterval
		m.checkClock()
	}
	if m.fatal == nil && m.used >= m.nextHeap {
		m.nextHeap = m.used + heapInterval
		m.checkHeap()
	}
	if m.fatal != nil {
		m.nextClock, m.alarm = 0, 0
		panic(m.fatal)
	}
	if m.used >= m.limit {
		panic(m.broken(Exhausted, m.mod, "instruction budget exhausted: look for a loop that never ends, or spread the work over several ticks"))
	}
	m.setLimit(m.limit)
}

// TimeNative counts the work of Go code toward the timeout, and never raises. If
// that ends the run outside any call, it returns the error, this once.
func (m *Machine) TimeNative() *Error {
	if m.fatal != nil || m.watchers == 0 {
		return nil
	}
	if m.checkClock(); m.fatal == nil || m.mod == nil {
		return m.fatal
	}
	m.nextClock, m.alarm = 0, 0 // so that the call's next instruction ends it
	return nil
}

func (m *Machine) checkClock() {
	now := time.Since(epoch)
	if m.lastLook != 0 {
		gap := min(now-m.lastLook, longestGap)
		if m.elapsed += gap; m.mod != nil {
			m.mod.busy += gap
		}
	}
	if m.lastLook = now; m.elapsed > m.limits.Timeout {
		m.fatal = m.timedOut()
	}
}

// timedOut blames the slowest mod, unless a system is running and Lua took the lesser share.
func (m *Machine) timedOut() *Error {
	slowest, inLua := m.mod, time.Duration(0)
	for _, mod := range m.mods {
		if inLua += mod.busy; slowest == nil || mod.busy > slowest.busy {
			slowest = mod
		}
	}
	if m.mod == nil && inLua <= m.elapsed/2 {
		return &Error{Kind: TimedOut, Message: fmt.Sprintf("timed out: it kept the game waiting for more than %v; "+
			"look for a mod that spawns without end, or crowds thousands of entities into one spot", m.limits.Timeout)}
	}
	return m.broken(TimedOut, slowest, fmt.Sprintf("timed out: Lua kept the game waiting for more than %v, mod %q the longest", m.limits.Timeout, slowest.Name))
}

// broken describes a broken limit. It has a place only if mod is running.
func (m *Machine) broken(kind Kind, mod *Mod, message string) *Error {
	err := &Error{Kind: kind, Mod: mod.Name, Message: message}
	if mod == m.mod {
		err.File, err.Line = m.Where()
		err.Traceback = m.Traceback(nil, 0)
	}
	return err
}
