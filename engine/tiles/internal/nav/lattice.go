// Package nav finds ways round boxes, for a body that is taken to be a square.
//
//   - A [Lattice] says where on a grid of points the body fits, and which moves it can make.
//   - [Finder] gives one smoothed path.
//   - A [Field] leads any number of bodies to one moving target.
//
// A lattice is a cache: it is filled in as it is needed, and no answer depends on
// how much of it has been. Read lattice.go first.
package nav

import (
	"image"
	"math"
)

// slack is how far a body may overlap an obstacle and still only touch it.
const slack = 1e-7

// Point is a place in the world.
type Point struct{ X, Y float64 }

// Rect is a box in the world.
type Rect struct{ MinX, MinY, MaxX, MaxY float64 }

// Grown returns r with each side moved out.
func (r Rect) Grown(by float64) Rect { return Rect{r.MinX - by, r.MinY - by, r.MaxX + by, r.MaxY + by} }

// Union returns the least box that holds both.
func (r Rect) Union(s Rect) Rect {
	return Rect{min(r.MinX, s.MinX), min(r.MinY, s.MinY), max(r.MaxX, s.MaxX), max(r.MaxY, s.MaxY)}
}

// Holds says whether a point is inside r, and not on its outline.
func (r Rect) Holds(p Point) bool {
	return p.X > r.MinX && p.X < r.MaxX && p.Y > r.MinY && p.Y < r.MaxY
}

func between(a, b Point) Rect {
	return Rect{min(a.X, b.X), min(a.Y, b.Y), max(a.X, b.X), max(a.Y, b.Y)}
}

// Obstacles returns those that overlap an area, in a slice that is good until the next call.
type Obstacles func(area Rect) []Rect

// Frame is where a lattice's nodes are, and whom it is for.
type Frame struct {
	// X and Y are the first node's.
	X, Y, StepX, StepY float64
	Columns, Rows      int32
	// Radius is half of the body's width.
	Radius float64
	// Home is an area that no way leaves if its goal is inside, or else is empty.
	Home Rect
}

// Nodes returns how many there are.
func (f *Frame) Nodes() int { return int(f.Columns) * int(f.Rows) }

// strays says whether a way from one point to another leaves the home area.
func (f *Frame) strays(from, to Point) bool { return f.Home.Holds(from) && !f.Home.Holds(to) }

func (f *Frame) bounds() image.Rectangle { return image.Rect(0, 0, int(f.Columns), int(f.Rows)) }
func (f *Frame) index(n image.Point) int { return n.Y*int(f.Columns) + n.X }

func (f *Frame) node(index int) image.Point {
	return image.Pt(index%int(f.Columns), index/int(f.Columns))
}

func (f *Frame) place(n image.Point) Point {
	return Point{f.X + float64(float64(n.X)*f.StepX), f.Y + float64(float64(n.Y)*f.StepY)}
}

// nearest returns the node nearest to a point, which may be outside the frame.
func (f *Frame) nearest(p Point) image.Point {
	return image.Pt(clamped((p.X-f.X)/f.StepX+0.5, 0, int(f.Columns)-1), clamped((p.Y-f.Y)/f.StepY+0.5, 0, int(f.Rows)-1))
}

// clamped rounds x toward zero, within a range.
func clamped(x float64, least, most int) int {
	if !(x > float64(least)) {
		return least
	}
	if x > float64(most) {
		return most
	}
	return int(x)
}

// within returns the nodes that are strictly inside a box, and up to two beyond the frame.
func (f *Frame) within(r Rect) image.Rectangle {
	columns, rows := int(f.Columns)+2, int(f.Rows)+2
	return image.Rectangle{
		image.Pt(clamped(math.Floor((r.MinX-f.X)/f.StepX)+1, -2, columns), clamped(math.Floor((r.MinY-f.Y)/f.StepY)+1, -2, rows)),
		image.Pt(clamped(math.Ceil((r.MaxX-f.X)/f.StepX), -2, columns), clamped(math.Ceil((r.MaxY-f.Y)/f.StepY), -2, rows)),
	}
}

// moves are the eight from a node: four straight, then four diagonal. Each is next to its opposite.
var moves = [8]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {-1, 1}, {1, -1}}

const straightMoves = 4

func opposite(move int) int { return move ^ 1 }

// node has a bit for each move that is clear, and these flags.
type node uint16

const (
	known node = 1 << (8 + iota)
	blocked
	away // outside the frame's Home

	allStraight node = 1<<straightMoves - 1
)

// blockSide is the side of the squares of nodes that are filled in together.
const blockSide = 32

// Lattice is a frame's nodes.
type Lattice struct {
	Frame
	obstacles Obstacles
	nodes     []node
}

// NewLattice returns one of which nothing is known yet.
func NewLattice(frame Frame, obstacles Obstacles) *Lattice {
	return &Lattice{frame, obstacles, make([]node, frame.Nodes())}
}

// Forget must be called for each obstacle that comes or goes.
func (l *Lattice) Forget(obstacle Rect) {
	area := l.within(obstacle.Grown(l.Radius)).Inset(-2).Intersect(l.bounds())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		clear(l.nodes[l.index(image.Pt(area.Min.X, y)):][:area.Dx()])
	}
}

func (l *Lattice) at(n image.Point) node {
	if l.nodes[l.index(n)]&known == 0 {
		l.fill(n)
	}
	return l.nodes[l.index(n)]
}

// What an obstacle may cover: a node, or the line or square from it toward greater x and y.
const (
	coversNode uint8 = 1 << iota
	coversRight
	coversDown
	coversSquare
)

// fill works out the block that a node is in.
func (l *Lattice) fill(n image.Point) {
	const side = blockSide + 1 // a move to the left or up needs the node before
	first := n.Div(blockSide).Mul(blockSide)
	block := image.Rectangle{first, first.Add(image.Pt(blockSide, blockSide))}.Intersect(l.bounds())
	sampled := image.Rectangle{first.Sub(image.Pt(1, 1)), block.Max}
	var covered [side * side]uint8
	cover := func(minX, minY, maxX, maxY int, what uint8) {
		for y := max(minY, sampled.Min.Y); y < min(maxY, sampled.Max.Y); y++ {
			for x := max(minX, sampled.Min.X); x < min(maxX, sampled.Max.X); x++ {
				covered[(y-sampled.Min.Y)*side+x-sampled.Min.X] |= what
			}
		}
	}
	for _, obstacle := range l.obstacles(between(l.place(sampled.Min), l.place(sampled.Max)).Grown(l.Radius + slack)) {
		in := l.within(outline(obstacle, l.Radius))
		cover(in.Min.X, in.Min.Y, in.Max.X, in.Max.Y, coversNode)
		cover(in.Min.X-1, in.Min.Y, in.Max.X, in.Max.Y, coversRight)
		cover(in.Min.X, in.Min.Y-1, in.Max.X, in.Max.Y, coversDown)
		cover(in.Min.X-1, in.Min.Y-1, in.Max.X, in.Max.Y, coversSquare)
	}
	home, inner := l.within(l.Home), l.bounds().Inset(1)
	for y := block.Min.Y; y < block.Max.Y; y++ {
		for x := block.Min.X; x < block.Max.X; x++ {
			at, here := (y-sampled.Min.Y)*side+x-sampled.Min.X, image.Pt(x, y)
			flags := flagsOf(covered[at], covered[at-1], covered[at-side], covered[at-side-1])
			if !here.In(inner) {
				flags = confined(flags, here, l.bounds())
			}
			if !here.In(home) {
				flags |= away
			}
			l.nodes[l.index(here)] = flags
		}
	}
}

// thinnest is the least radius of a body, so that no way leads along a seam.
const thinnest = 1e-3

// outline returns where the centre of a body cannot be.
func outline(obstacle Rect, radius float64) Rect {
	return obstacle.Grown(max(radius, thinnest) - slack)
}

func flagsOf(here, left, above, aboveLeft uint8) node {
	if here&coversNode != 0 {
		return known | blocked
	}
	flags := known
	for move, covered := range [...]uint8{
		here & coversRight, left & coversRight, here & coversDown, above & coversDown,
		here & coversSquare, aboveLeft & coversSquare, left & coversSquare, above & coversSquare,
	} {
		if covered == 0 {
			flags |= 1 << move
		}
	}
	return flags
}

// confined takes away the moves that lead out of an area.
func confined(flags node, from image.Point, area image.Rectangle) node {
	for move, step := range moves {
		if !from.Add(step).In(area) {
			flags &^= 1 << move
		}
	}
	return flags
}
