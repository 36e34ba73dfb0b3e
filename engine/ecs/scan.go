package ecs

// Dormant says whether f is a boolean that has only ever been set to false by
// hand, so that a mod's writing false to it again would do nothing at all.
func (t *Table) Dormant(f *Field) bool {
	e := t.entry(f.component)
	return e != nil && e.dormant && e.rule == nil && e.storage != storeNothing && t.Column(f).Kind() == KindBool &&
		(f.spec == nil || f.spec.Check == nil)
}

// FindInterned is [World.Intern] for a text that has been interned already.
func (w *World) FindInterned(text string) (number float64, found bool) {
	number, found = w.names.numbers[text]
	return number, found
}
