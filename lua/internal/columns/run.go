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
			c.machine.prepare(c, l.programFor(table), start)
			if stop := l.runTable(&c.machine, row); stop.rows > 0 {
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

func (l *loop) runTable(m *machine, first int) stop {
	p := m.program
	for ; first < p.table.Len(); first += lanes.Rows {
		m.run(first, min(lanes.Rows, p.table.Len()-first))
		var trapped lanes.Mask
		l.eachTrap(m, func(rows *lanes.Mask, _ obstacle) { trapped.Or(&trapped, rows) })
		good := min(trapped.Next(0), m.rows)
		l.compiler.vm.Charge(1 + (good+lanes.Block)*(p.cost+1)/costPerInstruction)
		m.commit(good)
		l.Rows += good
		if good < m.rows {
			return l.stopAt(m, good, &trapped)
		}
	}
	return stop{}
}

// eachTrap visits the rows of the chunk that cannot be committed, reason by reason.
func (l *loop) eachTrap(m *machine, visit func(*lanes.Mask, obstacle)) {
	c, p := l.compiler, m.program
	if !p.table.Settled(0) {
		visit(m.unsettled(), obstacle{Line: l.Line, Reason: "meets entities that gained or lost a component earlier in the same handler"})
	}
	for i := range p.traps {
		visit(&m.masks[p.traps[i].rows], p.traps[i].obstacle)
	}
	if p.changes != none && c.host.ReadOnly() {
		visit(&m.masks[p.changes], obstacle{Line: l.Line, Reason: "changes the world while it is being drawn"})
	}
	if len(p.stores) > 0 && len(c.entry.watched) > 0 {
		visit(m.watched(), obstacle{Line: l.Line, Reason: "changes an entity that it also reads by another name"})
	}
}

func (l *loop) stopAt(m *machine, lane int, trapped *lanes.Mask) stop {
	s := stop{position: m.position + m.first + lane}
	l.eachTrap(m, func(rows *lanes.Mask, why obstacle) {
		if s.Reason == "" && rows.Has(lane) {
			s.obstacle = why
		}
	})
	for lane+s.rows < m.rows && trapped.Has(lane+s.rows) {
		s.rows++
	}
	return s
}

// unsettled returns the rows whose columns are not the whole truth.
func (m *machine) unsettled() *lanes.Mask {
	table := m.program.table
	m.spare = lanes.Mask{}
	for lane, e := range table.Entities()[m.first:][:m.rows] {
		if !table.Settled(e) {
			m.spare.Add(lane)
		}
	}
	return &m.spare
}

// watched returns the rows that change an entity which inputs were read from.
func (m *machine) watched() *lanes.Mask {
	m.spare = lanes.Mask{}
	for _, e := range m.compiler.entry.watched {
		if table, row := m.compiler.world.Locate(e); table == m.program.table && row >= m.first && row < m.first+m.rows {
			m.spare.Add(row - m.first)
		}
	}
	m.spare.And(&m.spare, &m.masks[m.program.changes])
	return &m.spare
}

// commit applies the chunk's first rows to the world.
func (m *machine) commit(rows int) {
	p := m.program
	for i := range p.stores {
		s := &p.stores[i]
		switch floats := m.numbers[s.floats]; {
		case m.masks[s.rows].Next(0) >= rows:
		case rows <= lanes.Block: // a journal of the column can keep up with so few
			for lane := m.masks[s.rows].Next(0); lane < rows; lane = m.masks[s.rows].Next(lane + 1) {
				s.column.Fill(m.first+lane, 1, floats.At(lane))
			}
		case floats.IsUniform():
			s.column.Fill(m.first, rows, floats.At(0))
		default:
			floats.CopyTo(s.column.Floats()[m.first:][:rows])
		}
	}
	deleted := &m.masks[p.deleted]
	for lane := deleted.Next(0); lane < rows; lane = deleted.Next(lane + 1) {
		m.compiler.world.Delete(p.table.Entities()[m.first+lane])
	}
}
