package combat

import (
	"math"

	"github.com/umg/umg/engine/combat/internal/spatial"
)

// movesAhead is how many moves in a straight line a neighbourhood is good for.
const movesAhead = 6

// neighbourhood is the still solids in a square round a body. Among dense walls, such as
// a maze's, it spares most moves a search of the index. It never changes an answer.
type neighbourhood struct {
	area spatial.Box
	// version is that of the still tiers, from 1.
	version uint64
	// count is beyond the length of walls if they did not fit.
	count int
	// walls are places in the terrain or, with their bits flipped, in the scenery.
	walls [12]int32
}

func (ix *index) stillVersion() uint64 {
	return uint64(ix.tiers[scenery].version) + uint64(ix.tiers[terrain].version) + 1
}

// holds says whether it has every still solid that a body could meet, however its move is turned.
func (n *neighbourhood) holds(version uint64, x, y, reach float64) bool {
	return n.version == version && x-reach > n.area.MinX && x+reach < n.area.MaxX && y-reach > n.area.MinY && y+reach < n.area.MaxY
}

func (n *neighbourhood) whole() bool { return n.count <= len(n.walls) }

func (c *combat) gatherNeighbourhood(n *neighbourhood, x, y, reach float64) {
	ix := &c.index
	n.area = spatial.Box{MinX: x - reach, MinY: y - reach, MaxX: x + reach, MaxY: y + reach}
	n.version, n.count = ix.stillVersion(), 0
	probe := spatial.Overlap(spatial.Shape{HalfW: reach, HalfH: reach}, x, y, false)
	layers := c.walls.layers
	layers[actors] = 0
	ix.search(trails, &probe, &layers, func(b *body, number int) {
		if n.count >= len(n.walls) {
			n.count = len(n.walls) + 1
			probe.Tighten(-1, 0)
			return
		}
		n.walls[n.count] = ^int32(number)
		if b.isTerrain() {
			n.walls[n.count] = int32(number - ix.tiers[terrain].first)
		}
		n.count++
	})
}

// stillWall returns the tier of an entry in a neighbourhood, and its place there.
func (ix *index) stillWall(entry int32) (t *tier, at int) {
	if entry < 0 {
		return &ix.tiers[scenery], int(^entry)
	}
	return &ix.tiers[terrain], int(entry)
}

// meets says whether the box round a move overlaps that of a still solid.
func (t *tier) meets(at int, swept *spatial.Box) bool {
	b := &t.items[trails][at]
	return swept.MinX < b.MaxX && swept.MaxX > b.MinX && swept.MinY < b.MaxY && swept.MaxY > b.MinY
}

// sweptBox leaves out half of the skin, so that a move along a wall does not meet it.
func sweptBox(shape spatial.Shape, x, y, dx, dy float64) spatial.Box {
	halfX, halfY := float64(dx/2), float64(dy/2)
	halfW, halfH := shape.HalfW+shape.Radius+math.Abs(halfX)-skin/2, shape.HalfH+shape.Radius+math.Abs(halfY)-skin/2
	x, y = x+halfX, y+halfY
	return spatial.Box{MinX: x - halfW, MinY: y - halfH, MaxX: x + halfW, MaxY: y + halfH}
}

// clearOf says whether a move meets none of a neighbourhood.
func (ix *index) clearOf(n *neighbourhood, swept *spatial.Box) bool {
	for _, entry := range n.walls[:n.count] {
		if t, at := ix.stillWall(entry); t.meets(at, swept) {
			return false
		}
	}
	return true
}

// advance returns where a body's move ends, by the cheapest way that is sure.
func (c *combat) advance(m *movingTable, row int, x, y, dx, dy float64) (toX, toY float64) {
	w, n := &c.walls, &m.nearby[row]
	if dx == 0 && dy == 0 {
		return x + dx, y + dy
	}
	shape, length := m.shapes.at(row), math.Abs(dx)+math.Abs(dy)
	reach := shape.HalfW + shape.Radius + length + hairline
	if shape.HalfH > shape.HalfW {
		reach = shape.HalfH + shape.Radius + length + hairline
	}
	known := n.holds(m.version, x, y, reach)
	if (!known || !n.whole() || w.layers[actors] != 0) && w.clear(x, y, dx, dy) {
		return x + dx, y + dy
	}
	if !known {
		c.gatherNeighbourhood(n, x, y, reach+float64(movesAhead*length))
	}
	if !n.whole() || thin(shape, 0, 0) {
		return c.slide(m.entities[row], nil, dx, dy)
	}
	if swept := sweptBox(shape, x, y, dx, dy); w.layers[actors] == 0 && c.index.clearOf(n, &swept) {
		return x + dx, y + dy
	}
	return c.slide(m.entities[row], n, dx, dy)
}
