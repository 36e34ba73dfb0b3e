package render

import (
	"math"
	"slices"
)

// item is something to draw. Keys sort as the depths that they were made from.
type item struct {
	key   uint64
	index int32
	kind  itemKind
}

// itemKind says which list an item's index is into.
type itemKind uint8

const (
	runItem itemKind = iota
	partItem
	figureItem
)

func newItem(depth float64, kind itemKind, index int) item {
	return item{sortKey(depth), int32(index), kind}
}

// sorter is a stable radix sort, which takes a tenth of the time of a comparison
// sort when every entity has a depth of its own.
type sorter struct{ items, spare []item }

func (s *sorter) add(it item) { s.items = append(s.items, it) }

// sortKey flips the bits of a float so that they sort as floats do.
func sortKey(x float64) uint64 {
	const sign = 1 << 63
	key := math.Float64bits(x + 0) // adding 0 makes -0 equal to 0
	if key&sign != 0 {
		return ^key
	}
	return key | sign
}

func (s *sorter) sorted() []item {
	var differing uint64
	for _, it := range s.items {
		differing |= it.key ^ s.items[0].key
	}
	s.spare = slices.Grow(s.spare[:0], len(s.items))[:len(s.items)]
	for shift := 0; shift < 64; shift += 8 {
		if byte(differing>>shift) != 0 {
			s.sortByByte(shift)
		}
	}
	return s.items
}

func (s *sorter) sortByByte(shift int) {
	var next [256]int
	for _, it := range s.items {
		next[byte(it.key>>shift)]++
	}
	start := 0
	for digit, count := range next {
		next[digit], start = start, start+count
	}
	for _, it := range s.items {
		digit := byte(it.key >> shift)
		s.spare[next[digit]] = it
		next[digit]++
	}
	s.items, s.spare = s.spare, s.items
}
