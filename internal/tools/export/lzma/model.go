package lzma

import "math/bits"

const minLength, maxLength = 2, 273

// step is a literal, or a copy of what came before.
type step struct {
	length int32
	// from is literal, an index of the recent distances, or else a new distance plus recents.
	from int32
}

const (
	literal = -1
	recents = 4
)

// history is what earlier steps leave to the next. A distance of 0 is the byte just before.
type history struct {
	state     uint8
	distances [recents]int32
}

// firstAfterCopy is the lowest of the states that follow a copy.
const firstAfterCopy = 7

func (h history) after(s step) history {
	next := func(afterLiteral, afterCopy uint8) uint8 {
		if h.state < firstAfterCopy {
			return afterLiteral
		}
		return afterCopy
	}
	switch d := h.distances; {
	case s.from == literal:
		h.state = [...]uint8{0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 4, 5}[h.state]
	case s.from >= recents:
		h.state, h.distances = next(7, 10), [recents]int32{s.from - recents, d[0], d[1], d[2]}
	case s.length == 1:
		h.state = next(9, 11)
	default:
		h.state = next(8, 11)
		copy(h.distances[1:], d[:s.from])
		h.distances[0] = d[s.from]
	}
	return h
}

type lengthModel struct {
	choice    [2]chance
	low, mid  [8]chance
	remainder [256]chance
}

type model struct {
	states [12]struct {
		isCopy, isRecent, isLong chance
		isOlder                  [recents - 1]chance
	}
	newLength, recentLength lengthModel
	slots                   [4][64]chance
	near                    [128]chance
	aligned                 [16]chance
	literals                [1 << literalContext][0x300]chance
}

func (m *model) reset() {
	even := func(groups ...[]chance) {
		for _, group := range groups {
			for i := range group {
				group[i] = certain / 2
			}
		}
	}
	for i := range m.states {
		s := &m.states[i]
		s.isCopy, s.isRecent, s.isLong = certain/2, certain/2, certain/2
		even(s.isOlder[:])
	}
	for _, l := range []*lengthModel{&m.newLength, &m.recentLength} {
		even(l.choice[:], l.low[:], l.mid[:], l.remainder[:])
	}
	even(m.slots[0][:], m.slots[1][:], m.slots[2][:], m.slots[3][:], m.near[:], m.aligned[:])
	for i := range m.literals {
		even(m.literals[i][:])
	}
}

func one(is bool) uint32 {
	if is {
		return 1
	}
	return 0
}

// code gives out the step that starts at data[at].
func (m *model) code(out sink, h history, s step, data []byte, at int) {
	m.kind(out, h.state, s)
	switch {
	case s.from == literal:
		m.literal(out, h, data, at)
	case s.from >= recents:
		m.newLength.code(out, s.length)
		slot := slotOf(s.from - recents)
		tree(out, m.slots[slotContext(s.length)][:], slot)
		m.withinSlot(out, slot, uint32(s.from-recents))
	case s.length > 1:
		m.recentLength.code(out, s.length)
	}
}

func (m *model) kind(out sink, state uint8, s step) {
	c := &m.states[state]
	out.bit(&c.isCopy, one(s.from != literal))
	if s.from == literal {
		return
	}
	out.bit(&c.isRecent, one(s.from < recents))
	for i := int32(0); s.from < recents && i <= s.from && i < recents-1; i++ {
		out.bit(&c.isOlder[i], one(s.from > i))
	}
	if s.from == 0 {
		out.bit(&c.isLong, one(s.length > 1))
	}
}

// literal is predicted, after a copy, by the byte that the copy would have gone on with, for as long as the two agree.
func (m *model) literal(out sink, h history, data []byte, at int) {
	chances := &m.literals[0]
	if at > 0 {
		chances = &m.literals[data[at-1]>>(8-literalContext)]
	}
	var expected uint32
	agrees := h.state >= firstAfterCopy
	if agrees {
		expected = uint32(data[at-1-int(h.distances[0])])
	}
	for i, node := 7, uint32(1); i >= 0; i-- {
		bit, index := uint32(data[at])>>i&1, node
		if agrees {
			index += (1 + expected>>i&1) << 8
			agrees = bit == expected>>i&1
		}
		out.bit(&chances[index], bit)
		node = 2*node + bit
	}
}

func (l *lengthModel) code(out sink, length int32) {
	n := uint32(length - minLength)
	out.bit(&l.choice[0], one(n >= 8))
	if n < 8 {
		tree(out, l.low[:], n)
		return
	}
	out.bit(&l.choice[1], one(n >= 16))
	if n < 16 {
		tree(out, l.mid[:], n-8)
	} else {
		tree(out, l.remainder[:], n-16)
	}
}

func slotContext(length int32) int32 { return min(length-minLength, 3) }

// slotOf is a distance's length in bits, and its second bit.
func slotOf(distance int32) uint32 {
	if distance < 4 {
		return uint32(distance)
	}
	top := bits.Len32(uint32(distance)) - 1
	return uint32(2*top) + uint32(distance)>>(top-1)&1
}

// farSlot is the first of which only the lowest four bits are predicted.
const farSlot = 14

func (m *model) withinSlot(out sink, slot, distance uint32) {
	if slot < 4 {
		return
	}
	count := int(slot/2 - 1)
	base := (2 | slot&1) << count
	if slot < farSlot {
		reversedTree(out, m.near[base-slot:], distance-base, count)
		return
	}
	out.plain((distance-base)>>4, count-4)
	reversedTree(out, m.aligned[:], distance, 4)
}

// tree gives a value below len(chances), highest bit first, each predicted by those before.
func tree(out sink, chances []chance, value uint32) {
	for i, node := bits.Len(uint(len(chances)))-2, uint32(1); i >= 0; i-- {
		out.bit(&chances[node], value>>i&1)
		node = 2*node + value>>i&1
	}
}

func reversedTree(out sink, chances []chance, value uint32, count int) {
	for i, node := 0, uint32(1); i < count; i++ {
		out.bit(&chances[node], value>>i&1)
		node = 2*node + value>>i&1
	}
}
