package vm

import (
	"cmp"
	"math"
	"time"

	"github.com/umg/umg/lua/internal/vm/pattern"
)

// Limits are the bounds that a player may raise. A zero field takes its default.
type Limits struct {
	Instructions     int64         // for each call into a mod
	LoadInstructions int64         // the same, while a mod loads
	Timeout          time.Duration // for an outermost call, or a whole tick
	Memory           int64         // bytes of Lua values, over all mods
}

// DefaultLimits leave honest mods plenty of room.
var DefaultLimits = Limits{
	Instructions:     100_000_000,
	LoadInstructions: 200_000_000,
	Timeout:          6 * time.Second,
	Memory:           512 << 20,
}

// Options configure a Machine. Every field is optional.
type Options struct {
	Limits Limits
	// Drawing points at whether the running code is for a frame and not a tick. While it
	// is, every write to an entity goes to the bindings.
	Drawing *bool
	// Substitute may give the end of the error for a field or a global that an object
	// lacks, in place of the nearest spelling.
	Substitute func(globals *Table, object Value, name string) string
	// Roots reports every Lua value that the host holds, with the mod to blame for its
	// memory. What no root leads to may vanish from weak tables.
	Roots func(visit func(mod string, value Value))
	// Sample switches profiling on. It is given times that are owed to the running frames.
	Sample func(took time.Duration)
}

// A Mod is the owner of some Lua code.
type Mod struct {
	Name    string
	Globals *Table
	// StringMeta is what this mod's code sees as the metatable of strings.
	StringMeta *Table
	// Uses, if set, says whether the mod depends on another. See [Machine.Call].
	Uses func(other string) bool

	busy time.Duration // its share of the time being watched
	// spent is what it has used as a guest in the outermost call whose number is spentIn.
	spent, spentIn int64
}

// A Machine is one Lua world. It is not safe for concurrent use.
type Machine struct {
	meter
	thread  *Thread // the running one
	drawing *bool
	sampler *sampler // nil unless profiling
	// missed is the last value that was found to lack a name, kept for spelling hints.
	missed     Value
	missedName uint64
	hops       int // is a variable of the loop's, kept here to spare a register
	// The iterators that pairs and ipairs return. The first is also next.
	PairsIterator, IPairsIterator Value
	// Patterns are those that the string library has read.
	Patterns pattern.Cache

	takeOffer func(Offer)

	options Options
	mods    []*Mod
	mod     *Mod // whose call is running
	payer   *Mod // whose budget that call draws on
	calls   int64
	fatal   *Error

	main     *Thread
	entry    entry
	nesting  int // of calls from Go
	resumes  int // of coroutines inside one another
	handling int // of error handlers inside one another
	carried  []*Thread

	shapes   *family
	interned map[string]Value
	weak     []*Table
	mark     uint8
	heap     heapWatch
	scratch  []byte

	serials, drawnSerials serials
}

// New returns a Lua world with no mods.
func New(options Options) *Machine {
	limits := &options.Limits
	limits.Instructions = cmp.Or(limits.Instructions, DefaultLimits.Instructions)
	limits.LoadInstructions = cmp.Or(limits.LoadInstructions, max(limits.Instructions, DefaultLimits.LoadInstructions))
	limits.Timeout = cmp.Or(limits.Timeout, DefaultLimits.Timeout)
	limits.Memory = cmp.Or(limits.Memory, DefaultLimits.Memory)
	m := &Machine{
		options:  options,
		drawing:  cmp.Or(options.Drawing, new(bool)),
		main:     newThread(256, 64),
		shapes:   newFamily(),
		interned: map[string]Value{},
	}
	m.thread = m.main
	if options.Sample != nil {
		m.sampler = newSampler(options.Sample)
	}
	for _, name := range fixedStrings {
		m.interned[name.text()] = name
	}
	m.PairsIterator = NewIntrinsic("next", next, intrinsicNext).Value()
	m.IPairsIterator = NewIntrinsic("ipairs_aux", nextItem, intrinsicNextItem).Value()
	m.setLimit(unlimited)
	m.heap.start(limits.Memory)
	return m
}

// NewMod adds a mod with empty globals.
func (m *Machine) NewMod(name string) *Mod {
	mod := &Mod{Name: name, Globals: m.NewTable(0, 0), StringMeta: m.NewTable(0, 0)}
	m.mods = append(m.mods, mod)
	return mod
}

// Fatal returns the *Error that ended this world, or nil. Every later Call returns it too.
func (m *Machine) Fatal() error {
	if m.fatal == nil {
		return nil
	}
	return m.fatal
}

const (
	callCost  = 15
	unlimited = math.MaxInt64 / 2
)

// Call runs fn for a mod, protected and with a fresh budget, and appends its results
// to results. The error, if any, is an *Error.
//
// Calls may nest. What a mod asks of itself or of a mod that it uses is billed to it
// too, unless that exhausted its own budget. Any other mod is a guest, which the caller
// does not know and must not be stopped for: all of a guest's calls within one
// outermost call share one budget, and past it they fail as Overdrawn.
func (m *Machine) Call(mod *Mod, fn Value, args, results []Value) ([]Value, error) {
	return m.callWithin(m.options.Limits.Instructions, mod, fn, args, results)
}

// Load is Call with the larger budget for loading.
func (m *Machine) Load(mod *Mod, fn Value, args, results []Value) ([]Value, error) {
	return m.callWithin(m.options.Limits.LoadInstructions, mod, fn, args, results)
}

// InCall says whether a Call or a Load is running.
func (m *Machine) InCall() bool { return m.mod != nil }

func (m *Machine) callWithin(budget int64, mod *Mod, fn Value, args, results []Value) ([]Value, error) {
	if m.fatal != nil {
		return results, m.fatal
	}
	m.fuel -= callCost
	outerMod, outerPayer, outerLimit := m.mod, m.payer, m.limit
	guest := outerPayer != nil && outerPayer != mod && outerPayer.Uses != nil && !outerPayer.Uses(mod.Name)
	spent := int64(0)
	switch {
	case outerPayer == nil:
		m.calls++
		m.payer = mod
	case guest && mod.spentIn == m.calls && mod.spent >= budget:
		return results, &Error{Kind: Overdrawn, Mod: mod.Name, Message: overdrawn}
	case guest:
		m.payer = mod
		if mod.spentIn == m.calls {
			spent = mod.spent
		}
	}
	m.mod = mod
	start := m.used()
	m.setLimit(start + budget - spent)
	m.Watch()

	results, err := m.protectedCall(mod, fn, args, results)

	used := m.used() - start
	exhausted := err != nil && err.Kind == Exhausted
	switch {
	case outerPayer == nil:
		outerLimit = unlimited
	case guest || exhausted:
		outerLimit += used
	}
	if guest && exhausted && used < budget/2 {
		err.Kind, err.Message = Overdrawn, overdrawn
	}
	if guest && (!exhausted || err.Kind == Overdrawn) { // a runaway is switched off, and costs its mod no more
		mod.spent, mod.spentIn = spent+used, m.calls
	}
	m.mod, m.payer = outerMod, outerPayer
	m.setLimit(outerLimit)
	m.Unwatch()
	switch {
	case m.fatal != nil:
		return results, m.fatal
	case err != nil:
		return results, err
	}
	return results, nil
}

const overdrawn = "instruction budget exhausted, over the many times that one handler of another mod's called this mod; do less in each call"

// protectedCall leaves the machine as it found it, whatever happens.
func (m *Machine) protectedCall(mod *Mod, fn Value, args, results []Value) (_ []Value, err *Error) {
	th := m.thread
	depth, top := th.depth, th.top
	th.barriers++
	values, failure := m.invoke(fn, args)
	if failure != nil {
		err = m.report(mod, failure)
		for m.thread != th {
			m.leave(m.thread, Dead)
		}
		th.depth, th.top = depth, top
	}
	th.barriers--
	return append(results, values...), err
}

// Pause lets a Native run whole ticks: each call that fn makes has a budget and a
// timeout of its own, and none is billed to the call that is running.
func (m *Machine) Pause(fn func()) {
	mod, payer := m.mod, m.payer
	left, watchers := m.limit-m.used(), m.watchers
	m.mod, m.payer = nil, nil
	m.watchers = 1
	m.Unwatch()
	m.setLimit(unlimited)
	defer func() {
		m.mod, m.payer = mod, payer
		m.watchers = watchers
		m.setLimit(m.used() + left)
	}()
	fn()
}
