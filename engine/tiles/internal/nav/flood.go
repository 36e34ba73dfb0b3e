package nav

import (
	"image"
	"math/bits"
)

// sign is what a flood leaves at a node: the move toward the target, and these flags.
type sign = uint8

const (
	moveBits sign = 7
	// leads says that there is a move, as at every node but those that a flood starts from.
	leads sign = 1 << 3
	// direct says that the way to the target is a straight line.
	direct sign = 1 << 4
	// narrow says that there is an obstacle beside the node.
	narrow sign = 1 << 5
	// fresh says that the flood that is under way has been here.
	fresh sign = 1 << 6

	signBits = 5 // of a queued node: the move, leads and direct
)

// The costs of moves, whose ratio is near enough to the square root of 2.
const (
	straightCost = 5
	diagonalCost = 7
)

// flood is Dijkstra's search with a bucket for each cost, which can stop and go on.
// It writes over the signs of the flood before. A fresh sign leads only to fresh
// ones, and an old one leads toward them, so the signs can be followed at any time.
type flood struct {
	signs []sign
	// buckets[cost%8] has the nodes that wait at that cost, each above its sign.
	buckets [diagonalCost + 1][]uint32
	bucket  int
	waiting int
	goal    image.Point
	// homing keeps the flood from coming back into the home area.
	homing bool
}

// area is the nodes that a flood runs over: all of a lattice, or a copy of a part.
type area struct {
	nodes   []node
	columns int
	home    image.Rectangle
	lattice *Lattice
}

func (f *flood) start(seeds []image.Point, columns int) {
	for i := range f.buckets {
		f.buckets[i] = f.buckets[i][:0]
	}
	f.bucket, f.waiting = 0, len(seeds)
	for _, n := range seeds {
		f.buckets[0] = append(f.buckets[0], uint32(n.Y*columns+n.X)<<signBits|uint32(direct))
	}
}

// run settles up to so many nodes.
func (f *flood) run(a *area, budget int) {
	var offsets [len(moves)]int
	for move, step := range moves {
		offsets[move] = step.Y*a.columns + step.X
	}
	signs := f.signs
	for f.waiting > 0 && budget > 0 {
		bucket := &f.buckets[f.bucket]
		if len(*bucket) == 0 {
			f.bucket = (f.bucket + 1) % len(f.buckets)
			continue
		}
		entry := (*bucket)[len(*bucket)-1]
		*bucket = (*bucket)[:len(*bucket)-1]
		f.waiting--
		index, mark := int(entry>>signBits), sign(entry%(1<<signBits))
		if signs[index]&fresh != 0 {
			continue
		}
		budget--
		flags := a.nodes[index]
		if flags&known == 0 {
			flags = a.lattice.at(a.lattice.node(index))
		}
		if mark&direct == 0 && signs[index+offsets[mark&moveBits]]&direct != 0 && f.inSight(a, index, flags) {
			mark |= direct
		}
		if flags&allStraight != allStraight {
			mark |= narrow
		}
		signs[index] = mark | fresh
		if f.homing && flags&away != 0 {
			flags ^= confined(flags, image.Pt(index%a.columns, index/a.columns), a.home)
		}
		for open := uint8(flags); open != 0; open &= open - 1 {
			move := bits.TrailingZeros8(open)
			next := index + offsets[move]
			if signs[next]&fresh != 0 {
				continue
			}
			cost := straightCost
			if move >= straightMoves {
				cost = diagonalCost
			}
			later := &f.buckets[(f.bucket+cost)%len(f.buckets)]
			*later = append(*later, uint32(next)<<signBits|uint32(leads)|uint32(opposite(move)))
			f.waiting++
		}
	}
}

// inSight says whether both of the moves that lie either side of the line to the goal
// are clear, and lead to nodes that are in sight of it.
func (f *flood) inSight(a *area, index int, flags node) bool {
	dx, dy := f.goal.X-index%a.columns, f.goal.Y-index/a.columns
	slanting := image.Pt(min(max(dx, -1), 1), min(max(dy, -1), 1))
	straight := slanting
	if dx*dx > dy*dy {
		straight.Y = 0
	} else if dx*dx < dy*dy {
		straight.X = 0
	}
	for move, step := range moves {
		if step != slanting && step != straight {
			continue
		}
		if flags&(1<<move) == 0 || f.signs[index+step.Y*a.columns+step.X]&(fresh|direct) != fresh|direct {
			return false
		}
	}
	return true
}

// finish wipes the signs that the flood did not reach, and makes the others old.
func (f *flood) finish() {
	for i, mark := range f.signs {
		f.signs[i] = mark &^ fresh * (mark / fresh)
	}
}
