package ecs

import (
	"math"
	"slices"
)

// This file lets an interpreter treat an archetype as a shape. A name in a mod's
// code gets a number, and each table keeps, by that number, how it holds the name.

// maxShortcuts bounds the numbered names, and so what each table keeps.
const maxShortcuts = 512

// Shortcut is how one table holds a component or a record's field. The zero
// Shortcut offers nothing, and leaves the work to [Ref.Get] and [Ref.Set].
//
// For the host only.
type Shortcut struct {
	// One of these is the column, if it holds numbers, booleans or values of any kind.
	// What the entities share through their type has a constant column of its own.
	Numbers, Bools, Boxes *Column
	// Record is 1 + the component's number, if it is a record that the entities have.
	Record uint16

	// Absent says that the name reads as nil; see [Shortcut.ReadsNil].
	Absent bool

	found, plain, lacking bool
	column                *Column
	// A number from low to high may simply be stored. For none, low is the greater.
	low, high float64
}

// shortcutName is a component, or a field of it if it is a record.
type shortcutName struct {
	component *Component
	field     *Field
}

// unplaced is the table of a Ref whose row must be looked up. It has no shortcuts.
var (
	unplaced   = &Table{}
	noShortcut = Shortcut{low: 1}
)

// NumberOf returns a small number for c, by which [Ref.Numbered] finds it again.
func (r *Ref) NumberOf(c *Component) int { return c.id }

// Numbered undoes [Ref.NumberOf].
func (r *Ref) Numbered(number int) *Component { return r.world.componentsByID[number] }

// ComponentsFrom returns the components from a number on. Do not change it.
func (w Store) ComponentsFrom(number int) []*Component { return w.componentsByID[number:] }

// NumberName returns the number of a component's name or, given a record, of a
// field's. It is 0 if there is no such thing that mods can see.
func (r *Ref) NumberName(record *Component, name string) uint16 {
	w := r.world
	key := shortcutName{component: record}
	if record == nil {
		key.component = Store{w}.Visible(name)
	} else {
		key.field = record.Field(name)
	}
	if key.component == nil || record != nil && (key.field == nil || key.field.spec.Hidden) {
		return 0
	}
	number, known := w.shortcutNumbers[key]
	if !known && len(w.shortcutNames) < maxShortcuts {
		if w.shortcutNumbers == nil {
			w.shortcutNumbers = map[shortcutName]uint16{}
		}
		w.shortcutNames = append(w.shortcutNames, key)
		number = uint16(len(w.shortcutNames))
		w.shortcutNumbers[key] = number
	}
	return number
}

// Shortcut returns what [Ref.FindShortcut] last did, if that still holds. It is
// small enough to be inlined.
func (r *Ref) Shortcut(name uint16) *Shortcut {
	if all := r.table.shortcuts; int(name) < len(all) {
		return &all[name]
	}
	return &noShortcut
}

// Row returns the entity's row in the columns of a shortcut that it has just given.
func (r *Ref) Row() int { return r.row }

// FindShortcut returns how the entity holds a numbered name. One that is gone, or
// has changes waiting for the flush, has no shortcuts.
func (r *Ref) FindShortcut(name uint16) *Shortcut {
	if name == 0 || r.change != nil || slices.Contains(r.world.diverted, r.world.shortcutNames[name-1].component) {
		return &noShortcut
	}
	if r.table == unplaced {
		r.table, r.row = r.world.Locate(r.entity)
	}
	t := r.table
	if t.shortcuts == nil {
		r.world.shortcutTables = append(r.world.shortcutTables, t)
	}
	for int(name) >= len(t.shortcuts) {
		t.shortcuts = append(t.shortcuts, noShortcut)
	}
	if !t.shortcuts[name].found {
		t.shortcuts[name] = t.shortcutTo(r.world.shortcutNames[name-1])
	}
	return &t.shortcuts[name]
}

func (t *Table) shortcutTo(name shortcutName) Shortcut {
	s, c, f := noShortcut, name.component, name.field
	s.found = true
	e := t.entry(c)
	switch {
	case e == nil:
		if f == nil && !c.isRecord() {
			s.share(t, t.typ.shared[c])
		}
		return s
	case e.storage == storeNothing:
		return s
	case f == nil && c.isRecord():
		s.Record = uint16(c.id + 1)
		return s
	case f == nil:
		f = c.Field("")
	}
	s.read(t.Column(f))
	// Only an undeclared box takes any string unchecked.
	s.plain = Store{}.Plain(t, f) && (s.Boxes == nil || f.spec == nil)
	if s.Numbers != nil {
		s.allow(f.spec)
	}
	return s
}

func (s *Shortcut) read(column *Column) {
	s.column = column
	switch column.storage {
	case storeNumber:
		s.Numbers = column
	case storeBool:
		s.Bools = column
	case storeBoxed:
		s.Boxes = column
	}
}

func (s *Shortcut) share(t *Table, v Value) {
	switch {
	case v.kind == KindNil:
		s.lacking = true
	case v.kind == KindNumber && !math.IsNaN(v.num):
		s.read(&Column{table: t, storage: storeNumber, constant: v.num})
	case v.kind == KindBool:
		s.read(&Column{table: t, storage: storeBool, constant: v.num})
	default:
		s.read(&Column{table: t, storage: storeBoxed, boxedConstant: v})
	}
}

func (s *Shortcut) allow(spec *Spec) {
	switch {
	case !s.plain:
	case spec == nil || spec.Range == nil:
		s.low, s.high = math.Inf(-1), math.Inf(1)
	case !spec.Range.Whole:
		s.low, s.high = spec.Range.Min, spec.Range.Max
	}
}

// ReadsNil notes that the script has no other meaning, such as a method, for the name.
func (s *Shortcut) ReadsNil() {
	if s.lacking {
		s.Absent = true
	}
}

// Get returns a row's value, or nil if there is no shortcut to it.
func (s *Shortcut) Get(row int) Value {
	if s.column != nil {
		return s.column.Get(row)
	}
	return Value{}
}

// Object is Get(row).Object() for a column of boxes, and small enough to be inlined.
//
// For the host only.
func (c *Column) Object(row int) any {
	if c.spread {
		return c.boxed[row].ref
	}
	return c.boxedConstant.ref
}

// Store writes a number if nothing else need be done or told. It is small enough
// to be inlined.
func (s *Shortcut) Store(row int, x float64) bool {
	if x >= s.low && x <= s.high && row < len(s.Numbers.floats) && s.Numbers.journals == nil {
		s.Numbers.floats[row] = x
		return true
	}
	return false
}

// Set writes a number or a boolean if it needs no check, and says whether it did.
func (s *Shortcut) Set(row int, v Value) bool {
	fits := v.kind == KindNumber && v.num >= s.low && v.num <= s.high || v.kind == KindBool && s.plain && s.Bools != nil
	if fits {
		s.column.Fill(row, 1, v.num)
	}
	return fits
}

// SetText is Set for a string.
func (s *Shortcut) SetText(row int, text string) bool {
	if !s.plain || s.Boxes == nil {
		return false
	}
	// Boxing allocates, and a state machine writes the state that it is in on most ticks.
	if old := s.column.Get(row); old.kind != KindString || old.Text() != text {
		s.column.set(row, 1, String(text))
	}
	return true
}

// declared outdates all that was worked out from the declarations so far.
func (w *World) declared() {
	w.declarations++
	for _, t := range w.shortcutTables {
		t.shortcuts = nil
	}
	w.shortcutTables = nil
}

// Gone says whether the entity has left the world.
func (r *Ref) Gone() bool { return r.gone }
