package nav

import (
	"image"
	"math"
	"math/bits"
	"slices"
)

// Finder finds paths with A*. It keeps its memory from one to the next.
type Finder struct {
	// Spend is told of the work as it is done, and ends the search by returning true.
	Spend func(items int) bool

	visits       []visit
	touched      []int32
	open         queue
	starts, ends []image.Point
}

// visit is the best way to a node so far. One with no cost has not been reached.
type visit struct {
	cost   float32
	move   uint8
	closed bool
}

// noMove marks a node at which a search starts.
const noMove = uint8(len(moves))

// Path returns points that end at the goal, each in a clear line from the one before, or nil.
func (f *Finder) Path(l *Lattice, from, to Point) []Point {
	if l.buries(to) {
		return nil
	}
	points := []Point{from}
	if l.buries(from) { // step out first
		f.starts = l.entrances(f.starts[:0], from, 0, func(p Point) bool { return l.sees(from, p) })
		if len(f.starts) == 0 {
			return nil
		}
		points = append(points, l.place(f.starts[0]))
		from = points[1]
	}
	if l.isClear(from, to) {
		return append(points[1:], to)
	}
	f.starts = l.entrances(f.starts[:0], from, 1, func(p Point) bool { return (!l.strays(from, p) || !l.strays(to, p)) && l.isClear(from, p) })
	f.ends = l.entrances(f.ends[:0], to, 1, func(p Point) bool { return !l.strays(to, p) && l.isBeside(p, to) && l.isClear(p, to) })
	end, found := f.search(l, from, to)
	if !found {
		return nil
	}
	way := append(f.trace(l, end), from)
	slices.Reverse(way)
	return append(points[1:], f.tighten(l, append(way, to))[1:]...)
}

// buries says whether a point is inside the obstacles, in a seam between them or not.
func (l *Lattice) buries(p Point) bool {
	var corners uint8
	for _, obstacle := range l.obstacles(between(p, p).Grown(thinnest)) {
		for i, diagonal := range moves[straightMoves:] {
			if obstacle.Holds(Point{p.X + float64(float64(diagonal.X)*slack), p.Y + float64(float64(diagonal.Y)*slack)}) {
				corners |= 1 << i
			}
		}
	}
	return corners == 1<<4-1
}

// isBeside says whether a body at a node is about as near to a goal as one by a wall allows.
// It keeps a path from ending down a passage that the body does not fit.
func (l *Lattice) isBeside(p, goal Point) bool {
	home := Rect{l.X, l.Y, l.place(l.bounds().Max).X - l.StepX, l.place(l.bounds().Max).Y - l.StepY}
	return !home.Holds(goal) || between(p, p).clearance(goal) <= l.Radius+float64(1.5*max(l.StepX, l.StepY))
}

// search returns the end at which the shortest way arrives.
func (f *Finder) search(l *Lattice, from, to Point) (end image.Point, found bool) {
	for _, index := range f.touched {
		f.visits[index] = visit{}
	}
	f.touched, f.open = f.touched[:0], f.open[:0]
	if len(f.visits) < l.Nodes() {
		f.visits = make([]visit, l.Nodes())
	}
	if len(f.ends) == 0 {
		return end, false
	}
	// Costs are in steps, from 1, to suit a float32.
	aspect, goal := l.StepY/l.StepX, l.nearest(to)
	diagonal := distance(Point{}, Point{1, aspect})
	costs := [len(moves)]float64{1, 1, aspect, aspect, diagonal, diagonal, diagonal, diagonal}
	reach := func(n image.Point, cost float64, move uint8) {
		index := l.index(n)
		v := &f.visits[index]
		if v.closed || v.cost != 0 && v.cost <= float32(cost) {
			return
		}
		if v.cost == 0 {
			f.touched = append(f.touched, int32(index))
		}
		v.cost, v.move = float32(cost), move
		dx, dy := math.Abs(float64(n.X-goal.X)), math.Abs(float64(n.Y-goal.Y))
		left := dx + float64(dy*aspect) + float64(min(dx, dy)*(diagonal-1-aspect))
		f.open.push(float32(cost+float64(left*1.001)), index) // the excess breaks ties toward the goal
	}
	for _, n := range f.starts {
		reach(n, 1+min(distance(from, l.place(n))/l.StepX, maxRings), noMove)
	}
	home, homing := l.within(l.Home), l.Home.Holds(to)
	for len(f.open) > 0 && !f.Spend(0) {
		index := f.open.pop()
		v, n := &f.visits[index], l.node(index)
		if v.closed {
			continue
		}
		v.closed = true
		if slices.Contains(f.ends, n) {
			return n, true
		}
		flags := l.at(n)
		if homing && flags&away == 0 && !n.In(home.Inset(1)) {
			flags = confined(flags, n, home)
		}
		for open := uint8(flags); open != 0; open &= open - 1 {
			move := bits.TrailingZeros8(open)
			reach(n.Add(moves[move]), float64(v.cost)+costs[move], uint8(move))
		}
	}
	return end, false
}

// trace returns the nodes of the way to one, last first.
func (f *Finder) trace(l *Lattice, n image.Point) (way []Point) {
	for {
		way = append(way, l.place(n))
		move := f.visits[l.index(n)].move
		if move == noMove {
			return way
		}
		n = n.Sub(moves[move])
	}
}

// tighten pulls a way taut: it leaves out what points it can, draws the rest in to the
// corners that they go round, and looks again for points to leave out.
func (f *Finder) tighten(l *Lattice, way []Point) []Point {
	way = f.skip(l, way)
	for range 2 {
		for i := 1; i < len(way)-1 && !f.Spend(len(moves)); i++ {
			way[i] = l.drawnIn(way[i-1], way[i], way[i+1])
			way[i] = l.drawnIn(way[i+1], way[i], way[i-1])
		}
		way = f.skip(l, way)
	}
	return way
}

// skip goes from each point that it keeps to a far one in sight, found by doubling and halving.
func (f *Finder) skip(l *Lattice, way []Point) []Point {
	kept := way[:1]
	for at := 0; at < len(way)-1; {
		from, stride, growing := way[at], 1, true
		for at++; stride > 0 && !f.Spend(stride); {
			inSight := at+stride < len(way) && l.isClear(from, way[at+stride])
			if inSight {
				at += stride
			}
			growing = growing && inSight
			if growing {
				stride *= 2
			} else {
				stride /= 2
			}
		}
		kept = append(kept, way[at])
	}
	return kept
}

// drawnIn slides a bend back toward one neighbour, for as long as the other stays in sight.
func (l *Lattice) drawnIn(toward, bend, other Point) Point {
	best, share := bend, 0.0
	for step := 0.5; step > 1.0/64; step /= 2 {
		p := along(bend, toward, share+step)
		if l.fits(p) && l.isClear(p, other) {
			best, share = p, share+step
		}
	}
	return best
}

// fits says whether the body has room at a point.
func (l *Lattice) fits(p Point) bool {
	return l.everyNear(p, p, l.Radius, func(obstacle Rect) bool { return !outline(obstacle, l.Radius).Holds(p) })
}

// queue is a binary heap of nodes, each below the bits of its positive priority.
// container/heap would box each entry.
type queue []uint64

func (q *queue) push(priority float32, index int) {
	entry := uint64(math.Float32bits(priority))<<32 | uint64(index)
	*q = append(*q, entry)
	heap, at := *q, len(*q)-1
	for ; at > 0 && heap[(at-1)/2] > entry; at = (at - 1) / 2 {
		heap[at] = heap[(at-1)/2]
	}
	heap[at] = entry
}

func (q *queue) pop() (index int) {
	heap := *q
	first, last := heap[0], len(heap)-1
	entry, at := heap[last], 0
	for child := 1; child < last; child = 2*at + 1 {
		if child+1 < last && heap[child+1] < heap[child] {
			child++
		}
		if heap[child] >= entry {
			break
		}
		heap[at] = heap[child]
		at = child
	}
	heap[at] = entry
	*q = heap[:last]
	return int(uint32(first))
}
