package ships

import (
	"slices"

	"github.com/umg/umg/engine/ecs"
)

// rebaseParts gives a saved ship the boxes that its design has today, matching
// them by name. Damage is kept, as are boxes that the game added or altered.
func rebaseParts(saved, was, now ecs.Value) ecs.Value {
	ship := listOf(saved)
	old, current := listOf(was), listOf(now)
	if slices.EqualFunc(old.defs, current.defs, alike) || !ship.covers(old) {
		return saved
	}
	var out partList
	for at := range current.defs {
		d := current.def(at)
		switch kept, before := ship.find(d.name()), old.find(d.name()); {
		case kept < 0:
			out.take(current, at)
		case before >= 0 && !alike(ship.defs[kept], old.defs[before]):
			out.take(ship, kept)
		default:
			out.take(ship, kept)
			out.refit(len(out.defs)-1, d)
		}
	}
	for at := range ship.defs {
		if name := ship.def(at).name(); old.find(name) < 0 && current.find(name) < 0 {
			out.take(ship, at)
		}
	}
	return ecs.Record(ecs.List(out.defs...), ecs.List(out.hp...), ecs.List(out.destroyed...))
}

// covers says whether l has every part of a design, and so was built from it.
func (l partList) covers(design partList) bool {
	return !slices.ContainsFunc(design.defs, func(d ecs.Value) bool { return l.find(def(d.Items()).name()) < 0 })
}

func (l *partList) take(from partList, at int) {
	l.defs = append(l.defs, from.def(at).clone())
	l.hp = append(l.hp, from.hp[at])
	l.destroyed = append(l.destroyed, from.destroyed[at])
}

// refit changes a part's def. One that was unharmed stays so, and a damaged one
// keeps as many of its hit points as fit.
func (l *partList) refit(at int, d def) {
	if hp := l.hp[at].Float(); hp == l.def(at).maxHp() || hp > d.maxHp() {
		l.hp[at] = ecs.Number(d.maxHp())
	}
	l.defs[at] = d.clone()
}

func (d def) clone() ecs.Value {
	fields := slices.Clone(d)
	for i, field := range fields {
		if field.Kind() == ecs.KindList {
			fields[i] = ecs.List(slices.Clone(field.Items())...)
		}
	}
	return ecs.Record(fields...)
}

func alike(a, b ecs.Value) bool {
	if a.Kind() == ecs.KindList || a.Kind() == ecs.KindRecord {
		return slices.EqualFunc(a.Items(), b.Items(), alike)
	}
	return a == b
}
