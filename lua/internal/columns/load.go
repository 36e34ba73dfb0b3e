package columns

import (
	"math"
	"math/bits"
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/columns/lanes"
)

// load is a read that goes row by row: of a column that holds more than floats, or of
// something about the entity or the table that each row names in operand a.
type load struct {
	question  question
	key       kind // of operand b
	column    *ecs.Column
	field     *ecs.Field
	component *ecs.Component
	group     *ecs.Group
}

type question uint8

const (
	askColumn question = iota // the row's own value in column

	askIndex    // a[b]
	askRawIndex // rawget(a, b)
	askLength   // #a
	askType     // type(a)
	askEqual    // a == b, for two texts or two objects

	askField         // the entity's value for field
	askHas           // whether it has component
	askExists        // whether it is in the world
	askMember        // whether it is in group
	askDeleted       // whether it is gone or queued for deletion
	askDeletedBefore // whether the row's own entity was, before this chunk
)

// canGive rules out what a question or a declaration does.
func (l *load) canGive(k kind) bool {
	switch l.question {
	case askIndex, askRawIndex:
		return true
	case askLength:
		return k == kindNumber
	case askType:
		return k == kindText
	case askColumn:
		return l.column.Kind() == ecs.KindAny || k == kindNil || k == kindEntity
	case askField:
		spec := l.field.Spec()
		return spec == nil || spec.Kind != ecs.KindNumber || k == kindNil || k == kindNumber
	}
	return k == kindTrue || k == kindFalse
}

// sortedRows are the rows of a load, by the kind of value that each got.
type sortedRows struct {
	rows    [loadedKinds]lanes.Mask
	present uint64 // a bit for each kind whose mask is in use
}

func (s *sortedRows) of(k kind) *lanes.Mask {
	if s.present>>k&1 == 0 {
		s.present |= 1 << k
		s.rows[k] = lanes.Mask{}
	}
	return &s.rows[k]
}

// union makes out the rows that got one of a set of kinds.
func (s *sortedRows) union(out *lanes.Mask, kinds uint64) {
	*out = lanes.Mask{}
	for left := kinds & s.present; left != 0; left &= left - 1 {
		out.Or(out, &s.rows[bits.TrailingZeros64(left)])
	}
}

// load gives the numbers or ids of a step's rows, and sorts the rows by kind.
func (m *machine) load(s *step, out *lanes.Vector) lanes.Operand {
	rows, sorted := &m.masks[s.mask], &m.sorted[s.loadIndex]
	sorted.present = 0
	if s.load.question == askColumn {
		return m.loadColumn(s.load.column, rows, out, sorted)
	}
	a, b := m.numbers[s.a], m.numbers[s.b]
	if a.IsUniform() && b.IsUniform() {
		got := m.recall(&s.load, a.At(0), b.At(0))
		*sorted.of(got.kind) = *rows
		if stale := rows.Next(got.staleFrom); stale < m.rows {
			sorted.of(kindUnknown).Add(stale)
		}
		return lanes.Uniform(out, got.number)
	}
	for lane := range rows.Each {
		got := m.recall(&s.load, a.At(lane), b.At(lane))
		if lane >= got.staleFrom || got.kind == kindUnknown { // nothing from here on will be committed
			sorted.of(kindUnknown).Add(lane)
			break
		}
		sorted.of(got.kind).Add(lane)
		out[lane] = got.number
	}
	return lanes.Varying(out)
}

func (m *machine) loadColumn(column *ecs.Column, rows *lanes.Mask, out *lanes.Vector, sorted *sortedRows) lanes.Operand {
	if _, constant := column.Constant(); constant {
		k, x := m.encodeComponent(column.Get(m.first))
		*sorted.of(k) = *rows
		return lanes.Uniform(out, x)
	}
	others := *rows
	if column.Kind() == ecs.KindAny && column.Get(m.first).Kind() == ecs.KindString {
		texts := sorted.of(kindText)
		m.loadTexts(m.compiler.world.Boxed(column)[m.first:], rows, out, texts)
		others.AndNot(rows, texts)
	}
	for lane := range others.Each {
		k, x := m.encodeComponent(column.Get(m.first + lane))
		sorted.of(k).Add(lane)
		out[lane] = x
	}
	return lanes.Varying(out)
}

// loadTexts takes the rows that hold a text. Most such columns have a few words, and the
// rows with one word share its box, so a row is as a rule known by that address alone.
func (m *machine) loadTexts(values []ecs.Value, rows *lanes.Mask, out *lanes.Vector, taken *lanes.Mask) {
	var boxes [64]struct {
		address uintptr
		id      float64
	}
	*taken = *rows
	for lane := range rows.Each {
		address := ecs.TextBox(&values[lane])
		known := &boxes[uint64(address)*golden>>58]
		if known.address != address || address == 0 {
			text := values[lane].Text()
			if address == 0 || len(text) >= maxText {
				taken.Remove(lane)
				continue
			}
			known.address, known.id = address, m.recentTextID(text)
		}
		out[uint(lane)%uint(lanes.Rows)] = known.id
	}
}

// golden is 2⁶⁴ over the golden ratio. The top bits of a product with it make a good hash.
const golden = 0x9e3779b97f4a7c15

// answer is what a load gives for one pair of operands.
type answer struct {
	kind   kind
	number float64
	// staleFrom is the first lane that it is not good for, as the chunk itself may have changed it.
	staleFrom int
}

// recentAnswer is an answer, and the question that it is to.
type recentAnswer struct {
	answer
	chunk int
	load  *load
	a, b  uint64
}

// recall is ask with a cache, since many rows name the same few things. That also gives
// such things the same ids, so that the next load finds them alike too.
func (m *machine) recall(l *load, a, b float64) *answer {
	x, y := math.Float64bits(a), math.Float64bits(b)
	known := &m.recentAnswers[(x^x>>32^y>>20)*golden>>56]
	if known.a != x || known.b != y || known.load != l || known.chunk != m.chunk {
		*known = recentAnswer{answer{staleFrom: lanes.Rows}, m.chunk, l, x, y}
		if l.question >= askField {
			m.askEntity(&known.answer, l, entityOf(a))
		} else {
			known.kind, known.number = m.askObject(l, a, b)
		}
	}
	return &known.answer
}

func (m *machine) askObject(l *load, a, b float64) (kind, float64) {
	if l.question == askEqual && l.key == kindText {
		return boolKind(m.text(a) == m.text(b)), 0
	}
	object := m.object(a)
	table := object.Table()
	switch {
	case l.question == askType:
		return m.encode(object.TypeName())
	case l.question == askEqual && object.Equals(m.object(b)):
		return kindTrue, 0
	case l.question == askEqual && m.compiler.vm.Metamethod(object, "__eq").IsNil():
		return kindFalse, 0
	case table == nil || l.question == askEqual:
		return kindUnknown, 0
	case l.question == askLength:
		return kindNumber, float64(table.Len())
	case l.key == kindEntity && m.parallel: // finding its Lua value may make one
		return kindUnknown, 0
	}
	key := m.decode(l.key, b)
	slot, found := lookUp(table, key, l.question == askRawIndex)
	switch {
	case !found || key.IsNil() || m.program.carriedAt(slot) != notCarried:
		return kindUnknown, 0
	case slot == nil:
		return kindNil, 0
	}
	return m.encode(*slot)
}

func (m *machine) askEntity(got *answer, l *load, e ecs.Entity) {
	world := m.compiler.world
	table, row := world.Locate(e)
	changing := table == m.program.table && m.program.changes(l)
	if changing && row >= m.first {
		got.staleFrom = min(row-m.first, lanes.Rows)
	}
	switch {
	case m.parallel && (changing || l.question == askMember): // a group notes what it is asked
		got.kind = kindUnknown
	case l.question == askExists:
		got.kind = boolKind(table != nil)
	case l.question == askMember:
		got.kind = boolKind(l.group.Has(e))
	case l.question >= askDeleted:
		got.kind = boolKind(world.Deleted(e))
	case table == nil: // what is left of it is known only to its Lua value
		got.kind = kindUnknown
	case l.question == askHas:
		got.kind = boolKind(l.component.Has(e))
	case table.Settled(0) && table.Column(l.field) != nil:
		got.kind, got.number = m.encodeComponent(table.Column(l.field).Get(row))
	default:
		got.kind, got.number = m.encodeComponent(l.field.Get(e))
	}
}

// changes says whether the program changes what a load asks of an entity.
func (p *program) changes(l *load) bool {
	if l.question == askDeleted {
		return p.deletes != none
	}
	return l.question == askField && slices.ContainsFunc(p.stores, func(s store) bool { return s.field == l.field })
}
