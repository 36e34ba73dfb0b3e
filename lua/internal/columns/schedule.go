package columns

import (
	"cmp"
	"slices"
)

// scheduler puts the nodes that a program needs in an order, and renumbers them as steps.
type scheduler struct {
	*program
	nodes       []node
	recurrences map[ref]*recurrence // by each of their opCarried
	reads       []variableSet       // by node
	placed      []ref               // by node; none until it has a step
}

func newScheduler(p *program, g *graph, recurrences []*recurrence) *scheduler {
	s := &scheduler{
		program: p, nodes: g.nodes, recurrences: map[ref]*recurrence{},
		reads: g.carriedReads(), placed: make([]ref, len(g.nodes)),
	}
	for _, r := range recurrences {
		for _, state := range r.states {
			s.recurrences[state.node] = r
		}
	}
	return s
}

// countUses counts how often each node is used by the results, or by nodes that are.
func (s *scheduler) countUses() []int {
	uses := make([]int, len(s.nodes))
	var use func(ref)
	use = func(r ref) {
		uses[r]++
		if uses[r] > 1 {
			return
		}
		for _, operand := range s.nodes[r].operands() {
			use(*operand)
		}
		if recurrence := s.recurrences[r]; recurrence != nil {
			for _, operand := range recurrence.operands() {
				use(*operand)
			}
		}
	}
	for _, t := range s.traps {
		use(t.rows)
	}
	for _, result := range s.results() {
		use(*result)
	}
	return uses
}

// schedule finds the likely traps first. A trap cuts the chunk short, so the steps after it
// do not work on rows that would be thrown away. What needs the carried variables comes last,
// as another core can do the rest before the chunk ahead of it is done.
func (s *scheduler) schedule(uses []int) {
	s.steps = make([]step, firstNode)
	s.placed[all] = all
	for r, n := range s.nodes {
		if ref(r) >= firstNode && uses[r] > 0 && n.isUniform() {
			s.place(ref(r))
		}
	}
	s.firstVarying = ref(len(s.steps))
	s.placeTraps(func(t trap) bool { return t.likely })
	s.placeTraps(func(t trap) bool { return !t.likely && s.reads[t.rows] == 0 })
	for _, needed := range s.results() {
		s.placeIndependent(*needed)
	}
	s.placeTraps(func(t trap) bool { return !t.likely && s.reads[t.rows] != 0 })
	for _, result := range s.results() {
		*result = s.place(*result)
	}
	s.renumberRates()
}

func (s *scheduler) placeTraps(wanted func(trap) bool) {
	for i, t := range s.traps {
		if wanted(t) {
			s.emit(step{node: node{op: opTrap, a: s.place(t.rows), index: i}})
		}
	}
}

// placeIndependent places a result, or what its recurrence needs, if that needs no carried variable.
func (s *scheduler) placeIndependent(r ref) {
	wanted := []*ref{&r}
	if recurrence := s.recurrences[r]; recurrence != nil && s.placed[r] == none {
		wanted = recurrence.operands()
	}
	for _, each := range wanted {
		if s.reads[*each] == 0 {
			s.place(*each)
		}
	}
}

func (s *scheduler) emit(next step) ref {
	s.steps = append(s.steps, next)
	return ref(len(s.steps) - 1)
}

// place returns a node's step, which comes after those of its operands.
func (s *scheduler) place(r ref) ref {
	if r == none || s.placed[r] != none {
		return s.placed[r]
	}
	if recurrence := s.recurrences[r]; recurrence != nil {
		s.placeRecurrence(recurrence)
		return s.placed[r]
	}
	next := step{node: s.nodes[r]}
	for _, operand := range next.operands() {
		*operand = s.place(*operand)
	}
	s.note(&next)
	s.placed[r] = s.emit(next)
	return s.placed[r]
}

// note adds what a step uses to the program's lists.
func (s *scheduler) note(next *step) {
	switch {
	case next.op == opInput && next.input.kind == kindText:
		s.texts = append(s.texts, next.input)
	case next.op == opInput && next.input.kind == kindObject:
		next.index = len(s.objects)
		s.objects = append(s.objects, next.input)
	case next.op == opLoad:
		next.loadIndex = s.loads
		s.loads++
	}
}

func (s *scheduler) placeRecurrence(r *recurrence) {
	for _, operand := range r.operands() {
		*operand = s.place(*operand)
	}
	for i := range r.states {
		state := &r.states[i]
		s.placed[state.node] = s.emit(step{node: s.nodes[state.node]})
		state.node = s.placed[state.node]
	}
	scan := s.emit(step{node: node{op: opScan}, recurrence: r})
	s.firstScan = cmp.Or(s.firstScan, scan)
}

// renumberRates drops those whose masks no step needs, which errs on the interpreter's side.
func (s *scheduler) renumberRates() {
	for i := range s.price.rates {
		rate := &s.price.rates[i]
		rate.rows = s.placed[rate.rows]
	}
	s.price.rates = slices.DeleteFunc(s.price.rates, func(r rate) bool { return r.rows == none })
}

// uses returns the steps whose results a step needs.
func (s *step) uses() []*ref {
	if s.op == opScan {
		return s.recurrence.operands()
	}
	operands := s.operands()
	return operands[:]
}

// allocate reuses registers as soon as it can, so that few need to stay in the cache.
func (p *program) allocate() {
	const released = 0
	lastUse := make([]int, len(p.steps))
	for i := range p.steps {
		for _, operand := range p.steps[i].uses() {
			lastUse[*operand] = i
		}
	}
	for _, r := range p.results() {
		lastUse[*r] = len(p.steps)
	}
	var free []int
	for i := int(p.firstVarying); i < len(p.steps); i++ {
		s := &p.steps[i]
		switch last := len(free) - 1; {
		case !s.givesNumbers():
		case s.op == opSelect && lastUse[s.b] == i && s.b >= p.firstVarying: // it can patch b where it lies
			s.register = p.steps[s.b].register
			lastUse[s.b] = released
		case last >= 0:
			s.register = free[last]
			free = free[:last]
		default:
			s.register = p.registers
			p.registers++
		}
		for _, operand := range s.uses() {
			if used := &p.steps[*operand]; *operand >= p.firstVarying && lastUse[*operand] == i && used.givesNumbers() {
				free = append(free, used.register)
				lastUse[*operand] = released
			}
		}
	}
}
