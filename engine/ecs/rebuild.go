package ecs

import (
	"fmt"
	"slices"
)

// Population is the ids that one saved table holds, and the name of their type.
//
// For the host only.
type Population struct {
	Type     string
	Entities []Entity
}

// IDError is an id that is out of range, or whose slot is used twice.
//
// For the host only.
type IDError Entity

func (e IDError) Error() string { return fmt.Sprintf("the id %d", uint64(e)) }

// Rebuilder replaces a world's entities with others whose ids are given. A pass
// is Clear, AddRows and writes, then Reveal. Passes can be repeated, and the
// handles that a script holds last through them.
//
// For the host only.
type Rebuilder struct {
	world       *World
	populations []Population

	// slots have only their generations. owners has, for each, the place from 1 of
	// the population that fills it, or freeOwner.
	slots  []slot
	owners []int32
	free   []uint32

	refs     map[Entity]*Ref
	revealed bool
}

const freeOwner = -1

// Rebuild checks that the ids use each slot once, and deletes every entity. An
// id for which no row is added keeps its slot, but does not exist. With byID, a handle
// comes back to life if a new entity has its id and type; otherwise see Adopt.
func (w Store) Rebuild(populations []Population, free []Entity, byID bool) (*Rebuilder, error) {
	living := 0
	for _, p := range populations {
		living += len(p.Entities)
	}
	r := &Rebuilder{world: w.world, populations: populations, refs: map[Entity]*Ref{}}
	r.slots = make([]slot, 1+living+len(free))
	r.owners = make([]int32, len(r.slots))
	for i, p := range populations {
		if err := r.claim(p.Entities, int32(i+1)); err != nil {
			return nil, err
		}
	}
	if living > w.limit {
		return nil, fmt.Errorf("it has %d entities, and the limit is %d; raise that with --max-entities", living, w.limit)
	}
	if err := r.claim(free, freeOwner); err != nil {
		return nil, err
	}
	r.evict(byID)
	return r, nil
}

func (r *Rebuilder) claim(ids []Entity, owner int32) error {
	for _, e := range ids {
		at, retired := e.Slot(), e.generation() == maxGeneration
		if at == 0 || at >= len(r.slots) || r.owners[at] != 0 || e.generation() > maxGeneration || retired && owner != freeOwner {
			return IDError(e)
		}
		r.slots[at].generation = uint32(e.generation())
		r.owners[at] = owner
		if owner == freeOwner && !retired {
			r.free = append(r.free, uint32(at))
		}
	}
	return nil
}

// populationOf returns the one that holds e, or nil.
func (r *Rebuilder) populationOf(e Entity) *Population {
	if at := e.Slot(); at < len(r.slots) && r.owners[at] > 0 && uint64(r.slots[at].generation) == e.generation() {
		return &r.populations[r.owners[at]-1]
	}
	return nil
}

// evict deletes what the mods spawned as they loaded, which observers hear of.
func (r *Rebuilder) evict(byID bool) {
	w := r.world
	held := slices.DeleteFunc(slices.Clone(w.refs), func(ref *Ref) bool { return ref == nil })
	for _, t := range w.tables[1:] {
		for _, e := range t.entities {
			w.Delete(e)
		}
	}
	_ = w.flush() // whatever is left, Clear removes
	for _, ref := range held {
		if p := r.populationOf(ref.entity); byID && p != nil && p.Type == ref.place().shape().typ.name {
			r.refs[ref.entity] = ref
			ref.table = unplaced
		} else {
			r.disown(ref)
		}
	}
}

// disown takes from a dead handle an id that the new world has yet to use up.
func (r *Rebuilder) disown(ref *Ref) {
	if at := ref.entity.Slot(); at >= len(r.slots) || uint64(r.slots[at].generation) <= ref.entity.generation() {
		ref.entity = 0
	}
}

// Ref returns the handle on one of the new entities. It reads as deleted until Reveal.
func (r *Rebuilder) Ref(e Entity) *Ref {
	switch {
	case r.refs[e] != nil:
	case r.revealed && r.world.Exists(e):
		r.refs[e] = r.world.ref(e)
	default:
		r.refs[e] = r.DeletedRef(e)
	}
	return r.refs[e]
}

// Adopt makes a handle from before the rebuild the one on a new entity, unless that has one.
func (r *Rebuilder) Adopt(ref *Ref, e Entity) {
	if r.refs[e] == nil {
		r.refs[e] = r.AdoptDeleted(ref, e)
	}
}

// AdoptDeleted is DeletedRef in the place of a handle from before the rebuild.
func (r *Rebuilder) AdoptDeleted(ref *Ref, e Entity) *Ref {
	script := ref.Script
	*ref = *r.DeletedRef(e)
	ref.Script = script
	return ref
}

// DeletedRef makes a handle on a deleted entity, with no values until SetRemains.
func (r *Rebuilder) DeletedRef(e Entity) *Ref {
	return &Ref{table: unplaced, world: r.world, entity: e, gone: true, change: &change{shape: r.world.untyped.empty}}
}

// SetRemains gives a deleted entity its archetype and values.
func (*Rebuilder) SetRemains(ref *Ref, t *Table, values []Assignment) {
	ref.change = &change{shape: t, values: values}
}

// Clear leaves the new slots, and no rows. No observer is told.
func (r *Rebuilder) Clear() {
	w := r.world
	for _, ref := range w.refs {
		switch {
		case ref == nil:
		case r.revealed && r.populationOf(ref.entity) != nil:
			r.refs[ref.entity] = ref
			ref.table = unplaced
		default:
			ref.detach()
			r.disown(ref)
		}
	}
	for _, t := range w.tables[1:] {
		t.entities = t.entities[:0]
		t.changed = 0
		t.compact()
	}
	w.slots, w.freeSlots = slices.Clone(r.slots), slices.Clone(r.free)
	w.refs, w.freeRefs = []*Ref{nil}, nil
	w.live = 0
	w.pending = pending{}
	r.revealed = false
}

// AddRows puts entities at the end of a table. Every column must then be written.
func (r *Rebuilder) AddRows(t *Table, ids []Entity) (first int) {
	first = t.grow(len(ids))
	copy(t.entities[first:], ids)
	for i, e := range ids {
		s := &r.world.slots[e.Slot()]
		s.table, s.row = t.id, uint32(first+i)
	}
	r.world.live += len(ids)
	return first
}

// Write gives a row a whole component, unchecked.
func (*Rebuilder) Write(t *Table, row int, a Assignment) { t.store(t.entry(a.Component), row, a.Value) }

// Fill writes one value to count rows of a column, unchecked.
func (*Rebuilder) Fill(column *Column, first, count int, v Value) { column.set(first, count, v) }

// Reveal puts the rows in their groups, and brings their handles to life. No observer is told.
func (r *Rebuilder) Reveal() {
	w := r.world
	for _, t := range w.tables[1:] {
		t.compact()
	}
	for e, ref := range r.refs {
		if s := w.slot(e); s != nil {
			ref.gone, ref.change = false, nil
			s.ref = uint32(len(w.refs))
			w.refs = append(w.refs, ref)
		}
	}
	w.flushes++
	r.revealed = true
}

// Hold keeps rows where they are while run calls mods.
func (r *Rebuilder) Hold(run func()) { r.world.hold(run) }

// Announce tells some mods' observers of every member of their groups, without
// flushing, and says whether there was any.
func (r *Rebuilder) Announce(to func(Origin) bool) (heard bool) {
	w := r.world
	observers := slices.DeleteFunc(slices.Clone(w.observers.all), func(o *Observer) bool { return !o.joining || !to(o.origin) })
	if len(observers) == 0 {
		return false
	}
	w.hold(func() {
		for _, p := range r.populations {
			for _, e := range p.Entities {
				for _, o := range observers {
					if !o.cancelled && o.group.Has(e) {
						heard = true
						o.call(w.ref(e))
					}
				}
			}
		}
	})
	return heard
}

// Reproject grants what today's rules call for, and has the next flush revoke what they do not.
func (r *Rebuilder) Reproject() error {
	w := r.world
	for _, t := range (Store{w}).Tables() {
		if t.planned().revoke == nil {
			continue
		}
		for _, e := range t.entities {
			w.ref(e).edit()
		}
	}
	return w.projectEverywhere()
}

// DefinedType returns the type with this full name, or nil if it has no definition.
func (w Store) DefinedType(name string) *Type {
	if t := w.types[name]; t != nil && t.empty != nil {
		return t
	}
	return nil
}

// StandInType makes a type with no components, which mods cannot find by its name.
func (w Store) StandInType(name string) (*Type, error) {
	t := &Type{world: w.world, name: name}
	return t, t.Define()
}
