package ecs

import "unsafe"

// This file has what a compiler of loops must ask before it writes to columns.

// Plain says whether a mod's write to f, of a value that its column can hold
// and its range allows, would do nothing but store it.
func (Store) Plain(t *Table, f *Field) bool {
	c := f.component
	e := t.entry(c)
	if e == nil || e.storage == storeNothing || f.spec != nil && (f.spec.Check != nil || f.spec.Written != nil) {
		return false
	}
	return c.isRecord() || e.rule == nil && !e.dormant && (!c.recomputes || len(t.computedFrom(c)) == 0)
}

// Dormant says whether f is a boolean that has only ever been set to false by
// hand, so that a mod's writing false to it again would do nothing at all.
func (Store) Dormant(t *Table, f *Field) bool {
	e := t.entry(f.component)
	return e != nil && e.dormant && e.rule == nil && e.storage != storeNothing && t.Column(f).Kind() == KindBool &&
		(f.spec == nil || f.spec.Check == nil)
}

// Declarations counts the declarations so far. What Plain and Dormant say holds until it grows.
func (w Store) Declarations() int { return w.declarations }

// Rewrite is [Column.Floats] for some rows, and tells journals of those alone.
func (Store) Rewrite(c *Column, first, count int) []float64 {
	c.spreadOut()
	c.journals.note(c.table, first, first+count)
	return c.floats[first:][:count]
}

// Boxed returns the values of a column that has no floats and is not constant, to read.
func (Store) Boxed(c *Column) []Value { return c.boxed }

// TextBox returns the address of the box that holds a string, or 0 for any other value.
// Values that are alive together and share a box are equal.
//
// For the host only.
func TextBox(v *Value) uintptr {
	if v.kind != KindString {
		return 0
	}
	return (*[2]uintptr)(unsafe.Pointer(&v.ref))[1]
}

// SetText writes a string to one row of a column that has no floats, unchecked.
func (w Store) SetText(c *Column, row int, text string) { c.set(row, 1, w.names.boxed(text)) }

// FindInterned is [World.Intern] for a text that has been interned already.
func (w Store) FindInterned(text string) (number float64, found bool) {
	number, found = w.names.numbers[text]
	return number, found
}
