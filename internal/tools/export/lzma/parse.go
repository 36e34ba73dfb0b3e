package lzma

import (
	"math"
	"slices"
)

const (
	// horizon is the furthest that one plan looks.
	horizon = 2048
	// pricesLast is for how many bytes the tables of prices are trusted.
	pricesLast = 4096
)

// arrival is the cheapest way yet found to a place.
type arrival struct {
	price price
	by    step
	history
}

type parser struct {
	model
	finder
	arrivals [horizon + maxLength + 1]arrival
	reach    int // the furthest of them that is in use
	steps    []step
	meter    price

	pricedUntil             int
	newPrices, recentPrices [maxLength + 1]price
	slotPrices              [4][64]price
}

func newParser(data []byte) *parser {
	p := &parser{}
	p.data, p.children = data, make([][2]int32, len(data))
	p.reset()
	return p
}

// measure returns the sink that adds up a price in p.meter.
func (p *parser) measure(from price) sink {
	p.meter = from
	return &p.meter
}

func (p *parser) refreshPrices() {
	for length := int32(minLength); length <= maxLength; length++ {
		p.newLength.code(p.measure(0), length)
		p.newPrices[length] = p.meter
		p.recentLength.code(p.measure(0), length)
		p.recentPrices[length] = p.meter
	}
	for context := range p.slots {
		for slot := range p.slots[context] {
			tree(p.measure(0), p.slots[context][:], uint32(slot))
			p.slotPrices[context][slot] = p.meter
		}
	}
}

// plan returns the cheapest steps from a place to the next one that no match spans.
func (p *parser) plan(start int, now history) []step {
	if start >= p.pricedUntil {
		p.refreshPrices()
		p.pricedUntil = start + pricesLast
	}
	p.arrivals[0], p.reach = arrival{history: now}, 0
	offset := 0
	for ; offset == 0 || offset < min(p.reach, horizon); offset++ {
		here := &p.arrivals[offset]
		if offset > 0 {
			here.history = p.arrivals[offset-int(here.by.length)].after(here.by)
		}
		if long := p.leave(offset, start+offset); long.length > 0 {
			for skipped := 1; skipped < int(long.length); skipped++ {
				p.insert(start + offset + skipped)
			}
			return append(p.wayTo(offset), long)
		}
	}
	return p.wayTo(offset)
}

func (p *parser) wayTo(offset int) []step {
	p.steps = p.steps[:0]
	for ; offset > 0; offset -= int(p.arrivals[offset].by.length) {
		p.steps = append(p.steps, p.arrivals[offset].by)
	}
	slices.Reverse(p.steps)
	return p.steps
}

func (p *parser) offer(offset int, s step, total price) {
	to := offset + int(s.length)
	for p.reach < to {
		p.reach++
		p.arrivals[p.reach].price = math.MaxUint32
	}
	if there := &p.arrivals[to]; total < there.price {
		there.price, there.by = total, s
	}
}

// leave offers every step from a place, or else returns one that is long enough.
func (p *parser) leave(offset, at int) (long step) {
	here := &p.arrivals[offset]
	limit := min(maxLength, len(p.data)-at)
	matches := p.insert(at)
	for i, distance := range here.distances {
		if int(distance) >= at {
			continue
		}
		length := int32(common(p.data, at-1-int(distance), at, 0, limit))
		if length >= longEnough {
			return step{length, int32(i)}
		}
		if i == 0 && length > 0 {
			p.offerWhole(offset, at, step{1, 0})
		}
		if length >= minLength {
			p.kind(p.measure(here.price), here.state, step{length, int32(i)})
		}
		for ; length >= minLength; length-- {
			p.offer(offset, step{length, int32(i)}, p.meter+p.recentPrices[length])
		}
	}
	p.offerWhole(offset, at, step{1, literal})
	if len(matches) == 0 {
		return step{}
	}
	if longest := matches[len(matches)-1]; longest.length >= longEnough {
		return step{int32(common(p.data, at-1-int(longest.from-recents), at, 0, limit)), longest.from}
	}
	p.kind(p.measure(here.price), here.state, matches[0])
	base, length := p.meter, int32(minLength)
	for _, match := range matches {
		slot := slotOf(match.from - recents)
		p.withinSlot(p.measure(base), slot, uint32(match.from-recents))
		for ; length <= match.length; length++ {
			p.offer(offset, step{length, match.from}, p.meter+p.newPrices[length]+p.slotPrices[slotContext(length)][slot])
		}
	}
	return step{}
}

func (p *parser) offerWhole(offset, at int, s step) {
	here := &p.arrivals[offset]
	p.code(p.measure(here.price), here.history, s, p.data, at)
	p.offer(offset, s, p.meter)
}
