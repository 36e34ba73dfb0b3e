package entities

import (
	"cmp"
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/state/snapshot"
)

// Recompute runs each projection function whose saved result holds an object,
// so that the script can take from the new result what could not be saved.
func (r *Restorer) Recompute() {
	r.rebuilder.Hold(func() {
		for i, t := range r.saved.Tables {
			for _, saved := range t.Entries {
				if saved.Rule == "" || !slices.ContainsFunc(saved.Columns, holdsObjects) {
					continue
				}
				for row, e := range r.populations[i].Entities {
					r.recompute(e, r.world.FindComponent(saved.Component), saved.Columns, row)
				}
			}
		}
	})
}

func holdsObjects(column snapshot.Column) bool {
	return slices.ContainsFunc(column.Values, func(v snapshot.Value) bool {
		_, isObject := v.(int64)
		_, isList := v.([]any)
		return isObject || isList
	})
}

func (r *Restorer) recompute(e ecs.Entity, c *ecs.Component, columns []snapshot.Column, row int) {
	t, _ := r.world.Locate(e)
	if t == nil {
		return // it is parked
	}
	rule := r.projectionOf(t, c)
	if rule == nil || rule.Compute == nil {
		return
	}
	fields := []ecs.Value{rule.Compute(r.world.Ref(e))}
	if isRecord(c.Spec()) {
		fields = fields[0].Items()
	}
	for i := range min(len(fields), len(columns)) {
		if values := columns[i].Values; len(values) > 0 {
			r.graft(values[min(row, len(values)-1)], fields[i])
		}
	}
}

// projectionOf returns the one that gives c to a table's entities, or nil.
func (r *Restorer) projectionOf(t *ecs.Table, c *ecs.Component) *ecs.Projection {
	for _, e := range r.world.Entries(t) {
		if e.Component == c {
			return e.Projection
		}
	}
	return nil
}

func (r *Restorer) graft(saved snapshot.Value, fresh ecs.Value) {
	items, isList := saved.([]any)
	if !isList {
		r.script.Graft(saved, fresh)
	}
	for i := range min(len(items), len(fresh.Items())) {
		r.graft(items[i], fresh.Items()[i])
	}
}

// Finish brings the entities up to date with today's types and projections.
// With follow, values still as their type gave them follow its changes.
func (r *Restorer) Finish(follow bool) error {
	for _, start := range r.saved.Starts {
		if err := r.followStart(start, follow); err != nil {
			return err
		}
	}
	return r.rebuilder.Reproject()
}

// followStart updates the entities of a type whose starting value has changed.
func (r *Restorer) followStart(start snapshot.Start, follow bool) error {
	d := r.declaration(start.Declared)
	typ := r.world.DefinedType(start.Type)
	if d == nil || typ == nil || d.component.Spec() == nil || !follow && d.component.Spec().Rebase == nil {
		return nil
	}
	c, rebase := d.component, d.component.Spec().Rebase
	if rebase == nil {
		rebase = merge
	}
	was, err := r.value(d.was, start.Value)
	if err != nil {
		return err
	}
	was, now := r.convert(0, c, d.was, was), typ.Get(c)
	if was.Kind() == ecs.KindNil || now.Kind() == ecs.KindNil || equal(was, now) {
		return nil
	}
	for _, t := range r.world.Tables() {
		if t.Type() != typ || !t.Has(c) || r.projectionOf(t, c) != nil {
			continue
		}
		for _, e := range t.Entities() {
			failure := c.Set(e, rebase(c.Get(e), was, r.world.Copy(now)))
			if !follow {
				err = cmp.Or(err, failure)
			}
		}
	}
	return err
}

// merge takes today's value wherever the entity still has the one it was given.
func merge(saved, was, now ecs.Value) ecs.Value {
	if equal(saved, was) {
		return now
	}
	if saved.Kind() != ecs.KindRecord || was.Kind() != ecs.KindRecord || now.Kind() != ecs.KindRecord {
		return saved
	}
	fields := slices.Clone(saved.Items())
	for i := range fields {
		fields[i] = merge(fields[i], was.Items()[i], now.Items()[i])
	}
	return ecs.Record(fields...)
}

func equal(a, b ecs.Value) bool {
	if a.Kind() == b.Kind() && hasItems(a) {
		return slices.EqualFunc(a.Items(), b.Items(), equal)
	}
	return identical(a, b)
}
