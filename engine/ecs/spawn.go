package ecs

import (
	"cmp"
	"fmt"
)

// Spawn makes an entity of a type, or of none if nil, with these values in place
// of the type's, and runs its init. It joins groups at the next flush.
func (w *World) Spawn(t *Type, values ...Assignment) (Entity, error) {
	if err := cmp.Or(w.locked, w.checkValues(t, values)); err != nil {
		return 0, err
	}
	e, err := w.create(t, values...)
	if err == nil && w.script.WantsInit(t) {
		w.init(e)
	}
	return e, err
}

func (w *World) init(e Entity) { w.hold(func() { w.script.Init(e) }) }

// create is [Store.Create].
func (w *World) create(t *Type, values ...Assignment) (Entity, error) {
	// Taking the buffer keeps a Check that spawns from sharing it.
	d := draft{values: w.scratch[:0]}
	w.scratch = nil
	e, err := w.createRow(&d, t, values)
	clear(d.values)
	w.scratch = d.values
	if err != nil {
		return 0, err
	}
	return e, w.finishProjecting(e, d.table)
}

func (w *World) createRow(d *draft, t *Type, values []Assignment) (Entity, error) {
	if err := d.compose(w, t, values); err != nil {
		return 0, err
	}
	row, err := w.addRows(d.table, 1)
	if err != nil {
		return 0, err
	}
	for _, a := range d.values {
		d.table.store(d.table.entry(a.Component), row, a.Value)
	}
	return d.table.entities[row], nil
}

// finishProjecting runs the value functions that a draft had to leave.
func (w *World) finishProjecting(e Entity, t *Table) error {
	if t.planned().grant == nil {
		return nil
	}
	return w.ref(e).project(nil)
}

// Clone makes a living copy of the entity, even of one that is deleted, and runs
// no init. Declared components are copied, and undeclared objects are shared.
func (r *Ref) Clone() (Entity, error) {
	w, p := r.world, r.place()
	table := p.shape()
	var err error
	for _, e := range p.shape().entries {
		if e.storage != storeNothing && !p.owns(e.component) {
			table, err = table.without(e.component)
			if err != nil {
				return 0, err
			}
		}
	}
	row, err := w.addRows(table, 1)
	if err != nil {
		return 0, err
	}
	for i := range table.entries {
		e := &table.entries[i]
		v := p.get(e.component)
		if e.component.spec != nil {
			v = w.copyOf(v)
		}
		table.store(e, row, v)
	}
	clone := table.entities[row]
	if table.planned().revoke != nil {
		w.ref(clone).edit()
	}
	return clone, w.finishProjecting(clone, table)
}

// draft is an entity before it has a row, so that it can be spawned straight
// into its final archetype.
type draft struct {
	table  *Table
	values []Assignment
}

func (d *draft) compose(w *World, t *Type, given []Assignment) error {
	if t == nil {
		t = w.untyped
	}
	d.table = t.empty
	if d.table == nil && t.origin.File == "" {
		return fmt.Errorf("entity type %q has no components yet; call its Define first", t.name)
	}
	if d.table == nil {
		return fmt.Errorf("entity type %q is not ready until every mod has loaded; spawn it in @createWorld or later", t.name)
	}
	for _, a := range given {
		if a.Value.kind != KindNil {
			if err := d.checkAndPut(a.Component, a.Value); err != nil {
				return err
			}
		}
	}
	for _, a := range t.start {
		if d.table.entry(a.Component) == nil {
			if err := d.put(a.Component, w.copyOf(a.Value), nil); err != nil {
				return err
			}
		}
	}
	if err := d.addCompanions(); err != nil {
		return err
	}
	return d.grantConstants()
}

func (d *draft) addCompanions() error {
	for i := 0; i < len(d.values); i++ { // companions may bring their own
		for _, a := range d.values[i].Component.companions {
			if _, shared := d.table.typ.shared[a.Component]; !shared && d.table.entry(a.Component) == nil {
				if err := d.checkAndPut(a.Component, d.table.world.copyOf(a.Value)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (d *draft) grantConstants() error {
	for range maxGrants {
		grant := d.table.planned().grant
		if grant == nil || grant.Compute != nil {
			return nil
		}
		v, err := grant.constant()
		if err == nil {
			err = d.put(grant.Target, v, grant)
		}
		if err != nil {
			return err
		}
	}
	return d.table.planned().grant.unsettled()
}

func (d *draft) checkAndPut(c *Component, v Value) error {
	v, err := c.conform(v)
	if err != nil {
		return err
	}
	return d.put(c, v, nil)
}

func (d *draft) put(c *Component, v Value, by *Projection) error {
	table, err := d.table.with(d.table.entryFor(c, v, by))
	if err != nil {
		return err
	}
	if d.table.entry(c) != nil {
		*find(d.values, c) = v
	} else {
		d.values = append(d.values, Assignment{c, v})
	}
	d.table = table
	return nil
}
