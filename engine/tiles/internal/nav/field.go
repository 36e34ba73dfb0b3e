package nav

import (
	"image"
	"math"
	"slices"
)

// nearSide is the side, in nodes, of the square round a target that is never out of date.
const nearSide = 25

// Field leads bodies to a target. The square round the target is flooded anew as soon
// as anything changes, and so follows from the world. The rest is flooded a little in
// each tick, and must be saved.
type Field struct {
	frame Frame
	far   flood
	// seeds and version are what the far flood was started for.
	seeds   []image.Point
	version uint64

	target Point
	near   nearFlood
}

type nearFlood struct {
	flood
	frame        Frame
	square       image.Rectangle
	seeds, spare []image.Point
	version      uint64
}

// Frame returns the one whose lattice [Field.Advance] needs.
func (f *Field) Frame() Frame { return f.frame }

// Busy says whether a flood is under way.
func (f *Field) Busy() bool { return f.far.waiting > 0 }

// Follow tells the field where its target is. The version must differ whenever the obstacles do.
func (f *Field) Follow(l *Lattice, target Point, version uint64) {
	f.target = target
	near := &f.near
	goal, homing := l.nearest(target), l.Home.Holds(target)
	moreRings := 0
	if l.at(goal)&blocked != 0 {
		moreRings = 1
	}
	seeds := l.entrances(near.spare[:0], target, moreRings, func(p Point) bool { return !l.strays(target, p) && l.sees(target, p) })
	square := image.Rectangle{goal, goal.Add(image.Pt(1, 1))}.Inset(-nearSide / 2).Intersect(l.bounds())
	same := near.frame == l.Frame && near.version == version && near.square == square && near.homing == homing &&
		near.goal == goal.Sub(square.Min) && slices.Equal(seeds, near.seeds)
	near.seeds, near.spare = seeds, near.seeds
	if !same {
		near.frame, near.version = l.Frame, version
		near.square, near.homing = square, homing
		near.goal = goal.Sub(square.Min)
		near.cover(l)
	}

	if f.Busy() {
		if version != f.version {
			f.version = 0 // it has seen two worlds
		}
		return
	}
	if f.frame != l.Frame {
		f.frame, f.version = l.Frame, 0
		f.far.signs = make([]sign, l.Nodes())
	}
	if f.version != version || f.far.homing != homing || !slices.Equal(f.seeds, seeds) {
		f.seeds, f.version = append(f.seeds[:0], seeds...), version
		f.far.goal, f.far.homing = goal, homing
		f.far.start(seeds, int(l.Columns))
	}
}

// cover floods the whole square.
func (n *nearFlood) cover(l *Lattice) {
	var nodes [nearSide * nearSide]node
	inner := n.square.Inset(1)
	for y := n.square.Min.Y; y < n.square.Max.Y; y++ {
		for x := n.square.Min.X; x < n.square.Max.X; x++ {
			here := image.Pt(x, y)
			flags := l.at(here)
			if !here.In(inner) {
				flags = confined(flags, here, n.square)
			}
			nodes[n.index(here)] = flags
		}
	}
	seeds := n.spare[:0]
	for _, seed := range n.seeds {
		if seed.In(n.square) {
			seeds = append(seeds, seed.Sub(n.square.Min))
		}
	}
	n.spare = seeds
	n.signs = append(n.signs[:0], make([]sign, len(nodes))...)
	n.start(seeds, nearSide)
	n.run(&area{nodes: nodes[:], columns: nearSide, home: l.within(l.Home).Sub(n.square.Min)}, len(nodes))
}

func (n *nearFlood) index(at image.Point) int {
	return (at.Y-n.square.Min.Y)*nearSide + at.X - n.square.Min.X
}

// Advance takes the flood that is under way up to so many nodes further.
func (f *Field) Advance(l *Lattice, budget int) {
	f.far.run(&area{l.nodes, int(l.Columns), l.within(l.Home), l}, budget)
	if !f.Busy() {
		f.far.finish()
	}
}

// signAt prefers the near flood, unless the far one is still in a former frame.
func (f *Field) signAt(n image.Point) sign {
	if near := &f.near; n.In(near.square) && near.signs[near.index(n)] != 0 && near.frame == f.frame {
		return near.signs[near.index(n)]
	}
	return f.far.signs[f.frame.index(n)]
}

// Steer returns the move, of a length up to stride, that takes a body of some radius toward
// the target. With no way there, it is straight. It may be called from many goroutines.
func (f *Field) Steer(p Point, radius, stride float64) (dx, dy float64) {
	n := f.frame.nearest(p)
	mark := f.signAt(n)
	switch {
	case mark == 0:
		return Toward(p, f.wayBack(p, n), stride)
	case mark&(leads|direct) == direct:
		return Toward(p, f.target, stride)
	}
	step := moves[mark&moveBits]
	next := f.frame.place(n.Add(step))
	if mark&direct != 0 {
		dx, dy = Toward(p, f.target, stride)
	} else {
		scale := stride / distance(p, next)
		dx, dy = float64((next.X-p.X)*scale), float64((next.Y-p.Y)*scale)
	}
	if mark&moveBits >= straightMoves || mark&narrow == 0 && f.signAt(n.Add(step))&narrow == 0 {
		return dx, dy
	}
	room := f.frame.Radius - radius
	if step.X != 0 {
		dy, dx = linedUp(dy, dx, next.Y-p.Y, room, stride)
		return dx, dy
	}
	return linedUp(dx, dy, next.X-p.X, room, stride)
}

// linedUp turns a move further toward the middle of a passage if the body is too far
// off to enter it. Aiming at the middle alone would never quite get a snug one in.
func linedUp(across, ahead, offset, room, stride float64) (newAcross, newAhead float64) {
	needed := math.Abs(offset) - room
	if needed <= 0 {
		return across, ahead
	}
	needed = min(needed, float64(0.9*stride))
	if across*offset > 0 && needed <= math.Abs(across) {
		return across, ahead
	}
	return math.Copysign(needed, offset), math.Copysign(math.Sqrt(float64(stride*stride)-float64(needed*needed)), ahead)
}

// wayBack returns where to head from a node with no sign: for the nearest
// neighbour that has one, or else for the target.
func (f *Field) wayBack(p Point, n image.Point) Point {
	best, least := f.target, math.Inf(1)
	for _, step := range moves {
		neighbour := n.Add(step)
		if !neighbour.In(f.frame.bounds()) || f.signAt(neighbour) == 0 {
			continue
		}
		if place := f.frame.place(neighbour); distance(p, place) < least {
			best, least = place, distance(p, place)
			if f.signAt(neighbour)&direct != 0 && distance(p, f.target) < distance(place, f.target) {
				best = f.target
			}
		}
	}
	return best
}

// Toward returns the move from one point to another, cut short at stride.
func Toward(from, to Point, stride float64) (dx, dy float64) {
	dx, dy = to.X-from.X, to.Y-from.Y
	if length := distance(from, to); length > stride {
		return float64(dx / length * stride), float64(dy / length * stride)
	}
	return dx, dy
}
