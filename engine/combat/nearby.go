package combat

import (
	"math"

	"github.com/umg/umg/engine/combat/internal/spatial"
)

// movesAhead is how many moves in a straight line a neighbourhood is good for.
const movesAhead = 8

// neighbourhood is the still solids in a square round a body. Among dense walls, such as
// a maze's, it spares most moves a search of the index. It never changes an answer.
type neighbourhood struct {
	// room is a part of the area that none of them is in.
	room, area spatial.Box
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
	n.room = n.area
	n.version, n.count = ix.stillVersion(), 0
	probe := spatial.Overlap(spatial.Shape{HalfW: reach, HalfH: reach}, x, y, false)
	layers := c.walls.layers
	layers[actors] = 0
	ix.search(trails, &probe, &layers, func(_ *body, number int) {
		if n.count >= len(n.walls) {
			n.count = len(n.walls) + 1
			probe.Tighten(-1, 0)
			return
		}
		n.walls[n.count] = ^int32(number)
		if number >= ix.tiers[terrain].first {
			n.walls[n.count] = int32(number - ix.tiers[terrain].first)
		}
		t, at := ix.stillWall(n.walls[n.count])
		cutBack(&n.room, &t.items[trails][at].Box, x, y)
		n.count++
	})
	if !n.whole() {
		n.room = spatial.Box{}
	}
}

// cutBack shrinks a room, on the side of a wall that is furthest from a point.
func cutBack(room, wall *spatial.Box, x, y float64) {
	left, right, above, below := x-wall.MaxX, wall.MinX-x, y-wall.MaxY, wall.MinY-y
	switch {
	case left >= right && left >= above && left >= below:
		room.MinX = max(room.MinX, wall.MaxX)
	case right >= above && right >= below:
		room.MaxX = min(room.MaxX, wall.MinX)
	case above >= below:
		room.MinY = max(room.MinY, wall.MaxY)
	default:
		room.MaxY = min(room.MaxY, wall.MinY)
	}
}

func (n *neighbourhood) hasRoomFor(swept *spatial.Box) bool {
	return swept.MinX > n.room.MinX && swept.MaxX < n.room.MaxX && swept.MinY > n.room.MinY && swept.MaxY < n.room.MaxY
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
	shape := m.shapes.at(row)
	swept, onlyStill := sweptBox(shape, x, y, dx, dy), w.layers[actors] == 0 && !thin(shape, 0, 0)
	if onlyStill && n.version == m.version && n.hasRoomFor(&swept) {
		return x + dx, y + dy
	}
	length := math.Abs(dx) + math.Abs(dy)
	reach := max(shape.HalfW, shape.HalfH) + shape.Radius + length + hairline
	known := n.holds(m.version, x, y, reach)
	if (!known || !n.whole() || !onlyStill) && w.clear(x, y, dx, dy) {
		return x + dx, y + dy
	}
	if !known {
		c.gatherNeighbourhood(n, x, y, reach+float64(movesAhead*length))
	}
	if !n.whole() || thin(shape, 0, 0) {
		return c.slide(m.entities[row], nil, dx, dy)
	}
	if onlyStill && c.index.clearOf(n, &swept) {
		return x + dx, y + dy
	}
	return c.slide(m.entities[row], n, dx, dy)
}
