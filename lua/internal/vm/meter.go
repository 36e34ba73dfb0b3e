package vm

import (
	"fmt"
	"time"
)

const (
	clockInterval = 4096    // instructions between looks at the clock
	heapInterval  = 1 << 16 // and at the heap
	bytesPerUnit  = 32      // copied for the price of one instruction
	valuesPerUnit = 2       // likewise

	// A longer gap between two looks at the clock means that the process was
	// suspended or its output blocked, which is not the mod's doing.
	longestGap = time.Second
)

var epoch = time.Now()

// meter counts instructions. Code is billed in advance, on entering a function and at
// each jump back, by amounts that the compiler worked out. Only those places and Charge
// check the limits, and no bill depends on a cache, so a call always stops at one point.
type meter struct {
	// fuel is what is left until the alarm. The marks below are values of used().
	fuel      int64
	alarm     int64 // the nearer of limit and nextClock
	limit     int64 // where the running call's budget ends
	nextClock int64
	nextHeap  int64

	watchers int
	lastLook time.Duration // since epoch; 0 before the first look of a watch
	elapsed  time.Duration
}

func (m *meter) used() int64 { return m.alarm - m.fuel }

func (m *meter) setLimit(limit int64) {
	used := m.used()
	m.limit = limit
	m.alarm = min(limit, m.nextClock)
	m.fuel = m.alarm - used
}

// Charge bills Go work to the running call, at about 3 ns an instruction. Like Raise it
// does not return if a limit is broken, so call it before changing anything. Outside a
// call it always returns.
func (m *Machine) Charge(instructions int) {
	m.fuel -= int64(instructions)
	if m.fuel < 0 {
		m.checkLimits()
	}
}

// refuel checks the limits as Charge would, and leaves fuel for an instruction that is
// then run again.
func (m *Machine) refuel(instructions int) {
	m.Charge(instructions)
	m.fuel += int64(instructions)
}

// ChargeBytes bills the copying or scanning of so many bytes.
func (m *Machine) ChargeBytes(bytes int) { m.Charge(bytes / bytesPerUnit) }

// ReserveString bills the making of a string, and refuses one that is too long.
func (m *Machine) ReserveString(bytes int) {
	m.CheckLength(bytes)
	m.ChargeBytes(bytes)
}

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
	m.watchers--
	if m.watchers > 0 || m.lastLook == 0 {
		return
	}
	m.lastLook, m.elapsed = 0, 0
	for _, mod := range m.mods {
		mod.busy = 0
	}
	if m.nesting == 0 {
		m.main.tidy()
	}
}

// checkLimits raises an error that pcall cannot catch if a limit is broken.
func (m *Machine) checkLimits() {
	used := m.used()
	if m.mod == nil {
		m.nextClock = used + clockInterval
		m.setLimit(max(m.limit, m.nextClock))
		return
	}
	if m.fatal == nil && used >= m.nextClock {
		m.nextClock = used + clockInterval
		m.checkClock()
		if m.sampler != nil {
			m.nextClock = used + m.sampler.sample()
		}
	}
	if m.fatal == nil && used >= m.nextHeap {
		m.nextHeap = used + heapInterval
		m.checkHeap()
	}
	if m.fatal != nil {
		m.nextClock = 0
		m.setLimit(m.limit)
		panic(m.fatal)
	}
	if used > m.limit {
		panic(m.broken(Exhausted, m.mod, "instruction budget exhausted: look for a loop that never ends, or spread the work over several ticks"))
	}
	m.setLimit(m.limit)
}

// TimeNative counts the work of Go code toward the timeout, and never raises. If
// that ends the run outside any call, it returns the error, this once.
func (m *Machine) TimeNative() error {
	if m.fatal != nil || m.watchers == 0 {
		return nil
	}
	m.checkClock()
	if m.fatal == nil || m.mod == nil {
		return m.Fatal()
	}
	m.nextClock = 0
	m.setLimit(m.limit) // so that the call ends at its next check
	return nil
}

func (m *Machine) checkClock() {
	now := time.Since(epoch)
	if m.lastLook != 0 {
		gap := min(now-m.lastLook, longestGap)
		m.elapsed += gap
		if m.mod != nil {
			m.mod.busy += gap
		}
	}
	m.lastLook = now
	if m.elapsed > m.options.Limits.Timeout {
		m.fatal = m.timedOut()
	}
}

// timedOut blames the slowest mod, unless a system is running and Lua took the lesser share.
func (m *Machine) timedOut() *Error {
	slowest, inLua := m.mod, time.Duration(0)
	for _, mod := range m.mods {
		inLua += mod.busy
		if slowest == nil || mod.busy > slowest.busy {
			slowest = mod
		}
	}
	if m.mod == nil && inLua <= m.elapsed/2 {
		return &Error{Kind: TimedOut, Message: fmt.Sprintf("timed out: it kept the game waiting for more than %v; "+
			"look for a mod that spawns without end, or crowds thousands of entities into one spot", m.options.Limits.Timeout)}
	}
	return m.broken(TimedOut, slowest, fmt.Sprintf("timed out: Lua kept the game waiting for more than %v, mod %q the longest", m.options.Limits.Timeout, slowest.Name))
}

// broken describes a broken limit. It has a place only if mod is running.
func (m *Machine) broken(kind ErrorKind, mod *Mod, message string) *Error {
	err := &Error{Kind: kind, Mod: mod.Name, Message: message}
	if mod == m.mod {
		err.File, err.Line = m.Where()
		err.Traceback = m.Traceback(nil, 0)
	}
	return err
}
