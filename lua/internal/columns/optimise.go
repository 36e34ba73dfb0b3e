package columns

import (
	"math"
	"slices"

	"github.com/umg/umg/lua/internal/columns/lanes"
)

// fuse makes one pass of a product and the sum that alone uses it.
func fuse(nodes []node, uses []int) {
	for i, sum := range nodes {
		if sum.op != opKernel || sum.kernel != lanes.Add {
			continue
		}
		for _, pair := range [][2]ref{{sum.a, sum.b}, {sum.b, sum.a}} {
			if product := nodes[pair[0]]; product.op == opKernel && product.kernel == lanes.Multiply && uses[pair[0]] == 1 {
				nodes[i] = node{op: opKernel, kernel: lanes.MultiplyAdd, a: product.a, b: product.b, c: pair[1], mask: sum.mask}
			}
		}
	}
}

// dropCoveredTraps drops the check that a number is not NaN, which is how a
// column holds nil, if a NaN there would fail another check anyway. Most loops
// are then left with a check for each column that they write.
func (p *program) dropCoveredTraps(g *graph) {
	for i := 0; i < len(p.traps); i++ {
		check, rows, ok := g.rangeCheck(p.traps[i])
		if !ok || !g.isConstant(check.b, math.Inf(-1)) || !g.isConstant(check.c, math.Inf(1)) {
			continue
		}
		spoilt := g.spreadNaN(check.a, rows)
		covered := slices.ContainsFunc(p.traps, func(other trap) bool {
			later, where, ok := g.rangeCheck(other)
			return ok && other.rows != p.traps[i].rows && spoilt[later.a] && g.implies(rows, where)
		})
		if covered {
			p.traps = slices.Delete(p.traps, i, i+1)
			i--
		}
	}
}

// rangeCheck recognises a trap for the rows, among some, where a number is out of a range.
func (g *graph) rangeCheck(t trap) (check node, rows ref, ok bool) {
	failed := g.nodes[t.rows]
	check = g.nodes[failed.b]
	return check, failed.a, failed.op == opAndNot && check.op == opCompare && check.kernel == lanes.Within
}

// spreadNaN says which nodes are sure to be NaN, if they are worked out at all,
// in those of some rows where x is.
func (g *graph) spreadNaN(x, rows ref) []bool {
	spoilt := make([]bool, len(g.nodes))
	spoilt[x] = true
	for i := int(x) + 1; i < len(spoilt); i++ {
		switch n := &g.nodes[i]; {
		case n.op == opKernel && (n.kernel == lanes.Min || n.kernel == lanes.Max):
			spoilt[i] = spoilt[n.b]
		case n.op == opKernel:
			spoilt[i] = spoilt[n.a] || spoilt[n.b]
		case n.op == opFunction:
			spoilt[i] = n.function.keepsNaN && (spoilt[n.a] || spoilt[n.b])
		case n.op == opSelect:
			spoilt[i] = spoilt[n.a] && (spoilt[n.b] || g.implies(rows, n.mask))
		}
	}
	return spoilt
}
