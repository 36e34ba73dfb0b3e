package spatial

import (
	"math"

	"github.com/umg/umg/engine/combat/internal/reuse"
)

const (
	cellsPerItem = 512
	// writesPerItem bounds the time spent painting.
	writesPerItem = 64
	// What the work of painting costs, in points that would be searched for one by one.
	itemsPerPoint = 2
	wordsPerPoint = 80
)

// ItemSet is the items on some layers of a list, which are numbered from First.
type ItemSet struct {
	Items  []Item
	Layers uint64
	First  int
	// Version must differ whenever the items do.
	Version int
}

// painter is what a mask keeps so as not to paint again what has not changed.
type painter struct {
	still  []sampledSet
	moving sampledSet
	// complete says that the mask shows all the sets, and hasBackground that the
	// background shows the still ones, at the mask's size and reach.
	complete, hasBackground bool
	backgroundWords         []uint64
	backgroundOccupants     []uint16
	// painted has the cells where each moving item was last painted. It is empty
	// unless they are all still there. smears counts those painted over again.
	painted []cells
	smears  int
	// unserved counts the points that have gone without a mask since it was last painted.
	unserved int
}

type sampledSet struct {
	ItemSet
	sample
}

// update takes a set's place, and says whether that makes any difference.
func (s *sampledSet) update(set ItemSet) (changed bool) {
	changed = set.Layers != s.Layers || set.Layers != 0 && (set.Version != s.Version || set.First != s.First)
	s.ItemSet = set
	if changed || s.count == 0 {
		s.sample = sampleOf(&set)
	}
	return changed
}

// Paint makes the mask show some items, if there are points enough to repay that,
// and otherwise disables it. The still sets are painted again only when they change,
// and there must always be as many. Reaches is a sorted sample of how far the points
// extend from the middles of their steps. The items must not change while it is in use.
func (m *Mask) Paint(moving ItemSet, still []ItemSet, points int, reaches []float64) {
	m.usable = false
	all := m.takeSets(moving, still)
	reach := all.bestReach(reaches) * 1.01
	if m.complete && reach <= m.reach && m.reach/2 <= reach {
		m.usable = true
		return
	}
	m.complete = false
	halfScale, shift := all.grid(reach)
	if reach > m.reach || m.reach > 1.1*reach || halfScale != m.halfScale || shift != m.shift {
		m.hasBackground = false
	}
	if !m.repays(&all, shift, points) {
		return
	}
	if m.hasBackground && m.touchUp() {
		m.complete, m.usable = true, true
		return
	}
	if m.hasBackground {
		copy(m.words, m.backgroundWords)
		copy(m.occupants, m.backgroundOccupants)
	} else {
		m.reach = reach * 1.02 // so that the next sample is unlikely to need more
		m.resize(halfScale, shift)
		m.paintBackground()
	}
	m.smears = 0
	m.painted = reuse.Resized(m.painted, len(moving.Items))
	clear(m.painted)
	m.complete = m.hasBackground && m.paintSet(&m.moving, m.painted)
	if !m.complete {
		m.painted = m.painted[:0]
	}
	m.usable = m.complete
}

// takeSets notes what has changed, and returns a sample of all the items.
func (m *Mask) takeSets(moving ItemSet, still []ItemSet) sample {
	if moving.First != m.moving.First || len(moving.Items) != len(m.moving.Items) {
		m.painted = m.painted[:0]
		m.complete = false
	}
	if m.moving.update(moving) {
		m.complete = false
	}
	all := m.moving.sample
	m.still = reuse.Resized(m.still, len(still))
	for i, set := range still {
		if m.still[i].update(set) {
			m.complete, m.hasBackground = false, false
		}
		all.add(&m.still[i].sample)
	}
	return all
}

// repays says whether painting costs less than searching for each point. A
// background lasts, so the points that have gone without one count toward it.
func (m *Mask) repays(all *sample, shift uint64, points int) bool {
	eachTime := m.moving.count / itemsPerPoint
	if m.moving.count > 0 {
		eachTime += 1 << (2 * shift) / 64 / wordsPerPoint
	}
	m.unserved += points
	if points < eachTime || !m.hasBackground && m.unserved < all.count/itemsPerPoint {
		return false
	}
	m.unserved = 0
	return true
}

// grid picks the size of a cell, and how many there are along the tile's side.
func (s *sample) grid(reach float64) (halfScale float64, shift uint64) {
	// A typical item comes out four to eight cells across.
	_, exponent := math.Frexp(s.typicalSize() + reach + reach)
	halfScale = math.Ldexp(4, -exponent)
	// The tile covers the field, unless the items are so sparse that it can repeat.
	w, h := s.fieldSize()
	_, exponent = math.Frexp(min(math.Sqrt(float64(s.count)*cellsPerItem), max(w, h)*2*halfScale))
	return halfScale, uint64(min(max(exponent, 8), 12))
}

// resize leaves the mask blank.
func (m *Mask) resize(halfScale float64, shift uint64) {
	m.halfScale, m.shift = halfScale, shift
	m.wrap = 1<<shift - 1
	count := 1 << (2 * shift)
	m.words = reuse.Resized(m.words, count/64)
	m.occupants = reuse.Resized(m.occupants, count/(blockCells*blockCells))
	clear(m.words)
	clear(m.occupants)
}

func (m *Mask) paintBackground() {
	for i := range m.still {
		if !m.paintSet(&m.still[i], nil) {
			return
		}
	}
	m.backgroundWords = append(m.backgroundWords[:0], m.words...)
	m.backgroundOccupants = append(m.backgroundOccupants[:0], m.occupants...)
	m.hasBackground = true
}

// paintSet is false if an item is too far off, or they are too large. It notes
// where each went, unless painted is nil.
func (m *Mask) paintSet(set *sampledSet, painted []cells) bool {
	budget := 4*len(m.occupants) + set.count*writesPerItem
	for i := 0; i < len(set.Items) && set.count > 0; i++ {
		item := &set.Items[i]
		if item.Layers&set.Layers == 0 || !item.valid() {
			continue
		}
		var near cells
		if budget < 0 || !m.cellsNear(&item.Box, &near) {
			return false
		}
		budget -= m.paint(&near, set.First+i)
		if painted != nil {
			painted[i] = near
		}
	}
	return true
}

// touchUp paints the moving items that have left their cells, and erases nothing:
// old paint only makes false alarms. Most items cross a cell in many ticks, so this
// is far less work. It is false once the smears are many, or too large.
func (m *Mask) touchUp() bool {
	set := &m.moving
	if len(m.painted) != len(set.Items) || len(m.painted) == 0 {
		return false
	}
	budget := set.count * writesPerItem
	for i := range set.Items {
		item := &set.Items[i]
		if item.Layers&set.Layers == 0 || !item.valid() {
			continue
		}
		var near cells
		if !m.cellsNear(&item.Box, &near) {
			return false
		}
		if m.painted[i].holds(&near) {
			continue
		}
		m.smears++
		if m.smears > set.count/2 || budget < 0 {
			return false
		}
		budget -= m.paint(&near, set.First+i)
		m.painted[i] = near
	}
	// A crowd that has gone would otherwise leave its paint for ever.
	m.smears += 1 + set.count/256
	return m.smears <= set.count/2
}

// cells is a rectangle of them, edges included. The zero rectangle holds none of an item's.
type cells struct{ left, right, top, bottom uint64 }

func (c *cells) holds(inner *cells) bool {
	return c.left <= inner.left && inner.right <= c.right && c.top <= inner.top && inner.bottom <= c.bottom
}

// cellsNear finds those within reach of a box. It is false if they are too far off to number.
func (m *Mask) cellsNear(b *Box, near *cells) bool {
	scale := m.halfScale + m.halfScale
	left, right := float64((b.MinX-m.reach)*scale), float64((b.MaxX+m.reach)*scale)
	top, bottom := float64((b.MinY-m.reach)*scale), float64((b.MaxY+m.reach)*scale)
	near.left, near.right = cell(left), cell(right)
	near.top, near.bottom = cell(top), cell(bottom)
	return left > -farthestCell && top > -farthestCell && right < farthestCell && bottom < farthestCell
}

func (m *Mask) paint(c *cells, number int) (writes int) {
	return m.paintCells(c.left, c.right, c.top, c.bottom) +
		m.paintBlocks(c.left/blockCells, c.right/blockCells, c.top/blockCells, c.bottom/blockCells, uint16(min(number+1, shared)))
}

func (m *Mask) paintCells(left, right, top, bottom uint64) (writes int) {
	words, wrap, shift := m.words, m.wrap, m.shift%64
	right, bottom = min(right, left+wrap), min(bottom, top+wrap)
	for left <= right {
		width := min(right+1-left, 64-left%64)
		bits := ^uint64(0) >> ((64 - width) % 64) << (left % 64)
		for row := top; row <= bottom; row++ {
			words[(row&wrap<<shift|left&wrap)/64] |= bits
		}
		left += width
		writes += int(bottom - top + 1)
	}
	return writes
}

func (m *Mask) paintBlocks(left, right, top, bottom uint64, occupant uint16) (writes int) {
	occupants, wrap, shift := m.occupants, m.wrap/blockCells, m.shift%64
	right, bottom = min(right, left+wrap), min(bottom, top+wrap)
	for row := top; row <= bottom; row++ {
		start := row & wrap << shift / blockCells
		for column := left; column <= right; column++ {
			block, mark := &occupants[start|column&wrap], occupant
			if *block != 0 && *block != occupant {
				mark = shared
			}
			*block = mark
		}
	}
	return int((right - left + 1) * (bottom - top + 1))
}
