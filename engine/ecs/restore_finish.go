package ecs

import (
	"cmp"
	"slices"

	"github.com/umg/umg/internal/state/snapshot"
)

func (r *restorer) Recompute() {
	w := r.world
	w.pending.flushing = true
	defer func() { w.pending.flushing = false }()
	for _, t := range r.saved.Tables {
		for _, saved := range t.Entries {
			if saved.Rule == "" || !slices.ContainsFunc(saved.Columns, holdsObjects) {
				continue
			}
			for row := range t.Entities.Len() {
				r.recompute(w.ref(Entity(t.Entities.At(row))), w.components[saved.Component], saved.Columns, row)
			}
		}
	}
}

func holdsObjects(column snapshot.Column) bool {
	return slices.ContainsFunc(column.Values, func(v snapshot.Value) bool {
		_, isObject := v.(int64)
		_, isList := v.([]any)
		return isObject || isList
	})
}

func (r *restorer) recompute(ref *Ref, c *Component, columns []snapshot.Column, row int) {
	if ref == nil {
		return // it is parked
	}
	e := ref.place().table.entry(c)
	if e == nil || e.rule == nil || e.rule.Compute == nil {
		return
	}
	fields := []Value{e.rule.Compute(ref)}
	if c.isRecord() {
		fields = fields[0].Items()
	}
	for i := range min(len(fields), len(columns)) {
		if values := columns[i].Values; len(values) > 0 {
			r.graft(values[min(row, len(values)-1)], fields[i])
		}
	}
}

func (r *restorer) graft(saved snapshot.Value, fresh Value) {
	items, isList := saved.([]any)
	if !isList {
		r.script.Graft(saved, fresh)
	}
	for i := range min(len(items), len(fresh.Items())) {
		r.graft(items[i], fresh.Items()[i])
	}
}

func (r *restorer) Finish(follow bool) error {
	w := r.world
	for _, start := range r.saved.Starts {
		if err := r.followStart(start, follow); err != nil {
			return err
		}
	}
	everything, err := w.Group()
	if err != nil {
		return err
	}
	for _, t := range everything.tables {
		for row := 0; t.planned().revoke != nil && row < len(t.entities); row++ {
			w.ref(t.entities[row]).edit()
		}
	}
	return w.projectEverywhere()
}

// followStart updates the entities of a type whose starting value has changed.
func (r *restorer) followStart(start snapshot.Start, follow bool) error {
	w, d, typ := r.world, r.declaration(start.Declared), r.world.types[start.Type]
	if d == nil || typ == nil || d.component.spec == nil || !follow && d.component.spec.Rebase == nil {
		return nil
	}
	c, rebase := d.component, d.component.spec.Rebase
	if rebase == nil {
		rebase = merge
	}
	was, err := r.value(d.was, start.Value)
	if err != nil {
		return err
	}
	was, now := r.convert(0, c, d.was, was), typ.Get(c)
	if was.kind == KindNil || now.kind == KindNil || equal(was, now) {
		return nil
	}
	holders, err := w.Group(c)
	if err != nil {
		return err
	}
	for _, t := range holders.tables {
		for row := 0; t.typ == typ && t.entry(c).rule == nil && row < t.visible; row++ {
			e := t.entities[row]
			if failure := c.Set(e, rebase(c.Get(e), was, w.copyOf(now))); !follow {
				err = cmp.Or(err, failure)
			}
		}
	}
	return err
}

// merge takes today's value wherever the entity still has the one it was given.
func merge(saved, was, now Value) Value {
	if equal(saved, was) {
		return now
	}
	if saved.kind != KindRecord || was.kind != KindRecord || now.kind != KindRecord {
		return saved
	}
	fields := slices.Clone(saved.Items())
	for i := range fields {
		fields[i] = merge(fields[i], was.Items()[i], now.Items()[i])
	}
	return Record(fields...)
}

func equal(a, b Value) bool {
	if a.kind == b.kind && (a.kind == KindList || a.kind == KindRecord) {
		return slices.EqualFunc(a.Items(), b.Items(), equal)
	}
	return identical(a, b)
}
