package wasmopt

import "slices"

// part is one node, or a loop. In a list of parts, jumps only go forward or to the head of a loop around them.
type part struct {
	// head is the node, or the one that the loop starts with.
	head int
	// body is nil unless it is a loop.
	body []part
	// first and last are the ranks of its nodes.
	first, last int
}

// nest orders what can be reached, and finds its loops.
func (g *graph) nest() []part {
	var roots []int
	all := map[int]bool{}
	for i := range g.nodes {
		g.nodes[i].rank = -1
		all[i] = true
		if g.nodes[i].entered {
			roots = append(roots, i)
		}
	}
	rank := 0
	parts := g.order(roots, all, &rank)
	g.markSideEntries(parts)
	return parts
}

// order lists the parts that the roots lead to, by jumps to the nodes in within.
func (g *graph) order(roots []int, within map[int]bool, rank *int) (parts []part) {
	search := &tarjan{graph: g, within: within, index: map[int]int{}, done: map[int]bool{}}
	for _, root := range roots {
		if search.index[root] == 0 {
			search.visit(root)
		}
	}
	for _, members := range slices.Backward(search.components) {
		head := members[0]
		p := part{head: head, first: *rank}
		repeats := within[head] && slices.Contains(g.nodes[head].next, head)
		if len(members) == 1 && !repeats {
			g.nodes[head].rank = *rank
			*rank++
		} else {
			rest := map[int]bool{}
			for _, member := range members[1:] {
				rest[member] = true
			}
			p.body = g.order([]int{head}, rest, rank)
		}
		p.last = *rank - 1
		parts = append(parts, p)
	}
	return parts
}

// tarjan finds strongly connected components, last first. Each starts with the node that was reached first.
type tarjan struct {
	*graph
	within, done map[int]bool
	index        map[int]int // from 1
	stack        []int
	components   [][]int
}

// visit returns the lowest index that the node leads back to.
func (t *tarjan) visit(n int) (low int) {
	low = len(t.index) + 1
	t.index[n] = low
	height := len(t.stack)
	t.stack = append(t.stack, n)
	for _, next := range t.nodes[n].next {
		switch {
		case !t.within[next] || t.done[next]:
		case t.index[next] == 0:
			low = min(low, t.visit(next))
		default:
			low = min(low, t.index[next])
		}
	}
	if low == t.index[n] {
		members := slices.Clone(t.stack[height:])
		for _, member := range members {
			t.done[member] = true
		}
		t.components = append(t.components, members)
		t.stack = t.stack[:height]
	}
	return low
}

func (p *part) holds(n *node) bool { return p.first <= n.rank && n.rank <= p.last }

// markSideEntries finds the jumps into the middle of a loop, which goto can make.
func (g *graph) markSideEntries(parts []part) {
	for _, p := range parts {
		if p.body == nil {
			continue
		}
		for i := range g.nodes {
			for _, next := range g.nodes[i].next {
				if next != p.head && p.holds(&g.nodes[next]) && !p.holds(&g.nodes[i]) {
					g.nodes[next].entered = true
				}
			}
		}
		g.markSideEntries(p.body)
	}
}
