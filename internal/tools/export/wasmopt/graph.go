package wasmopt

import "slices"

// node is the code between two places that Go's jump table can reach.
type node struct {
	// code ends in a jump, a return or a trap.
	code []instruction
	next []int // where it jumps, highest first
	// entered says that it is reached through a table: to resume, or by a jump into the middle of a loop.
	entered bool
	// jumpedTo counts the jumps to it.
	jumpedTo int
	// rank is its place in the new order.
	rank int
}

// graph is a function's nodes, of which the first is its start.
type graph struct {
	nodes []node
	// nodeAt has the node for each value of pcLocal.
	nodeAt []int64
}

var (
	// goJump is a branch by way of the table.
	goJump = []instruction{{op: i32Const, arg: anyArg}, {op: localSet, arg: pcLocal}, {op: br, arg: anyArg}}
	// goTable follows a block for each node.
	goTable = []instruction{{op: localGet, arg: pcLocal}, {op: brTable}, {op: end}}
)

// findGraph takes apart a function of this shape, in which the outer block and the loop may each be missing:
//
//	block loop block... br_table end NODE end NODE ... end unreachable end i32.const 1 end
func findGraph(code []instruction) (g *graph, ok bool) {
	opened := slices.IndexFunc(code, func(in instruction) bool { return in.op != block && in.op != loop })
	if opened < 0 || !startsWith(code[opened:], goTable) {
		return nil, false
	}
	g = &graph{nodeAt: code[opened+1].depths}
	count := int(slices.Max(g.nodeAt)) + 1
	if count > opened {
		return nil, false
	}
	outer := code[:opened-count]
	var tail []instruction
	if slices.ContainsFunc(outer, func(in instruction) bool { return in.op == loop }) {
		tail = append(tail, instruction{op: end})
	}
	hasLoop := len(tail) > 0
	tail = append(tail, instruction{op: unreachable})
	if len(outer) > 0 && outer[0].op == block {
		tail = append(tail, instruction{op: end}, instruction{op: i32Const, arg: 1})
	}
	tail = append(tail, instruction{op: end})
	code = code[opened+len(goTable):]
	if len(outer) > 2 || !endsWith(code, tail) || !g.cut(code[:len(code)-len(tail)], count, hasLoop) {
		return nil, false
	}
	g.link()
	return g, true
}

// cut divides the code among the nodes, and names the branches that leave one.
func (g *graph) cut(code []instruction, count int, hasLoop bool) (ok bool) {
	g.nodes = make([]node, count)
	current, depth := 0, 0
	for ; len(code) > 0; code = code[1:] {
		in := code[0]
		toLoop := int64(depth + count - 1 - current)
		toUnwind := toLoop
		if hasLoop {
			toUnwind++
		}
		switch {
		case in.op == end && depth == 0:
			current++
			if current == count {
				return false
			}
			continue
		case in.op == end:
			depth--
		case in.op.opens():
			depth++
		case hasLoop && startsWith(code, goJump) && code[2].arg == toLoop && in.arg >= 0:
			in = instruction{op: jump, arg: g.nodeAt[min(int(in.arg), len(g.nodeAt)-1)]}
			code = code[len(goJump)-1:]
		case in.op == brIf && in.arg == toUnwind:
			in = instruction{op: unwindIf}
		case in.op == brTable, (in.op == br || in.op == brIf) && in.arg >= int64(depth):
			return false
		}
		g.nodes[current].code = append(g.nodes[current].code, in)
	}
	return current == count-1 && depth == 0
}

// link finds where a goroutine can resume, makes falling through a jump, and lists the jumps.
func (g *graph) link() {
	g.nodes[0].entered = true
	for i := range g.nodes {
		n := &g.nodes[i]
		last := i == len(g.nodes)-1
		// After a panic the runtime resumes at the call of deferreturn, which is a node by itself.
		n.entered = n.entered || len(n.code) == len(goCall) && startsWith(n.code, goCall[:callAt+1])
		switch {
		case n.endsIn(jump) || n.endsIn(ret) || n.endsIn(unreachable):
		case last:
			n.code = append(n.code, instruction{op: unreachable})
		case n.endsIn(unwindIf) && startsWith(g.nodes[i+1].code, []instruction{{op: unreachable}}):
			n.code = append(n.code, instruction{op: unreachable})
		default:
			g.nodes[i+1].entered = n.endsIn(unwindIf)
			n.code = append(n.code, instruction{op: jump, arg: int64(i + 1)})
		}
		for _, in := range n.code {
			if in.op == jump {
				n.next = append(n.next, int(in.arg))
				g.nodes[in.arg].jumpedTo++
			}
		}
		slices.Sort(n.next)
		slices.Reverse(n.next)
	}
}

func (n *node) endsIn(op opcode) bool { return len(n.code) > 0 && n.code[len(n.code)-1].op == op }
