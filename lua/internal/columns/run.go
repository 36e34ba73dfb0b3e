package columns

import (
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/columns/lanes"
	"github.com/umg/umg/lua/internal/vm"
)

const (
	// maxPrograms is how many sets of assumptions are kept for one archetype.
	maxPrograms = 16
	// maxKept is the size at which all programs are forgotten, to bound their memory.
	maxKept = 1 << 20
	// When compiled code is trapped before it has paid for itself, the interpreter's
	// turns get longer, and for so many runs it has small groups to itself.
	restingRuns, smallGroup = 16, 16
)

// turn is a stretch of a group that the interpreter is to run.
type turn struct {
	loop      *loop
	group     *ecs.Group
	next, end int // positions in the group, from 0
	patience  int // the fewest rows that it was to be given
	data      vm.Userdata
}

// turnOf returns nil unless a loop's state is the turn that it has just finished.
func turnOf(state vm.Value) *turn {
	t, _ := vm.As[*turn](state)
	return t
}

// groupOf returns the group in the values that start a generic for, if it is
// where this form of loop would have it.
func (l *loop) groupOf(iterator, state vm.Value) *ecs.Group {
	if !l.body.indexed {
		state = iterator
	}
	return l.compiler.host.Unwrap(state).Group
}

// worthEntering is all that a loop over a plain table or a tiny group pays for
// having been compiled.
func (l *loop) worthEntering(c vm.Call) int {
	iterator, state := c.Arg(1), c.Arg(2)
	group := l.groupOf(iterator, state)
	if group == nil {
		return c.Return(vm.Bool(turnOf(state) != nil))
	}
	l.overGroup = true
	needed := l.body.breakEven
	if l.rest > 0 {
		l.rest, needed = l.rest-1, smallGroup
	}
	for _, table := range group.Tables() {
		if needed -= table.Len(); needed <= 0 {
			return c.Return(vm.True)
		}
	}
	return c.Return(vm.False)
}

// enter runs compiled code as far as it can; see [loop.rewrite]. It returns what
// the interpreter is to loop over, and whether to come back after that.
func (l *loop) enter(call vm.Call) int {
	c := l.compiler
	iterator, state, control := call.Arg(argIterator), call.Arg(argState), call.Arg(argControl)
	t, group, from := turnOf(state), l.groupOf(iterator, state), 0
	if t != nil {
		group, from = t.group, t.end
	} else if l.body.indexed && !vm.StartsWalk(iterator, control) || !l.body.indexed && !control.IsNil() {
		return call.Return(iterator, state, control)
	}
	c.entry = entry{count: c.entry.count + 1, call: call, texts: c.entry.texts[:0], watched: c.entry.watched[:0]}
	stop := l.run(group, from)
	if stop.rows == 0 {
		return call.Return(finished)
	}
	if t == nil {
		t = &turn{loop: l, group: group}
		t.data.Data = t
	}
	if stop.position-from >= l.body.breakEven {
		t.patience = 1
	} else {
		t.patience, l.rest = min(2*t.patience+1, lanes.Rows), restingRuns
	}
	size := group.Len()
	t.next, t.end = stop.position, min(stop.position+max(stop.rows, t.patience), size)
	l.noteFallback(stop.obstacle, t.end-t.next)
	return call.Return(stepTurn.Value(), t.data.Value(), vm.Nil, vm.Bool(t.end < size))
}

// stepTurn is the iterator over a turn.
var stepTurn = vm.NewNative("for", func(call vm.Call) int {
	t := turnOf(call.Arg(1))
	if t.next >= t.end {
		return 0
	}
	member := t.loop.compiler.host.EntityValue(t.group.At(t.next))
	if t.next++; !t.loop.body.indexed || member.IsNil() {
		return call.Return(member)
	}
	return call.Return(vm.Number(float64(t.next)), member)
})

// stop is where compiled code met rows that it could not do. The zero stop is the end.
type stop struct {
	position, rows int
	obstacle
}

// run commits the members from a position on, up to the first that is trapped.
func (l *loop) run(group *ecs.Group, from int) stop {
	c, start := l.compiler, 0
	for _, table := range group.Tables() {
		if row := max(from-start, 0); row < table.Len() {
			c.machine.prepare(l, l.programFor(table), start)
			if stop := c.machine.runTable(row); stop.rows > 0 {
				return stop
			}
		}
		start += table.Len()
	}
	return stop{}
}

// site is a loop meeting an archetype.
type site struct {
	loop  *loop
	table *ecs.Table
}

func (l *loop) programFor(table *ecs.Table) *program {
	c, here := l.compiler, site{l, table}
	programs := c.programs[here]
	if at := slices.IndexFunc(programs, c.holds); at >= 0 {
		return programs[at]
	}
	if c.kept > maxKept {
		clear(c.programs)
		c.kept = 0
	}
	if len(l.inputs) > maxNodes { // programs hold on to those that they need
		clear(l.inputs)
	}
	p := l.build(table)
	c.kept += p.size + l.body.terms
	c.vm.Charge(instructionsPerNode*p.size + l.body.terms)
	c.holds(p) // which names its texts
	c.programs[here] = slices.Insert(programs[:min(len(programs), maxPrograms-1)], 0, p)
	return p
}
