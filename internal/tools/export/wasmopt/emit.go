package wasmopt

import "slices"

// emitter writes a graph as blocks and loops. To enter a loop in its middle,
// pcLocal says where, and a table at the head of each loop on the way reads it.
// While the function simply runs, it is 0.
type emitter struct {
	*graph
	code     []instruction
	labels   []label // outermost first
	hasLoops bool
}

// label is an open block, which ends just before its part, or the part's own open loop.
type label struct {
	*part
	isLoop bool
}

func (g *graph) emit() []instruction {
	parts := g.nest()
	e := &emitter{graph: g, hasLoops: slices.ContainsFunc(parts, func(p part) bool { return p.body != nil })}
	// Code that only a resumption reaches, such as what follows a recovery, may come before the start.
	if parts[0].head != 0 {
		parts = slices.Insert(parts, 0, g.leadIn())
	}
	e.parts(parts)
	e.add(unreachable, 0)
	e.add(end, 0)
	return e.code
}

// leadIn adds a node that comes before all others, and jumps to the start.
func (g *graph) leadIn() part {
	const rank = -2 // -1 is for what cannot be reached
	g.nodes = append(g.nodes, node{code: []instruction{{op: jump}}, rank: rank})
	return part{head: len(g.nodes) - 1, first: rank, last: rank}
}

func (e *emitter) add(op opcode, arg int64) { e.code = append(e.code, instruction{op: op, arg: arg}) }

func (e *emitter) open(op opcode, l label) {
	e.add(op, 0)
	e.labels = append(e.labels, l)
}

func (e *emitter) close() {
	e.add(end, 0)
	e.labels = e.labels[:len(e.labels)-1]
}

func (e *emitter) parts(parts []part) {
	for i := len(parts) - 1; i > 0; i-- {
		if !e.onlyFallenInto(parts, i) {
			e.open(block, label{part: &parts[i]})
		}
	}
	e.table(parts)
	for i := range parts {
		if i > 0 && !e.onlyFallenInto(parts, i) {
			e.close()
		}
		p := &parts[i]
		if p.body == nil {
			e.node(&e.nodes[p.head], i+1 < len(parts) && e.fallsInto(*p, parts[i+1]))
			continue
		}
		e.open(loop, label{p, true})
		e.parts(p.body)
		e.close()
	}
}

func (e *emitter) fallsInto(from, to part) bool {
	return from.body == nil && endsWith(e.nodes[from.head].code, []instruction{{op: jump, arg: int64(to.head)}})
}

// onlyFallenInto is true of a part that needs no label.
func (e *emitter) onlyFallenInto(parts []part, i int) bool {
	n := &e.nodes[parts[i].head]
	return parts[i].body == nil && !n.entered && n.jumpedTo == 1 && e.fallsInto(parts[i-1], parts[i])
}

// labelFor returns the label on the way to a node, and its depth.
func (e *emitter) labelFor(n int) (l label, depth int64) {
	for i, l := range slices.Backward(e.labels) {
		if l.isLoop && l.head == n || !l.isLoop && l.holds(&e.nodes[n]) {
			return l, int64(len(e.labels) - 1 - i)
		}
	}
	panic("wasmopt: a jump has no label")
}

// table goes to the part that holds the node that pcLocal names, unless that is the first.
func (e *emitter) table(parts []part) {
	all := part{first: parts[0].first, last: parts[len(parts)-1].last}
	var depths []int64
	lowest, depth := 0, int64(-1)
	for pc, i := range e.nodeAt {
		n := &e.nodes[i]
		switch {
		case !n.entered || !all.holds(n): // never asked for, so repeating is cheapest
		case parts[0].holds(n):
			depth = 0
		default:
			_, depth = e.labelFor(int(i))
			depth++
		}
		if depth < 0 {
			lowest = pc + 1
			continue
		}
		depths = append(depths, depth)
	}
	for len(depths) > 1 && depths[len(depths)-2] == depth {
		depths = depths[:len(depths)-1]
	}
	if len(depths) == 0 || slices.Max(depths) == 0 {
		return
	}
	e.add(localGet, pcLocal)
	e.add(ifThen, 0)
	e.add(localGet, pcLocal)
	if lowest > 0 {
		e.add(i32Const, int64(lowest))
		e.add(i32Sub, 0)
	}
	e.code = append(e.code, instruction{op: brTable, depths: depths})
	e.add(end, 0)
}

var conditionalJump = []instruction{{op: ifThen}, {op: jump, arg: anyArg}, {op: end}}

func (e *emitter) node(n *node, fallsThrough bool) {
	if n.entered {
		e.clearPC()
	}
	code := n.code
	if fallsThrough {
		code = code[:len(code)-1]
	}
	depth := int64(0)
	for ; len(code) > 0; code = code[1:] {
		in := code[0]
		if startsWith(code, conditionalJump) {
			target := int(code[1].arg)
			if l, out := e.labelFor(target); l.head == target {
				e.add(brIf, depth+out)
				code = code[len(conditionalJump)-1:]
				continue
			}
		}
		switch {
		case in.op == jump:
			e.jump(int(in.arg), depth)
			continue
		case in.op == unwindIf:
			e.code = append(e.code, unwind...)
			continue
		case in.op.opens():
			depth++
		case in.op == end:
			depth--
		}
		e.code = append(e.code, in)
		if in.op == callIndirect { // Go borrows the local for these
			e.clearPC()
		}
	}
}

// unwind is longer than a branch, but always the same, so it compresses better.
var unwind = []instruction{{op: ifThen}, {op: i32Const, arg: 1}, {op: ret}, {op: end}}

func (e *emitter) jump(target int, depth int64) {
	l, out := e.labelFor(target)
	if l.head != target {
		e.add(i32Const, int64(slices.Index(e.nodeAt, int64(target))))
		e.add(localSet, pcLocal)
	}
	e.add(br, depth+out)
}

func (e *emitter) clearPC() {
	if e.hasLoops {
		e.add(i32Const, 0)
		e.add(localSet, pcLocal)
	}
}
