package columns

import (
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/columns/lanes"
)

const (
	// maxPrograms is how many sets of assumptions are kept for one archetype.
	maxPrograms = 16
	// maxKept is the size at which all programs are forgotten, to bound their memory.
	maxKept = 1 << 20

	// freeBuilds are not held against a site: an honest loop needs a few to settle.
	freeBuilds = 8
	// A site starts with enough credit to meet a few traps early on. It keeps only so
	// much, so that it soon notices a change for the worse.
	firstCredit, maxCredit = 8 * microsecond, 200 * microsecond
	// After a loss, the interpreter gets this many times the loss in work of its own.
	backOffFactor = 64

	// maxStretch is the most that compiled code does between two looks at the limits.
	maxStretch = 20_000 * microsecond
)

type siteKey struct {
	loop  *loop
	table *ecs.Table
}

// site is a loop meeting an archetype.
//
// It keeps an account of the time that compiled code has saved over the interpreter, and
// backs off when that is overdrawn. So a loop that cannot gain loses under 2%. Times are
// worked out from counts (cost.go), which makes every choice the same on every machine.
type site struct {
	siteKey
	programs []*program // the last one used is first
	builds   int

	credit cost
	delay  int      // rows to leave to the interpreter before trying again
	cause  obstacle // of the delay
	// gap is a running mean of the rows between traps, and stride the size of the next chunk.
	gap, stride int
	// clear counts the rows since the last trap, and lastClear those before it.
	clear, lastClear int
}

func (c *Compiler) siteOf(l *loop, table *ecs.Table) *site {
	if c.kept > maxKept || c.declarations != c.world.Declarations() {
		clear(c.sites)
		c.kept = 0
		c.declarations = c.world.Declarations()
	}
	key := siteKey{l, table}
	s := c.sites[key]
	if s == nil {
		s = &site{siteKey: key, credit: firstCredit, gap: lanes.Rows, stride: lanes.Rows, lastClear: minClear}
		c.sites[key] = s
		c.kept++
	}
	return s
}

// backOff returns how many of the next rows are left to the interpreter.
func (s *site) backOff(rows int) int {
	rows = min(rows, s.delay)
	if rows > 0 {
		s.delay -= rows
		s.loop.report.noteFallback(s.cause, rows)
	}
	return rows
}

// run commits the table's rows from first towards end, and returns how many. The table
// starts at a position in the group.
func (s *site) run(position, first, end int) int {
	c := s.loop.compiler
	p := s.program()
	if c.entry.spent > maxStretch {
		return 0
	}
	end = min(end, first+max(lanes.Rows, int(maxStretch/p.price.worstRow)))
	c.machine.prepare(s, p, position)
	result := c.machine.runRows(first, end)
	result.spent += p.price.entry
	c.entry.spent += result.spent
	s.loop.report.Rows += result.rows
	if len(p.carried) > 0 {
		c.entry.outdate()
	}
	s.cause = obstacle{}
	s.clear = min(s.clear+result.rows, minClear)
	if result.trap != nil {
		s.noteTrap(p, result)
	}
	s.settle(p, result.saved-result.spent)
	return result.rows
}

// noteTrap sizes the next chunk, so that little of it will be worked out in vain.
func (s *site) noteTrap(p *program, result outcome) {
	t := result.trap
	s.cause = t.obstacle
	s.lastClear, s.clear = s.clear, 0
	s.loop.report.noteFallback(t.obstacle, 1)
	s.gap = (3*s.gap + min(result.rows, lanes.Rows)) / 4
	// Rows that cost as much as starting another chunk are worth the risk.
	cheap := int(p.price.chunk / max(t.rowCost, 1))
	s.stride = min(max(s.gap, cheap, lanes.Block), lanes.Rows)
	if t.learn != nil && t.learn() {
		s.programs = nil
	}
}

// settle books a gain or a loss, and turns a debt into a delay.
func (s *site) settle(p *program, gain cost) {
	s.credit = min(s.credit+gain, maxCredit)
	if s.credit < 0 && !eager {
		s.delay = int(-s.credit * backOffFactor / p.price.interpretedRow)
		s.credit = 0
	}
}

// program returns one whose guards hold, with its inputs read.
func (s *site) program() *program {
	c := s.loop.compiler
	for i, p := range s.programs {
		if c.admits(p) {
			copy(s.programs[1:], s.programs[:i])
			s.programs[0] = p
			return p
		}
		s.credit -= p.price.entry / 2
		c.entry.spent += p.price.entry / 2
	}
	p := s.loop.build(s.table)
	c.readInputs(p)
	c.kept += p.size
	c.entry.spent += cost(p.size) * billedPerNode
	s.builds++
	if s.builds > freeBuilds {
		s.credit -= cost(p.size) * buildPerNode
	}
	s.programs = slices.Insert(s.programs[:min(len(s.programs), maxPrograms-1)], 0, p)
	return p
}
