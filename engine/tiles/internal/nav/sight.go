package nav

import (
	"image"
	"math"
)

func distance(a, b Point) float64 {
	dx, dy := b.X-a.X, b.Y-a.Y
	return math.Sqrt(float64(dx*dx) + float64(dy*dy))
}

func along(a, b Point, share float64) Point {
	return Point{a.X + float64((b.X-a.X)*share), a.Y + float64((b.Y-a.Y)*share)}
}

// crosses says whether the line from a to b goes inside r.
func (r Rect) crosses(a, b Point) bool {
	inX, outX := crossing(a.X, b.X, r.MinX, r.MaxX)
	inY, outY := crossing(a.Y, b.Y, r.MinY, r.MaxY)
	return max(inX, inY, 0) < min(outX, outY, 1)
}

// crossing returns the shares of the way at which it comes into a range and leaves it.
func crossing(from, to, least, most float64) (in, out float64) {
	if from == to {
		if from > least && from < most {
			return 0, 1
		}
		return 1, 0
	}
	a, b := (least-from)/(to-from), (most-from)/(to-from)
	return min(a, b), max(a, b)
}

// clearance returns how large a body at p could be without touching r.
func (r Rect) clearance(p Point) float64 { return max(r.MinX-p.X, p.X-r.MaxX, r.MinY-p.Y, p.Y-r.MaxY) }

// maxPieces is the most that a long line is cut into, so that each asks for few obstacles.
const maxPieces = 256

// everyNear says whether passes holds for each obstacle near a line.
func (l *Lattice) everyNear(a, b Point, radius float64, passes func(Rect) bool) bool {
	pieces := clamped(distance(a, b)/(16*l.StepX)+1, 1, maxPieces)
	for i := range pieces {
		piece := between(along(a, b, float64(i)/float64(pieces)), along(a, b, float64(i+1)/float64(pieces)))
		for _, obstacle := range l.obstacles(piece.Grown(radius + thinnest)) {
			if !passes(obstacle) {
				return false
			}
		}
	}
	return true
}

// isClear says whether the body can go straight from a to b. If one of them is
// already too near an obstacle, it need only come no nearer.
func (l *Lattice) isClear(a, b Point) bool {
	return l.everyNear(a, b, l.Radius, func(obstacle Rect) bool {
		room := min(max(l.Radius, thinnest), obstacle.clearance(a), obstacle.clearance(b))
		if room < thinnest { // an end is on its face: rule out only the seams beside it
			return !obstacle.Grown(slack).crosses(along(a, b, 1e-3), along(a, b, 1-1e-3)) && !obstacle.Grown(-slack).crosses(a, b)
		}
		return !obstacle.Grown(room-slack).crosses(a, b)
	})
}

// sees says whether a line from a target is clear, but for what the target is in or is.
func (l *Lattice) sees(target, p Point) bool {
	return l.everyNear(target, p, 0, func(obstacle Rect) bool {
		return obstacle.Holds(target) || !obstacle.Grown(-slack).crosses(target, p)
	})
}

// maxRings is how many nodes away from a point its entrances are looked for, beyond the body's size.
const maxRings = 24

// entrances appends the nearest free nodes that are joined to a point: those of the
// first ring round it that has any, and of so many more rings.
func (l *Lattice) entrances(found []image.Point, p Point, moreRings int, joined func(Point) bool) []image.Point {
	centre := l.nearest(p)
	last := maxRings + clamped(l.Radius/l.StepX, 0, maxRings)
	for ring := 0; ring <= last; ring++ {
		for y := -ring; y <= ring; y++ {
			stride := 2 * ring
			if y == -ring || y == ring {
				stride = 1
			}
			for x := -ring; x <= ring; x += stride {
				n := centre.Add(image.Pt(x, y))
				if n.In(l.bounds()) && l.at(n)&blocked == 0 && joined(l.place(n)) {
					found = append(found, n)
					last = min(last, ring+moreRings)
				}
			}
		}
	}
	return found
}
