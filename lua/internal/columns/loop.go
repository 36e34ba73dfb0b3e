package columns

import (
	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/vm"
)

const (
	// minRows is the fewest rows of a table that are worth a look at its programs.
	minRows = 6
	// idleSteps is how long a loop goes unoffered when a whole run had nothing for compiled code.
	idleSteps = 128
)

// eager has compiled code run wherever it can, even where it is the slower. Tests set it.
var eager bool

// loop is a for statement that the interpreter has offered.
type loop struct {
	*vm.Loop
	compiler *Compiler
	proto    *vm.Proto // of the function that it is in
	report   *report   // nil until it has met a group
	inputs   map[source]*input
	indexed  *input // what a numeric loop's variable is a position in, if that is steady

	// What traps have taught; see [builder.unroll] and [builder.loadColumn].
	rounds map[ast.Stmt]int
	mixed  map[*ecs.Field]bool
}

// span is the part of a group that a loop has still to visit. Positions count from 0.
type span struct {
	group     *ecs.Group
	from, end int
}

// take runs as much of a loop as is worth it, and moves the loop's control value past that.
func (c *Compiler) take(offer vm.Offer) {
	c.entry.begin(offer)
	l := c.loopOf(offer)
	s, ok := l.span(offer)
	if !ok {
		l.Skip = idleSteps
		return
	}
	if l.report == nil {
		l.report = c.newReport(l.proto, l.Syntax.Line())
	}
	c.entry.group = s.group
	reached, interpreted := l.run(s)
	// The step that made this offer starts the first of the interpreted rows.
	l.Skip = max(interpreted-1, 0)
	switch {
	case reached > s.from && offer.ByValue:
		*offer.Control = c.host.EntityValue(s.group.At(reached - 1))
	case reached > s.from:
		*offer.Control = vm.Int(reached)
	case s.from <= 1 && s.from+interpreted >= s.end && !eager:
		l.Skip += idleSteps
	}
	c.vm.Charge(int(c.entry.spent / costPerInstruction))
}

func (c *Compiler) loopOf(offer vm.Offer) *loop {
	l, known := offer.Data.(*loop)
	if !known {
		l = &loop{
			Loop: offer.Loop, compiler: c, proto: offer.Fn.Proto,
			inputs: map[source]*input{}, rounds: map[ast.Stmt]int{}, mixed: map[*ecs.Field]bool{},
		}
		l.indexed = l.path(l.Indexed)
		offer.Data = l
	}
	return l
}

// span says where a loop has got to, if it is over a group.
func (l *loop) span(offer vm.Offer) (s span, ok bool) {
	c, subject := l.compiler, offer.Subject
	if l.indexed != nil {
		subject = c.refresh(l.indexed).value
	}
	s.group = c.host.Group(subject)
	if s.group == nil {
		return s, false
	}
	s.end = int(max(min(float64(s.group.Len()), offer.Limit), 0))
	switch last := *offer.Control; {
	case last.IsNil():
		return s, true
	case offer.ByValue && last.Entity() != nil:
		s.from = c.world.Position(s.group, last.Entity().Entity()) + 1
		return s, s.from > 0
	case !offer.ByValue && last.Float() >= 0 && last.Float() <= float64(s.end):
		s.from = int(last.Float())
		return s, float64(s.from) == last.Float()
	}
	return s, false
}

// run commits members from the start of a span. It returns the position that it reached,
// and how many members the interpreter should take from there.
func (l *loop) run(s span) (reached, interpreted int) {
	c, start := l.compiler, 0
	reached = s.from
	for _, table := range s.group.Tables() {
		first, end := reached+interpreted-start, min(table.Len(), s.end-start)
		start += table.Len()
		c.entry.spent += tableCost
		if first >= end {
			continue
		}
		if end-first < minRows && !eager {
			interpreted += end - first
			continue
		}
		site := c.siteOf(l, table)
		delayed := site.backOff(end - first)
		interpreted += delayed
		if delayed == end-first {
			continue
		}
		if interpreted > 0 {
			break
		}
		done := site.run(start-table.Len(), first, end)
		reached += done
		if first+done < end {
			return reached, 1
		}
	}
	return reached, interpreted
}
