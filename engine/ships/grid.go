package ships

import (
	"math"
	"math/bits"
	"slices"
)

// grid is the broad phase: hashed cubic cells, in levels that are each four
// times as coarse as the last. A hull goes in the finest level where it spans
// at most three cells each way, so a station costs no more than a fighter.
// Hulls are entered with a margin, which lets a usual round look in just one cell.
type grid struct {
	// found is the hulls that the last query met, each once.
	found []int32

	hulls   []hull
	levels  []level
	buckets []int32 // the first link of each; 0 is none
	links   []link
	shift   int
	margin  float64
	seen    []uint32 // by hull, the last query that met it
	queries uint32
}

type level struct {
	rank    int
	perCell float64
	members []int32
}

type link struct{ hull, next int32 }

type cell struct{ x, y, z int64 }

// build indexes hulls for queries that are about step long.
func (g *grid) build(hulls []hull, step float64) {
	const bucketsPerHull = 128 // sparse, so that a round in empty space reads one word
	g.hulls = hulls
	g.levels = g.levels[:0]
	g.links = append(g.links[:0], link{}) // so that 0 is no link
	g.queries = 0
	order := bits.Len(uint(len(hulls) * bucketsPerHull))
	g.shift = 64 - order
	g.buckets = append(g.buckets[:0], make([]int32, 1<<order)...)
	g.seen = append(g.seen[:0], make([]uint32, len(hulls))...)

	g.margin = 0.75 * step
	total := 0
	for at := range hulls {
		total += g.rank(at)
	}
	// Levels are two ranks apart, and placed so that the usual hull fits one exactly.
	usual := int(math.Ceil(float64(total) / float64(max(len(hulls), 1))))
	for at := range hulls {
		rank := g.rank(at)
		g.insert(g.level(rank+(rank-usual)&1), int32(at))
	}
}

// rank returns the first power of two that is over half as wide as a hull and its margin.
func (g *grid) rank(at int) int {
	half := extent(g.hulls[at].bounds.half) + g.margin
	_, power := math.Frexp(min(max(half, 1e-9), math.MaxFloat64))
	return power
}

// level returns the level whose cells are 2^rank wide.
func (g *grid) level(rank int) *level {
	at := slices.IndexFunc(g.levels, func(l level) bool { return l.rank == rank })
	if at < 0 {
		at = len(g.levels)
		g.levels = slices.Grow(g.levels, 1)[:at+1]
		g.levels[at] = level{rank, math.Ldexp(1, -rank), g.levels[at].members[:0]}
	}
	return &g.levels[at]
}

func (g *grid) insert(l *level, at int32) {
	l.members = append(l.members, at)
	b := g.hulls[at].bounds.grown(g.margin)
	low, high := l.cell(b.centre.Sub(b.half)), l.cell(b.centre.Add(b.half))
	for x := low.x; x <= min(high.x, low.x+3); x++ {
		for y := low.y; y <= min(high.y, low.y+3); y++ {
			for z := low.z; z <= min(high.z, low.z+3); z++ {
				bucket := g.bucket(x, y, z)
				g.links = append(g.links, link{at, *bucket})
				*bucket = int32(len(g.links) - 1)
			}
		}
	}
}

func (l *level) cell(p vec3) cell {
	return cell{coordinate(p.X * l.perCell), coordinate(p.Y * l.perCell), coordinate(p.Z * l.perCell)}
}

// coordinate rounds down. Whatever is too far off to count shares the outermost cell.
func coordinate(x float64) int64 {
	const edge = 1 << 40
	switch {
	case x > edge:
		return 2 * edge
	case x > -edge:
		return int64(float64(x) + edge)
	}
	return 0
}

func (g *grid) bucket(x, y, z int64) *int32 {
	hash := uint64(x)*0x9e3779b97f4a7c15 + uint64(y)*0xc2b2ae3d27d4eb4f + uint64(z)*0x165667b19e3779f9
	return &g.buckets[hash>>g.shift]
}

// query sets found to the hulls whose bounds overlap a step's, and says whether there are any.
func (g *grid) query(from, step vec3) bool {
	bounds := span(from, step)
	g.found = g.found[:0]
	g.queries++
	short := bounds.half.X <= g.margin && bounds.half.Y <= g.margin && bounds.half.Z <= g.margin
	for i := range g.levels {
		if l := &g.levels[i]; short {
			g.visitCell(coordinate(bounds.centre.X*l.perCell), coordinate(bounds.centre.Y*l.perCell), coordinate(bounds.centre.Z*l.perCell), &bounds)
		} else {
			g.visitLevel(l, &bounds)
		}
	}
	return len(g.found) > 0
}

// visitLevel looks in every cell that a box covers, or at every hull if that is less work.
func (g *grid) visitLevel(l *level, bounds *box) {
	low, high := l.cell(bounds.centre.Sub(bounds.half)), l.cell(bounds.centre.Add(bounds.half))
	if float64(high.x-low.x+1)*float64(high.y-low.y+1)*float64(high.z-low.z+1) > float64(len(l.members)) {
		for _, at := range l.members {
			g.visit(at, bounds)
		}
		return
	}
	for x := low.x; x <= high.x; x++ {
		for y := low.y; y <= high.y; y++ {
			for z := low.z; z <= high.z; z++ {
				g.visitCell(x, y, z, bounds)
			}
		}
	}
}

func (g *grid) visitCell(x, y, z int64, bounds *box) {
	for next := *g.bucket(x, y, z); next != 0; next = g.links[next].next {
		g.visit(g.links[next].hull, bounds)
	}
}

func (g *grid) visit(at int32, bounds *box) {
	if g.hulls[at].bounds.overlaps(bounds) && g.seen[at] != g.queries {
		g.seen[at] = g.queries
		g.found = append(g.found, at)
	}
}
