package columns

import (
	"math"
	"math/bits"
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/columns/lanes"
)

// load is a read that goes row by row: of a column that holds more than floats,
// or of something about the entity that each row names.
type load struct {
	column    *ecs.Column
	question  question
	field     *ecs.Field
	component *ecs.Component
	group     *ecs.Group
}

type question uint8

const (
	askColumn        question = iota // the row's own value in column
	askField                         // the entity's value for field
	askHas                           // whether it has component
	askExists                        // whether it is in the world
	askMember                        // whether it is in group
	askDeleted                       // whether it is gone or queued for deletion
	askDeletedBefore                 // whether the row's own entity was, before this chunk
)

// canGive rules out what a declaration does.
func (l *load) canGive(k kind) bool {
	switch {
	case k == kindUnknown:
		return false
	case l.question > askField:
		return k == kindTrue || k == kindFalse
	case l.question == askColumn:
		return l.column.Kind() == ecs.KindAny || k == kindNil || k == kindEntity
	}
	spec := l.field.Spec()
	return spec == nil || spec.Kind != ecs.KindNumber || k == kindNil || k == kindNumber
}

// load sorts the rows into a mask for each kind, and gives their numbers or ids.
func (m *machine) load(s *step, out *lanes.Vector, kinds *[loadedKinds]lanes.Mask) lanes.Operand {
	*kinds = [loadedKinds]lanes.Mask{}
	rows := &m.masks[s.mask]
	if s.load.question == askColumn {
		return m.loadColumn(s.load.column, rows, out, kinds)
	}
	entities, changing := m.numbers[s.a], m.changes(&s.load)
	if entities.IsUniform() {
		k, x, stale := m.answer(&s.load, ecs.Entity(entities.At(0)), changing)
		kinds[kindUnknown].SetFirst(stale)
		kinds[k].And(rows, &kinds[kindUnknown])
		kinds[kindUnknown].AndNot(rows, &kinds[kindUnknown])
		if k == kindUnknown {
			kinds[k] = *rows
		}
		return lanes.Uniform(out, x)
	}
	k, x, stale, previous := kindNil, 0.0, 0, math.NaN()
	for lane := range rows.Each {
		if id := entities.At(lane); id != previous {
			k, x, stale = m.answer(&s.load, ecs.Entity(int64(id)), changing)
			previous = id
		}
		if lane >= stale || k == kindUnknown { // nothing from here on will be committed
			kinds[kindUnknown].Add(lane)
			break
		}
		kinds[k].Add(lane)
		out[lane] = x
	}
	return lanes.Varying(out)
}

func (m *machine) loadColumn(column *ecs.Column, rows *lanes.Mask, out *lanes.Vector, kinds *[loadedKinds]lanes.Mask) lanes.Operand {
	if _, constant := column.Constant(); constant {
		k, x := m.classify(column.Get(m.first))
		kinds[k] = *rows
		return lanes.Uniform(out, x)
	}
	// Most such columns hold a few words, so those have a way of their own.
	var recent [8]struct {
		text string
		id   float64
	}
	for word, left := range rows {
		var texts uint64
		for ; left != 0; left &= left - 1 {
			lane := 64*word + bits.TrailingZeros64(left)
			v := column.Get(m.first + lane)
			text := v.Text()
			if text == "" || v.Kind() != ecs.KindString {
				k, x := m.classify(v)
				kinds[k].Add(lane)
				out[lane] = x
				continue
			}
			known := &recent[(len(text)+int(text[0]))%len(recent)]
			if known.text != text {
				known.text, known.id = text, m.compiler.entry.textID(text)
			}
			texts, out[lane] = texts|left&-left, known.id
		}
		kinds[kindText][word] |= texts
	}
	return lanes.Varying(out)
}

// changes says whether the program changes what a load asks about.
func (m *machine) changes(l *load) bool {
	if l.question == askDeleted {
		return m.program.deleted != none
	}
	return l.question == askField && slices.ContainsFunc(m.program.stores, func(s store) bool { return s.field == l.field })
}

// answer asks about one entity. If the chunk may itself change the answer, it
// holds only for the lanes before the entity's own, which is given as stale.
func (m *machine) answer(l *load, e ecs.Entity, changing bool) (k kind, x float64, stale int) {
	world := m.compiler.world
	table, row := world.Locate(e)
	stale = lanes.Rows
	changing = changing && table == m.program.table
	if m.sharing && (changing || l.question == askMember) { // a group notes what it is asked
		return kindUnknown, 0, 0
	}
	if changing && row >= m.first {
		stale = min(row-m.first, stale)
	}
	switch {
	case l.question == askExists:
		k = boolKind(table != nil)
	case l.question == askMember:
		k = boolKind(l.group.Has(e))
	case l.question >= askDeleted:
		k = boolKind(world.Deleted(e))
	case table == nil: // what is left of it is known only to its Lua value
		k = kindUnknown
	case l.question == askHas:
		k = boolKind(l.component.Has(e))
	default:
		k, x = m.classify(l.field.Get(e))
		if spec := l.field.Spec(); k == kindText && spec != nil && spec.Interned {
			if id, interned := world.FindInterned(l.field.Get(e).Text()); interned {
				x = id
			}
		}
	}
	return k, x, stale
}

func (m *machine) classify(v ecs.Value) (kind, float64) {
	switch v.Kind() {
	case ecs.KindNumber:
		return kindNumber, v.Float()
	case ecs.KindString:
		return kindText, m.compiler.entry.textID(v.Text())
	case ecs.KindEntity:
		if m.compiler.world.Exists(v.Entity()) {
			return kindEntity, v.Float()
		}
		return kindNil, 0
	}
	d := m.compiler.fromComponent(v)
	if d.kind == kindRecord {
		return kindOther, 0
	}
	return d.kind, d.number
}
