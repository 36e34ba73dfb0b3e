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
	last       int32
	sweeps     bool
}

// Sweep returns a probe for the items that a shape at x, y meets as it moves by
// dx, dy, which may be zero. A key is a fraction of the move.
func Sweep(s Shape, x, y, dx, dy float64, layers uint64) Probe {
	extra := slack(math.Abs(x) + math.Abs(y) + math.Abs(dx) + math.Abs(dy) + s.HalfW + s.HalfH + s.Radius)
	halfW, halfH := s.HalfW+s.Radius+extra, s.HalfH+s.Radius+extra
	return Probe{Box{x - halfW, y - halfH, x + halfW, y + halfH}, inverse(dx), inverse(dy), layers, 1, math.MaxInt32, true}
}

// Nearby returns a probe for the items within radius of x, y. A key is the
// [Square] of a distance.
func Nearby(x, y, radius float64, layers uint64) Probe {
	return Probe{box: Point(x, y), layers: layers, limit: radius * radius, last: math.MaxInt32}
}

// inverse stays finite, as zero times infinity is NaN.
func inverse(d float64) float64 {
	if math.Abs(d) < 1e-200 {
		return 1e200
	}
	return 1 / d
}

// Admits says whether an item with this key is within the limit.
func (p *Probe) Admits(key float64, item int) bool {
	return key < p.limit || key == p.limit && item <= int(p.last)
}

// Tighten gives up on greater keys, and on later items with an equal one.
func (p *Probe) Tighten(key float64, item int) { p.limit, p.last = key, int32(item) }

// Search visits the items that p admits, lower keys tending to come first.
// Visit may tighten p.
func (t *Tree) Search(p *Probe, visit func(item int)) {
	if len(t.levels) > 0 {
		t.search(len(t.levels)-1, 0, p, visit)
	}
}

func (t *Tree) search(level, at int, p *Probe, visit func(item int)) {
	var keys [fanout]float64
	for {
		n := &t.levels[level][at]
		open := n.measure(p, &keys)
		if level > 0 && open != 0 && open&(open-1) == 0 { // the usual case needs no recursion
			level, at = level-1, at*fanout+bits.TrailingZeros8(open)
			continue
		}
		for open != 0 {
			i := lowest(&keys, open)
			open &^= 1 << i
			switch {
			case keys[i] > p.limit*(1+1e-14):
				return
			case !p.Admits(keys[i], int(n.first[i])):
			case level == 0:
				visit(int(n.first[i]))
			default:
				t.search(level-1, at*fanout+i, p, visit)
			}
		}
		return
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
			keys[i], limit = max(left*p.invX, top*p.invY, 0), min(right*p.invX, bottom*p.invY, limit)
		} else {
			keys[i] = Square(max(left, -right, 0), max(top, -bottom, 0))
		}
		if keys[i] <= limit {
			open |= 1 << i
		}
	}
	return open
}
