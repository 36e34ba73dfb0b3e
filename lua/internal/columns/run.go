package columns

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/columns/lanes"
	"github.com/umg/umg/lua/internal/vm"
)

const (
	// maxPrograms is how many sets of assumptions are kept for one archetype.
	maxPrograms = 16
	// A turn of compiled code that gets through fewer rows than this did not pay
	// for itself, so the interpreter's turns get longer.
	worthwhileRows = 4
)

// turn is a stretch of a group that the interpreter is to run.
type turn struct {
	loop      *loop
	group     *ecs.Group
	next, end int // positions in the group, from 0
	patience  int // the fewest rows that it was to be given
	data      lua.LUserData
}

// enter runs compiled code as far as it can; see [loop.rewrite]. It returns
// whether that is the end, and if not, what the interpreter is to loop over.
func (l *loop) enter(L *lua.LState) int {
	c := l.compiler
	iterator, state, control := L.Get(argIterator), L.Get(argState), L.Get(argControl)
	group, indexed := c.walked(iterator, state, control)
	if group == nil || indexed != l.body.indexed {
		return push(L, lua.LFalse, iterator, state, control)
	}
	l.overGroup = true
	var t *turn
	from := 0
	if data, ok := L.Get(argResume).(*lua.LUserData); ok {
		t = data.Value.(*turn)
		from = t.end
	}
	c.entry = entry{count: c.entry.count + 1, L: L, texts: c.entry.texts[:0], watched: c.entry.watched[:0]}
	stop := l.run(group, from)
	if stop.rows == 0 {
		return push(L, lua.LTrue)
	}
	if t == nil {
		t = &turn{loop: l, group: group}
		t.data.Value = t
	}
	if t.patience = min(2*t.patience+1, lanes.Rows); stop.position-from >= worthwhileRows {
		t.patience = 1
	}
	size := group.Len()
	t.next, t.end = stop.position, min(stop.position+max(stop.rows, t.patience), size)
	l.noteFallback(stop.obstacle, t.end-t.next)
	if t.end == size {
		return push(L, lua.LFalse, stepTurn, &t.data)
	}
	return push(L, lua.LFalse, stepTurn, &t.data, lua.LNil, &t.data)
}

// walked recognises the values that start a generic for over a whole group, and
// says whether that loop gives a position before each member.
func (c *Compiler) walked(iterator, state, control lua.LValue) (group *ecs.Group, indexed bool) {
	if data, ok := state.(*lua.LUserData); ok && c.vm.StartsWalk(iterator, control) {
		return c.host.Unwrap(data).Group, true
	}
	if data, ok := iterator.(*lua.LUserData); ok && control == lua.LNil {
		return c.host.Unwrap(data).Group, false
	}
	return nil, false
}

// stepTurn is the iterator over a turn.
var stepTurn = goFunction(func(L *lua.LState) int {
	t := L.Get(1).(*lua.LUserData).Value.(*turn)
	if t.next >= t.end {
		return 0
	}
	member := t.loop.compiler.host.EntityValue(t.group.At(t.next))
	if t.next++; !t.loop.body.indexed || member == lua.LNil {
		return push(L, member)
	}
	return push(L, vm.Number(float64(t.next)), member)
})

func push(L *lua.LState, values ...lua.LValue) int {
	for _, v := range values {
		L.Push(v)
	}
	return len(values)
}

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

func (l *loop) programFor(table *ecs.Table) *program {
	programs := l.programs[table]
	if at := slices.IndexFunc(programs, l.compiler.holds); at >= 0 {
		return programs[at]
	}
	p := l.build(table)
	l.compiler.vm.Charge(p.buildCost)
	l.compiler.holds(p) // which names its texts
	l.programs[table] = slices.Insert(programs[:min(len(programs), maxPrograms-1)], 0, p)
	return p
}
