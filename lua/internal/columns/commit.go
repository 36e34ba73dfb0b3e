package columns

import (
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/columns/lanes"
)

// A chunk is committed whole, in the table's order, and only up to its first trapped row. A
// commit cannot fail and runs no Lua, so what it leaves is what the interpreter would have
// left between those two iterations.

// outcome is how a run of chunks went.
type outcome struct {
	rows         int   // that were committed
	trap         *trap // that took the next, if one did
	spent, saved cost
}

// runRows commits a table's rows from first to end, or as far as the first that is trapped.
func (m *machine) runRows(first, end int) (result outcome) {
	for chunks := 1; first+result.rows < end; chunks++ {
		next := first + result.rows
		rows := min(m.site.stride, end-next)
		m.run(next, rows)
		m.commit(&result)
		m.copyOut()
		if m.trap != nil {
			result.trap = m.trap
			result.spent += trapCost + cost(rows-m.rows)*m.trap.rowCost
			break
		}
		m.site.stride = min(2*m.site.stride, lanes.Rows)
		if chunks == chunksAlone && max(m.site.clear, m.site.lastClear) >= minClear {
			m.compiler.parallel.run(m, first+result.rows, end, &result)
		}
	}
	return result
}

// Reasons for trapping a row that lie in the state of the world, and not in the program.
const (
	unsettled = "meets entities that gained or lost a component earlier in the same handler"
	readOnly  = "changes the world while it is being drawn"
	aliased   = "changes an entity that it also reads by another name"
)

// trapForWorld cuts the chunk at the first row that one of those applies to.
func (m *machine) trapForWorld() {
	c, p := m.compiler, m.program
	if m.rows > 0 && !p.table.Settled(0) {
		for lane, e := range p.table.Entities()[m.first:][:m.rows] {
			if !p.table.Settled(e) {
				m.cutFor(lane, unsettled)
				break
			}
		}
	}
	if m.rows == 0 || p.changing == none {
		return
	}
	changing := &m.masks[p.changing]
	if c.host.ReadOnly() && !changing.IsEmpty() {
		m.cutFor(changing.Next(0), readOnly)
	}
	for _, e := range c.entry.watched {
		table, row := c.world.Locate(e)
		if lane := row - m.first; table == p.table && lane >= 0 && lane < m.rows && changing.Has(lane) {
			m.cutFor(lane, aliased)
		}
	}
}

func (m *machine) cutFor(lane int, reason string) {
	m.worldTrap = trap{obstacle: m.site.loop.report.obstacle(reason), rowCost: m.program.price.worstRow}
	m.cut(lane, &m.worldTrap, ref(len(m.program.steps)))
}

// commit applies the chunk to the world and to the carried variables, and adds it to an outcome.
// It leaves the bulk of the work, which need not be done in order, to copyOut.
func (m *machine) commit(result *outcome) {
	if m.rows == 0 {
		result.spent += m.program.price.chunk
		return
	}
	p := m.program
	for i := range p.stores {
		m.store(&p.stores[i])
	}
	for lane := range m.masks[p.deletes].Each {
		m.compiler.world.Delete(p.table.Entities()[m.first+lane])
	}
	m.commitCarried()
	spent, saved := m.tally()
	result.rows += m.rows
	result.spent += spent
	result.saved += saved
}

func (m *machine) store(s *store) {
	world, numbers := m.compiler.world, m.numbers[s.numbers]
	switch count := m.countOf(s.rows); {
	case count == 0:
	case s.column.Kind() == ecs.KindAny:
		for lane := range m.masks[s.rows].Each {
			world.SetText(s.column, m.first+lane, m.text(numbers.At(lane)))
		}
	case count*sparseStore <= m.rows: // which also tells a spatial index of no more rows than it must
		for lane := range m.masks[s.rows].Each {
			s.column.Fill(m.first+lane, 1, numbers.At(lane))
		}
	case numbers.IsUniform(): // which can keep a constant column so
		s.column.Fill(m.first, m.rows, numbers.At(0))
	default:
		m.copies = append(m.copies, pendingCopy{numbers, world.Rewrite(s.column, m.first, m.rows)})
	}
}

type pendingCopy struct {
	from lanes.Operand
	to   []float64
}

func (m *machine) copyOut() {
	for _, c := range m.copies {
		c.from.CopyTo(c.to)
	}
	m.copies = m.copies[:0]
}

// A column is written row by row if at most one in so many has changed.
const sparseStore = 32
