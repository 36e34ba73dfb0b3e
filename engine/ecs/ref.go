package ecs

import "slices"

// Reader reads the entity that a callback is about, even one that has just been
// deleted. Only umg implements it, and later releases may add methods.
type Reader interface {
	Entity() Entity
	// Type returns the entity's type, or nil.
	Type() *Type
	// Has is [Component.Has].
	Has(*Component) bool
	// Get is [Component.Get].
	Get(*Component) Value
	// Field is [Field.Get].
	Field(*Field) Value
}

// Ref is the one lasting handle on an entity, made when something first needs
// it. If it has a Script, the entity can still be read through it after
// deletion, when writes reach nothing else.
//
// For the host only.
type Ref struct {
	// table and row are where the entity is, for shortcuts. Whatever moves it, or gives
	// it a change, makes the table unplaced.
	table *Table
	row   int

	// Script is the scripting language's value for the entity.
	Script any

	world      *World
	entity     Entity
	change     *change
	gone       bool
	observed   bool // an observer is about to be given it
	projecting bool
}

// ref returns e's handle, or nil if e is gone.
func (w *World) ref(e Entity) *Ref {
	s := w.slot(e)
	if s == nil {
		return nil
	}
	if s.ref == 0 {
		if last := len(w.freeRefs) - 1; last >= 0 {
			s.ref, w.freeRefs = w.freeRefs[last], w.freeRefs[:last]
		} else {
			s.ref = uint32(len(w.refs))
			w.refs = append(w.refs, nil)
		}
		w.refs[s.ref] = &Ref{table: unplaced, world: w, entity: e}
	}
	return w.refs[s.ref]
}

// Entity returns the id.
func (r *Ref) Entity() Entity { return r.entity }

// Type returns the entity's type, or nil.
func (r *Ref) Type() *Type { return r.place().shape().Type() }

// Has is [Component.Has].
func (r *Ref) Has(c *Component) bool { return r.place().has(c) }

// Owns says whether the entity has a value for c that is not its type's.
func (r *Ref) Owns(c *Component) bool { return r.place().owns(c) }

// Get is [Component.Get].
func (r *Ref) Get(c *Component) Value { return r.place().get(c) }

// Field is [Field.Get].
func (r *Ref) Field(f *Field) Value { return r.place().field(f) }

// SetField is [Field.Set].
func (r *Ref) SetField(f *Field, v Value) error { return r.place().setField(f, v) }

// Components returns those that the entity owns, by name.
func (r *Ref) Components() []*Component {
	p := r.place()
	var owned []*Component
	for _, e := range p.shape().entries {
		if p.owns(e.component) {
			owned = append(owned, e.component)
		}
	}
	return owned
}

// EachObject visits what the entity's own undeclared components hold by [Any], by name.
func (r *Ref) EachObject(visit func(*Component, any)) {
	entries := r.place().shape().entries
	for i := range entries {
		if c := entries[i].component; c.spec == nil && entries[i].storage == storeBoxed && r.Owns(c) {
			if object := r.Get(c).Object(); object != nil {
				visit(c, object)
			}
		}
	}
}

// Set is [Component.Set]. Nil reads back at once and removes c at the flush.
func (r *Ref) Set(c *Component, v Value) error {
	p := r.place()
	if v.kind == KindNil {
		if p.shape().entry(c) != nil {
			r.Remove(c)
			r.keepBeside(c, v)
		}
		return nil
	}
	v, err := c.conform(v)
	if err != nil {
		return err
	}
	// The usual write changes neither the archetype nor any projection.
	if e := p.shape().entry(c); p.change == nil && e != nil && !c.recomputes &&
		e.rule == nil && !e.dormant && e.storage == storageFor(c, v) {
		p.table.store(e, p.row, v)
		return nil
	}
	return r.assign(c, v)
}

// assign is the general case of Set, where the archetype may change.
func (r *Ref) assign(c *Component, v Value) error {
	gained := !r.place().owns(c)
	err := r.put(c, v, nil)
	if err != nil || r.gone {
		return err
	}
	if r.change != nil {
		r.change.removing = slices.DeleteFunc(r.change.removing, func(other *Component) bool { return other == c })
	}
	for _, companion := range c.companions {
		if gained && !r.Has(companion.Component) {
			if err := r.Set(companion.Component, r.world.copyOf(companion.Value)); err != nil {
				return err
			}
		}
	}
	return r.project(c)
}

// Remove is [Component.Remove].
func (r *Ref) Remove(c *Component) {
	if r.place().shape().entry(c) == nil || r.gone {
		return
	}
	if change := r.edit(); !slices.Contains(change.removing, c) {
		change.removing = append(change.removing, c)
	}
}

func (r *Ref) place() place {
	if r.gone {
		return place{change: r.change}
	}
	s := &r.world.slots[r.entity.Slot()]
	return place{r.world.tables[s.table], int(s.row), r.change}
}

// put stores a conformed value, set by hand or by a rule, and notes the
// archetype that it calls for.
func (r *Ref) put(c *Component, v Value, by *Projection) error {
	p := r.place()
	wanted := p.shape().entryFor(c, v, by)
	shape, err := p.shape().with(wanted)
	if err != nil {
		return err
	}
	if shape != p.shape() {
		r.edit().shape = shape
	}
	if p.table != nil && p.change.value(c) == nil {
		if e := p.table.entry(c); e != nil && e.storage == wanted.storage {
			p.table.store(e, p.row, v)
			return nil
		}
	}
	r.keepBeside(c, v)
	return nil
}

// entryFor returns how an entity of this archetype would hold v.
func (t *Table) entryFor(c *Component, v Value, by *Projection) entry {
	dormant := v.kind == KindNil || !v.Truthy() && !t.Has(c)
	return entry{component: c, storage: storageFor(c, v), dormant: dormant, rule: by}
}

func (r *Ref) keepBeside(c *Component, v Value) {
	change := r.edit()
	if beside := change.value(c); beside != nil {
		*beside = v
	} else {
		change.values = append(change.values, Assignment{c, v})
	}
}

// edit returns the entity's change, queueing it for the flush if it had none.
func (r *Ref) edit() *change {
	if r.change == nil {
		table := r.place().table
		table.changed++
		r.change = r.world.pending.newChange(table)
		r.table = unplaced
		r.world.pending.changed = append(r.world.pending.changed, r)
	}
	return r.change
}

// detach lets go of a deleted entity's row, keeping its values if anyone can still ask.
func (r *Ref) detach() {
	w, p := r.world, r.place()
	remains := p.change
	if remains != nil {
		p.table.changed--
	} else {
		remains = &change{shape: p.table}
	}
	if r.Script != nil || r.observed {
		remains.values = slices.Grow(remains.values, len(p.table.entries))
		for i := range p.table.entries {
			if e := &p.table.entries[i]; p.change.value(e.component) == nil {
				remains.values = append(remains.values, Assignment{e.component, p.table.load(e, p.row)})
			}
		}
	}
	at := w.slots[r.entity.Slot()].ref
	w.refs[at] = nil
	w.freeRefs = append(w.freeRefs, at)
	r.change, r.gone = remains, true
	r.table = unplaced
	w.slots[r.entity.Slot()].ref = 0
}
