package fontfile

import "math/bits"

const (
	// maxWeight is about how many numbers a font's rules may hold, once every offset has been followed.
	maxWeight = 16 << 20
	// objectWeight is what following an offset weighs.
	objectWeight = 16
	maxLookups   = 4096
	// slowWeight multiplies what is small but cannot be metered, or makes the text grow.
	slowWeight = 64
)

// ruleCosts is what trying each subtable of each lookup at one glyph may cost.
type ruleCosts [][]int

// weigher follows the offsets in a table as typesetting will, which makes a copy each
// time that one leads to the same place. Places are bytes from the table's start.
type weigher struct {
	data   []byte
	weight int
	worst  int // the cost of the subtable that is being weighed
}

// weighRules panics with errTooCostly past the limits.
func weighRules(tables tableSet) (substitutions, positionings ruleCosts) {
	w := &weigher{data: tables["GDEF"]}
	w.follow(0, 4, w.classes)
	w.follow(0, 10, w.classes)
	if w.u16(2) >= 2 {
		w.follow(0, 12, w.markSets)
	}
	w.data = tables["GSUB"]
	substitutions = w.layout(w.substitution)
	w.data = tables["GPOS"]
	return substitutions, w.layout(w.positioning)
}

func (w *weigher) u16(at int) int { return u16(w.data, at) }

func (w *weigher) add(weight int) {
	w.weight += weight
	if w.weight > maxWeight {
		panic(errTooCostly)
	}
}

// follow weighs what an offset leads to, which is counted from base.
func (w *weigher) follow(base, at int, weigh func(at int)) {
	w.add(objectWeight)
	if offset := w.u16(at); offset != 0 {
		weigh(base + offset)
	}
}

// records follows the offset that ends each of some records, and returns where they end.
func (w *weigher) records(base, at, count, size int, weigh func(at int)) int {
	for i := range count {
		w.follow(base, at+(i+1)*size-2, weigh)
	}
	return at + count*size
}

// list is records of only an offset, after their count.
func (w *weigher) list(base, at int, weigh func(at int)) int {
	return w.records(base, at+2, w.u16(at), 2, weigh)
}

// array weighs numbers that follow their count.
func (w *weigher) array(at int) { w.add(w.u16(at)) }

func (w *weigher) coverage(at int) { w.add(3 * w.u16(at+2)) }

func (w *weigher) classes(at int) {
	if w.u16(at) == 1 {
		w.array(at + 4)
	} else {
		w.coverage(at)
	}
}

func (w *weigher) markSets(at int) {
	for i := range w.u16(at + 2) {
		w.add(objectWeight)
		w.coverage(at + u32(w.data, at+4+4*i))
	}
}

// layout weighs GSUB or GPOS.
func (w *weigher) layout(subtable func(kind, at int)) (costs ruleCosts) {
	const tagged = 6 // the size of a tag and an offset
	language := func(at int) { w.array(at + 4) }
	script := func(at int) {
		w.follow(at, at, language)
		w.records(at, at+4, w.u16(at+2), tagged, language)
	}
	feature := func(at int) { w.add(slowWeight * w.u16(at+2)) }
	w.follow(0, 4, func(at int) { w.records(at, at+2, w.u16(at), tagged, script) })
	w.follow(0, 6, func(at int) { w.records(at, at+2, w.u16(at), tagged, feature) })
	w.follow(0, 8, func(list int) {
		if w.u16(list) > maxLookups {
			panic(errTooCostly)
		}
		for i := range w.u16(list) {
			costs = append(costs, w.lookup(list+w.u16(list+2+2*i), subtable))
		}
	})
	return costs
}

func (w *weigher) lookup(at int, subtable func(kind, at int)) (costs []int) {
	for i := range w.u16(at + 4) {
		w.add(slowWeight * objectWeight)
		w.worst = 1
		subtable(w.u16(at), at+w.u16(at+6+2*i))
		costs = append(costs, w.worst)
	}
	return costs
}

// tried notes that a glyph may be tried against all that weigh counts.
func (w *weigher) tried(weigh func()) {
	before := w.weight
	weigh()
	w.worst = max(w.worst, (w.weight-before)/objectWeight)
}

// ruleSets weighs lists of rules, of which a glyph picks one.
func (w *weigher) ruleSets(base, at int, rule func(at int)) {
	w.list(base, at, func(set int) {
		w.tried(func() { w.list(set, set, rule) })
	})
}

// extended looks through an extension, which only lets a subtable be far away.
func (w *weigher) extended(kind, at, extension int) (int, int) {
	if kind == extension {
		return w.u16(at + 2), at + u32(w.data, at+4)
	}
	return kind, at
}

func (w *weigher) substitution(kind, at int) {
	const single, multiple, alternate, ligature, context, chained, extension, reverse = 1, 2, 3, 4, 5, 6, 7, 8
	kind, at = w.extended(kind, at, extension)
	if kind == context || kind == chained {
		w.contextual(at, kind == chained)
		return
	}
	w.follow(at, at+2, w.coverage)
	switch kind {
	case single:
		if w.u16(at) == 2 {
			w.array(at + 4)
		}
	case multiple:
		w.list(at, at+4, func(sequence int) {
			w.array(sequence)
			w.worst = max(w.worst, slowWeight*w.u16(sequence))
		})
	case alternate:
		w.list(at, at+4, w.array)
	case ligature:
		w.ruleSets(at, at+4, func(rule int) { w.array(rule + 2) })
	case reverse:
		lookahead := w.list(at, at+4, w.coverage)
		w.array(w.list(at, lookahead, w.coverage))
		w.add(slowWeight * objectWeight * (w.u16(at+4) + w.u16(lookahead)))
	}
}

func (w *weigher) contextual(at int, chained bool) {
	const byGlyph, byClass, byCoverage = 1, 2, 3
	rule, classDefs := w.contextRule, 1
	if chained {
		rule, classDefs = w.chainedRule, 3
	}
	switch w.u16(at) {
	case byGlyph:
		w.follow(at, at+2, w.coverage)
		w.ruleSets(at, at+4, rule)
	case byClass:
		w.follow(at, at+2, w.coverage)
		w.ruleSets(at, w.records(at, at+4, classDefs, 2, w.classes), rule)
	case byCoverage:
		actions, end := at+4, at+2
		if chained {
			for range 3 {
				end = w.list(at, end, w.coverage)
			}
			actions = end
		} else {
			end = w.records(at, at+6, w.u16(at+2), 2, w.coverage)
		}
		w.add(2 * w.u16(actions))
		w.worst = (end-at)/2 + w.u16(actions)
	}
}

func (w *weigher) contextRule(at int) { w.add(w.u16(at) + 2*w.u16(at+2)) }

func (w *weigher) chainedRule(at int) {
	input := at + 2 + 2*w.u16(at)
	lookahead := input + 2*w.u16(input) // the count includes the first glyph, which is not listed
	actions := lookahead + 2 + 2*w.u16(lookahead)
	w.add((actions-at)/2 + 2*w.u16(actions))
}

func (w *weigher) positioning(kind, at int) {
	const single, pair, cursive, toBase, toLigature, toMark, context, chained, extension = 1, 2, 3, 4, 5, 6, 7, 8, 9
	kind, at = w.extended(kind, at, extension)
	if kind == context || kind == chained {
		w.contextual(at, kind == chained)
		return
	}
	w.follow(at, at+2, w.coverage)
	switch kind {
	case single:
		w.values(at)
	case pair:
		if w.u16(at) == 1 {
			w.list(at, at+8, func(int) {}) // the pairs are read as they are needed
		} else {
			w.records(at, at+8, 2, 2, w.classes)
		}
		w.worst = slowWeight
	case cursive:
		w.records(at, at+6, 2*w.u16(at+4), 2, w.anchor)
	case toBase, toLigature, toMark:
		w.follow(at, at+4, w.coverage)
		w.follow(at, at+8, func(marks int) { w.records(marks, marks+2, w.u16(marks), 4, w.anchor) })
		matrix := func(rows int) { w.add(w.u16(rows) * (objectWeight + w.u16(at+6))) }
		if kind == toLigature {
			w.follow(at, at+10, func(list int) { w.list(list, list, matrix) })
		} else {
			w.follow(at, at+10, matrix)
		}
		w.worst = slowWeight
	}
}

// values weighs the adjustments of a single positioning, whose last fields may lead to device tables.
func (w *weigher) values(at int) {
	format := uint16(w.u16(at + 4))
	size, plain, devices := bits.OnesCount16(format), bits.OnesCount16(format&0x0f), bits.OnesCount16(format&0xf0)
	first, count := at+6, 1
	if w.u16(at) == 2 {
		first, count = at+8, w.u16(at+6)
	}
	for i := range count {
		w.add(2 * objectWeight)
		w.records(at, first+2*(i*size+plain), devices, 2, w.device)
	}
}

func (w *weigher) anchor(at int) {
	if w.u16(at) == 3 {
		w.records(at, at+6, 2, 2, w.device)
	}
}

// device weighs a correction for each of a range of sizes.
func (w *weigher) device(at int) {
	if w.u16(at+4) <= 3 {
		w.add(max(w.u16(at+2)-w.u16(at), 0))
	}
}
