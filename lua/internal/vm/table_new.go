package vm

import "unsafe"

// maxInlineRoom is the most values that are allocated in one piece with their table.
const maxInlineRoom = 8

// withRoom is a table followed by the array R.
type withRoom[R any] struct {
	table Table
	room  R
}

func inline[R any]() (*Table, *Value) {
	t := new(withRoom[R])
	return &t.table, (*Value)(unsafe.Pointer(&t.room))
}

// allocate returns a zeroed table, and room for at least so many values.
func allocate(values int) (t *Table, room *Value, size int) {
	switch {
	case values <= 2:
		t, room = inline[[2]Value]()
		return t, room, 2
	case values <= 3:
		t, room = inline[[3]Value]()
		return t, room, 3
	case values <= 4:
		t, room = inline[[4]Value]()
		return t, room, 4
	case values <= 6:
		t, room = inline[[6]Value]()
		return t, room, 6
	case values <= maxInlineRoom:
		t, room = inline[[maxInlineRoom]Value]()
		return t, room, maxInlineRoom
	}
	return new(Table), &make([]Value, values)[0], values
}

// NewTable makes a table with room for so many list items and named fields.
func (m *Machine) NewTable(items, fields int) *Table {
	fields = min(fields, maxSharedKeys)
	if items == 0 && fields == 0 {
		fields = 4
	}
	if items > maxInlineRoom && fields > 0 {
		fields = 0 // so that a list that has been outgrown is not kept for their sake
	}
	t, room, size := allocate(items + fields)
	t.shape = m.shapes.empty
	if items == 0 {
		t.fields, t.fieldRoom = room, uint8(size)
		return t
	}
	t.items, t.itemRoom = room.plus(fields), uint32(size-fields)
	if fields > 0 {
		t.fields, t.fieldRoom = room, uint8(fields)
	}
	return t
}

// NewList makes a table of the values, which may have holes.
func (m *Machine) NewList(values ...Value) *Table {
	t := m.NewTable(len(values), 0)
	for i := range values {
		*t.items.plus(i) = values[i]
	}
	t.length = uint32(len(values))
	t.trim()
	return t
}

// A Template makes tables that have the same names, in the same order.
type Template struct {
	names []Value
	shape *shape // nil if such tables cannot share one
}

// NewTemplate returns the template for a constructor's names.
func (m *Machine) NewTemplate(names ...string) *Template {
	template := &Template{shape: m.shapes.empty}
	for _, name := range names {
		key := m.Intern(name)
		template.names = append(template.names, key)
		if template.shape != nil && template.shape.find(key) == absent {
			template.shape = template.shape.child(key, true)
		} else {
			template.shape = nil
		}
	}
	return template
}

// NewRecord makes a table with a value for each of a template's names.
func (m *Machine) NewRecord(template *Template, values []Value) *Table {
	whole := template.shape != nil
	for i := range values {
		whole = whole && !values[i].IsNil() // a nil must not reserve its place in the order of pairs
	}
	if !whole {
		t := m.NewTable(0, len(values))
		for i, name := range template.names {
			t.setField(name, values[i], true)
		}
		return t
	}
	t, room, size := allocate(len(values))
	t.shape = template.shape
	t.fields, t.fieldRoom = room, uint8(size)
	for i := range values {
		*room.plus(i) = values[i]
	}
	return t
}
