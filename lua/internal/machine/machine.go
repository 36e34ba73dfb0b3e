// Package machine runs Lua functions on gopher-lua's interpreter, protected and
// within limits.
//
// It answers these faults of gopher-lua: a caught error detaches the callers'
// locals from their closures, so each protected call runs on a thread of its
// own that is dropped on error; a yield cannot cross pcall or a metamethod, so
// each coroutine is a goroutine; nothing bounds instructions, time or memory;
// tracebacks take quadratic time; and errors do not name the variable at fault.
//
// Lua code may run only on the current thread: Machine.L, which is also the
// state that a Go function is called with.
package machine

import (
	"math"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/lua/internal/tables"
)

// Limits are the bounds that a player may raise.
type Limits struct {
	Instructions     int64         // for each call into a mod
	LoadInstructions int64         // the same, while a mod loads
	Timeout          time.Duration // for an outermost call, or a whole tick
	Memory           int64         // bytes of Lua values, over all mods
}

// Fixed limits.
const (
	MaxString     = 16 << 20 // bytes in one string
	MaxResults    = 8000     // values from one unpack or string.byte
	MaxNesting    = 200      // protected calls and coroutines inside one another
	MaxCoroutines = 10_000   // of one mod, started and not finished
)

// A Mod is the owner of some Lua code.
type Mod struct {
	Name       string
	Globals    *lua.LTable
	StringMeta *lua.LTable // what this mod's code sees as the metatable of strings

	machine    *Machine
	coroutines int
	busy       time.Duration // its share of the time being watched
}

// A Machine is one Lua world. It is not safe for concurrent use.
type Machine struct {
	L *lua.LState // the current thread
	meter

	// Roots reports the Lua values that the host holds for each mod.
	Roots func(visit func(mod string, value lua.LValue))
	// Drawing reports whether the running code is for a frame and not a tick.
	Drawing func() bool
	// Substitute, if set, may give the cure for a field or a global that an object lacks.
	Substitute func(globals *lua.LTable, object lua.LValue, name string) string
	// The iterators that pairs and ipairs return. The first is also next.
	PairsIterator, IPairsIterator *lua.LFunction

	limits                Limits
	mods                  []*Mod
	mod                   *Mod // whose call is running
	fatal                 *Error
	thread                *thread
	idle                  [2][]*thread // by stack size
	nesting               int
	coroutine             *Coroutine // the running one, unless a Call lies between
	started               []*Coroutine
	compactor             *tables.Compactor
	serials, drawnSerials serials
	heap                  heapWatch

	stringMeta *lua.LTable
	missed     miss
	indexes    []int // 0, 1, 2 and so on, for pc
}

// A miss is the last field that was found to be nil, kept for spelling hints.
type miss struct {
	object lua.LValue
	name   string
}

// anchor lets a Go function find the Machine from any of its threads.
type anchor struct {
	lua.LValue
	machine *Machine
}

// New returns an empty Lua world.
func New(limits Limits) *Machine {
	m := &Machine{limits: limits, compactor: tables.NewCompactor()}
	m.limit = math.MaxInt64 / 2
	m.L = lua.NewState(threadOptions(smallStack))
	m.L.G.MainThread = m.L
	m.L.G.Registry.Metatable = &anchor{lua.LNil, m}
	m.thread = m.adopt(m.L, smallStack)
	m.PairsIterator, m.IPairsIterator = m.iterator(m.NextKey), m.iterator(m.nextItem)
	m.stringMeta = m.stringArithmetic()
	m.L.SetMetatable(lua.LString(""), m.stringMeta)
	m.heap.start(limits.Memory)
	return m
}

// Of returns the Machine that L belongs to.
func Of(L *lua.LState) *Machine { return L.G.Registry.Metatable.(*anchor).machine }

// NewMod adds a mod with empty globals.
func (m *Machine) NewMod(name string) *Mod {
	mod := &Mod{Name: name, machine: m, Globals: tables.New(0, 64), StringMeta: tables.New(0, 1)}
	m.mods = append(m.mods, mod)
	return mod
}

// Close ends the coroutines that are still suspended.
func (m *Machine) Close() {
	m.stopCoroutines(func(*Coroutine) bool { return true })
}

// Fatal returns the error that ended this world, or nil.
func (m *Machine) Fatal() *Error { return m.fatal }

const callCost = 15

// Call runs fn for mod with a fresh budget and appends its results to results.
func (m *Machine) Call(mod *Mod, budget int64, fn lua.LValue, args, results []lua.LValue) ([]lua.LValue, *Error) {
	if m.fatal != nil {
		return results, m.fatal
	}
	if m.nesting >= MaxNesting {
		return results, m.report(mod, lua.LString(m.position()+tooDeep))
	}
	outerMod, outerCoroutine, outerLimit, start := m.mod, m.coroutine, m.limit, m.used
	m.mod, m.coroutine = mod, nil
	m.used += callCost
	m.setLimit(m.used + budget)
	m.Watch()

	t := m.enter()
	var err *Error
	if failure := t.run(fn, args...); failure == nil {
		results = appendStack(results, t.L, firstSlot)
		m.release(t)
	} else {
		if err, _ = failure.(*Error); err == nil {
			err = m.report(mod, m.errorValue(failure))
		}
		if err.Kind == Exhausted {
			outerLimit += m.used - start
		}
	}
	m.leave(t)

	m.Unwatch()
	m.mod, m.coroutine = outerMod, outerCoroutine
	if m.nesting == 0 {
		outerLimit = math.MaxInt64 / 2
	}
	m.setLimit(outerLimit)
	if m.fatal != nil {
		err = m.fatal
	}
	return results, err
}
