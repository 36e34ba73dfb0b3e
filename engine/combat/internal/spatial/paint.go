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
	halfScale, shift := all.cells(reach)
	if reach > m.reach || m.reach > 1.1*reach || halfScale != m.halfScale || shift != m.shift {
		m.hasBackground = false
	}
	if !m.repays(&all, shift, points) {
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
	m.complete = m.hasBackground && m.paintSet(&m.moving)
	m.usable = m.complete
}

// takeSets notes what has changed, and returns a sample of all the items.
func (m *Mask) takeSets(moving ItemSet, still []ItemSet) sample {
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

// cells picks the size of a cell, and how many there are along the tile's side.
func (s *sample) cells(reach float64) (halfScale float64, shift uint64) {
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
	cells := 1 << (2 * shift)
	m.words = reuse.Resized(m.words, cells/64)
	m.occupants = reuse.Resized(m.occupants, cells/(blockCells*blockCells))
	clear(m.words)
	clear(m.occupants)
}

func (m *Mask) paintBackground() {
	for i := range m.still {
		if !m.paintSet(&m.still[i]) {
			return
		}
	}
	m.backgroundWords = append(m.backgroundWords[:0], m.words...)
	m.backgroundOccupants = append(m.backgroundOccupants[:0], m.occupants...)
	m.hasBackground = true
}

// paintSet is false if an item is too far off, or they are too large.
func (m *Mask) paintSet(set *sampledSet) bool {
	budget := 4*len(m.occupants) + set.count*writesPerItem
	scale := 2 * m.halfScale
	for i := 0; i < len(set.Items) && set.count > 0; i++ {
		item := &set.Items[i]
		if item.Layers&set.Layers == 0 || !item.valid() {
			continue
		}
		left, right := float64((item.MinX-m.reach)*scale), float64((item.MaxX+m.reach)*scale)
		top, bottom := float64((item.MinY-m.reach)*scale), float64((item.MaxY+m.reach)*scale)
		if !(left > -farthestCell && top > -farthestCell && right < farthestCell && bottom < farthestCell) {
			return false
		}
		budget -= m.paintCells(cell(left), cell(right), cell(top), cell(bottom))
		budget -= m.paintBlocks(cell(left)/blockCells, cell(right)/blockCells, cell(top)/blockCells, cell(bottom)/blockCells,
			uint16(min(set.First+i+1, shared)))
		if budget < 0 {
			return false
		}
	}
	return true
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
			if *block != 0 {
				mark = shared
			}
			*block = mark
		}
	}
	return int((right - left + 1) * (bottom - top + 1))
}
