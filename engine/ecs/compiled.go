package ecs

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

// FindInterned is [World.Intern] for a text that has been interned already.
func (w Store) FindInterned(text string) (number float64, found bool) {
	number, found = w.names.numbers[text]
	return number, found
}
