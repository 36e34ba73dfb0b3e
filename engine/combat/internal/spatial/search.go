package spatial

import (
	"math"
	"math/bits"
)

// Probe is a search in progress. It gives each box a key, and passes over those
// whose keys are beyond its limit. The assembly knows its layout.
type Probe struct {
	box        Box
	invX, invY float64
	layers     uint64
	limit      float64
	// last is the highest number that an item may have if its key equals the limit.
	last int
	// offset is added to the tree's own numbers.
	offset int
	sweeps bool
	// unordered spares the work of taking lower keys first.
	unordered bool
}

// Sweep returns a probe for the items that a shape at x, y meets as it moves by
// dx, dy, which may be zero. A key is a fraction of the move.
func Sweep(s Shape, x, y, dx, dy float64) Probe {
	extra := slack(math.Abs(x) + math.Abs(y) + math.Abs(dx) + math.Abs(dy) + s.HalfW + s.HalfH + s.Radius)
	halfW, halfH := s.HalfW+s.Radius+extra, s.HalfH+s.Radius+extra
	return Probe{
		box: Box{x - halfW, y - halfH, x + halfW, y + halfH}, invX: inverse(dx), invY: inverse(dy),
		limit: 1, last: math.MaxInt, sweeps: true,
	}
}

// Nearby returns a probe for the items within radius of x, y. A key is the
// [Square] of a distance.
func Nearby(x, y, radius float64) Probe {
	return Probe{box: Point(x, y), limit: radius * radius, last: math.MaxInt}
}

// Overlap returns a probe for the items that a shape at x, y overlaps. A key is
// at most the [Square] of the distance from x, y.
func Overlap(s Shape, x, y float64, nearestFirst bool) Probe {
	radius := s.Radius + slack(math.Abs(x)+math.Abs(y)+s.HalfW+s.HalfH+s.Radius)
	return Probe{box: Box{x - s.HalfW, y - s.HalfH, x + s.HalfW, y + s.HalfH}, limit: radius * radius, last: math.MaxInt, unordered: !nearestFirst}
}

// inverse stays finite, as zero times infinity is NaN.
func inverse(d float64) float64 {
	if math.Abs(d) < 1e-200 {
		return 1e200
	}
	return 1 / d
}

// Admits says whether an item with this key is within the limit.
func (p *Probe) Admits(key float64, number int) bool {
	return key < p.limit || key == p.limit && number <= p.last
}

// Tighten gives up on greater keys, and on later items with an equal one.
func (p *Probe) Tighten(key float64, number int) {
	p.limit, p.last = key, number
}

// Narrow is Tighten for a key that may be beyond the limit, when it does nothing.
func (p *Probe) Narrow(key float64, number int) {
	if p.Admits(key, number) {
		p.Tighten(key, number)
	}
}

// Search visits the items on some layers that p admits, lower keys tending to come
// first. To p an item's number is offset more than its own. Visit may tighten p.
func (t *Tree) Search(p *Probe, layers uint64, offset int, visit func(item int)) {
	p.layers, p.offset = layers, offset
	t.search(&t.nodes[t.root], p, visit)
}

func (t *Tree) search(n *node, p *Probe, visit func(item int)) {
	var keys [fanout]float64
	open := n.measure(p, &keys)
	for !n.leaf && open != 0 && open&(open-1) == 0 { // the usual case needs no recursion
		n = &t.nodes[n.child[bits.TrailingZeros8(open)%fanout]]
		open = n.measure(p, &keys)
	}
	for open != 0 {
		i := bits.TrailingZeros8(open) % fanout
		if !p.unordered && open&(open-1) != 0 {
			i = lowest(&keys, open)
			if keys[i] > p.limit*(1+1e-14) {
				return
			}
		}
		open &^= 1 << i
		switch {
		case !p.Admits(keys[i], p.offset+int(n.lowest[i])):
		case n.leaf:
			visit(int(n.lowest[i]))
		default:
			t.search(&t.nodes[n.child[i]], p, visit)
		}
	}
}

// lowest returns the open child with the lowest key. Keys are never negative, so
// their bits sort as they do, and the child can ride in the lowest three.
// Losing those can misorder near ties, which search allows for.
func lowest(keys *[fanout]float64, open uint8) int {
	best := uint64(math.MaxUint64)
	for ; open != 0; open &= open - 1 {
		i := bits.TrailingZeros8(open) % fanout
		best = min(best, math.Float64bits(keys[i])&^(fanout-1)|uint64(i))
	}
	return int(best % fanout)
}

// measurePortable sets each child's key, and returns a bit for each that is on
// one of p's layers and within its limit.
func (n *node) measurePortable(p *Probe, keys *[fanout]float64) (open uint8) {
	for i := range fanout {
		if n.layers[i]&p.layers == 0 {
			continue
		}
		left, right := n.minX[i]-p.box.MaxX, n.maxX[i]-p.box.MinX
		top, bottom := n.minY[i]-p.box.MaxY, n.maxY[i]-p.box.MinY
		limit := p.limit
		if p.sweeps {
			if p.invX < 0 {
				left, right = right, left
			}
			if p.invY < 0 {
				top, bottom = bottom, top
			}
			keys[i] = max(left*p.invX, top*p.invY, 0)
			limit = min(right*p.invX, bottom*p.invY, limit)
		} else {
			keys[i] = Square(max(left, -right, 0), max(top, -bottom, 0))
		}
		if keys[i] <= limit {
			open |= 1 << i
		}
	}
	return open
}
