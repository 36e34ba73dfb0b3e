package columns

import "github.com/umg/umg/lua/internal/columns/lanes"

// runTable commits a table's rows from first on, up to the first that is trapped.
func (m *machine) runTable(first int) stop {
	end := m.program.table.Len()
	for chunks := 1; first < end; chunks++ {
		m.run(first)
		trapped := m.trapped()
		good := min(trapped.Next(0), m.rows)
		m.commit(good)
		m.bill(1, good)
		if good < m.rows {
			return m.stopAt(good, &trapped)
		}
		if first += good; chunks == chunksAlone {
			shared := m.share(first)
			m.bill(shared, lanes.Rows)
			first += shared * lanes.Rows
		}
	}
	return stop{}
}

// bill counts chunks of some size as done, and charges about the price of their
// time, which must not depend on who worked them out.
func (m *machine) bill(chunks, rows int) {
	m.loop.Rows += chunks * rows
	m.compiler.vm.Charge(chunks * (len(m.program.steps)/2 + rows*(m.program.cost+1)/costPerInstruction))
}

// eachTrap visits the rows of the chunk that cannot be committed, reason by reason.
func (m *machine) eachTrap(visit func(*lanes.Mask, obstacle)) {
	c, p, line := m.compiler, m.program, m.loop.Line
	if !p.table.Settled(0) {
		visit(m.unsettled(), obstacle{Line: line, Reason: "meets entities that gained or lost a component earlier in the same handler"})
	}
	for i := range p.traps {
		visit(&m.masks[p.traps[i].rows], p.traps[i].obstacle)
	}
	if p.changes != none && c.host.ReadOnly() {
		visit(&m.masks[p.changes], obstacle{Line: line, Reason: "changes the world while it is being drawn"})
	}
	if len(p.stores) > 0 && len(c.entry.watched) > 0 {
		visit(m.watched(), obstacle{Line: line, Reason: "changes an entity that it also reads by another name"})
	}
}

func (m *machine) trapped() (trapped lanes.Mask) {
	m.eachTrap(func(rows *lanes.Mask, _ obstacle) { trapped.Or(&trapped, rows) })
	return trapped
}

func (m *machine) stopAt(lane int, trapped *lanes.Mask) stop {
	s := stop{position: m.position + m.first + lane}
	m.eachTrap(func(rows *lanes.Mask, why obstacle) {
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
			m.store(s, s.column.Floats(), rows)
		}
	}
	m.delete(rows)
}

func (m *machine) store(s *store, column []float64, rows int) {
	if rows == lanes.Rows && m.rare(s.rows, cheapRarity) {
		m.few.Patch((*lanes.Vector)(column[m.first:]), m.numbers[s.floats])
	} else {
		m.numbers[s.floats].CopyTo(column[m.first:][:rows])
	}
}

func (m *machine) delete(rows int) {
	deleted := &m.masks[m.program.deleted]
	for lane := deleted.Next(0); lane < rows; lane = deleted.Next(lane + 1) {
		m.compiler.world.Delete(m.program.table.Entities()[m.first+lane])
	}
}
