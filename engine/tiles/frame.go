package tiles

import (
	"math"

	"github.com/umg/umg/engine/tiles/internal/nav"
)

const (
	// fineNodes is the most in a lattice that is made finer than half a tile.
	fineNodes = 200_000
	// outskirts is how many tiles beyond the maps obstacles are steered round.
	outskirts = 128
	// With no map, lattices are laid out as if on tiles of plainTile.
	plainTile = 128
	// farthest bounds the obstacles and bodies that navigation knows of, to keep its sums finite.
	farthest = 1e9
)

// extent is where the obstacles are, and how they line up.
type extent struct {
	// any is false if there are none.
	any bool
	// all holds the obstacles and the maps, and home the maps alone.
	all, home nav.Rect
	// The grid is that of the map with most cells.
	x, y, tileWidth, tileHeight float64
	// tiled says that every obstacle is whole cells of that grid.
	tiled bool
}

func (t *tiles) measure() extent {
	e := extent{tileWidth: plainTile, tileHeight: plainTile}
	take := func(r nav.Rect) {
		if !e.any {
			e.all, e.any = r, true
		}
		e.all = e.all.Union(r)
	}
	most := 0
	for _, m := range t.terrain.maps {
		s := &m.solidity
		if !s.solid {
			continue
		}
		area := rectOf(m.inWorld(&layer{}, 0, 0, rect{w: float64(m.columns) * m.tileWidth, h: float64(m.rows) * m.tileHeight}))
		if most == 0 {
			e.home = area
		}
		e.home = e.home.Union(area)
		e.tiled = most == 0 && s.irregular == 0
		if m.columns*m.rows > most {
			most = m.columns * m.rows
			e.x, e.y = s.x, s.y
			e.tileWidth, e.tileHeight = m.tileWidth, m.tileHeight
		}
		take(area)
		for i := 0; i < len(s.parts) && s.irregular > 0; i++ {
			if s.parts[i].irregular {
				take(s.parts[i].bounds)
			}
		}
	}
	for _, b := range t.survey.stills {
		take(rectOf(b))
		e.tiled = false
	}
	if most > 0 {
		e.all = clipped(e.all, e.home.Grown(float64(outskirts*max(e.tileWidth, e.tileHeight))))
	}
	e.all = clipped(e.all, nav.Rect{}.Grown(farthest))
	e.any = e.any && e.all.MinX <= e.all.MaxX && e.all.MinY <= e.all.MaxY
	return e
}

func clipped(r, to nav.Rect) nav.Rect {
	return nav.Rect{MinX: max(r.MinX, to.MinX), MinY: max(r.MinY, to.MinY), MaxX: min(r.MaxX, to.MaxX), MaxY: min(r.MaxY, to.MaxY)}
}

// frame lays out the lattice for a body. Among whole tiles, their centres are enough for one
// that fits a tile, and every half tile for any other, as the middle of each passage is then on it.
func (e *extent) frame(radius float64) nav.Frame {
	tile := min(e.tileWidth, e.tileHeight)
	share, offset := 0.5, 0.0
	if e.tiled && radius <= tile/2 {
		share, offset = 1, 0.5
	}
	f, nodes := e.frameAt(share, offset, radius)
	for !e.tiled && share*tile > max(radius/2, tile/64, min(2, tile/8)) && nodes <= fineNodes/4 {
		share /= 2
		f, nodes = e.frameAt(share, offset, radius)
	}
	for nodes > nav.MaxNodes {
		share, offset = share*2, 0.5
		f, nodes = e.frameAt(share, offset, radius)
	}
	return f
}

// frameAt has nodes a share of a tile apart, from an offset in tiles, with a clear border all round.
func (e *extent) frameAt(share, offset, radius float64) (f nav.Frame, nodes float64) {
	span := func(origin, tile, least, most float64) (first, step, count float64) {
		step = float64(tile * share)
		origin += float64(tile * offset)
		before, after := math.Floor((least-radius-origin)/step)-1, math.Ceil((most+radius-origin)/step)+1
		return origin + float64(before*step), step, after - before + 1
	}
	var columns, rows float64
	f.X, f.StepX, columns = span(e.x, e.tileWidth, e.all.MinX, e.all.MaxX)
	f.Y, f.StepY, rows = span(e.y, e.tileHeight, e.all.MinY, e.all.MaxY)
	f.Columns, f.Rows = int32(min(columns, nav.MaxNodes)), int32(min(rows, nav.MaxNodes))
	f.Radius, f.Home = radius, e.home
	return f, columns * rows
}

// sizeClass rounds a body's radius up, so that bodies of much the same size share a field.
func (e *extent) sizeClass(radius float64) float64 {
	half := min(e.tileWidth, e.tileHeight) / 2
	halves := min(radius, farthest) / half
	if e.tiled { // passages are whole tiles wide
		return max(math.Ceil(halves), 1) * half
	}
	fraction, exponent := math.Frexp(max(halves, 1.0/64))
	return math.Ldexp(math.Ceil(fraction*8)/8, exponent) * half
}

// fieldFrame is the frame for a size class. A body follows the node nearest to it, so
// the radius is at least what keeps each free node's surroundings clear.
func (e *extent) fieldFrame(class float64) nav.Frame {
	f := e.frame(class)
	f.Radius = max(class, min(f.StepX, f.StepY)/2)
	return f
}
