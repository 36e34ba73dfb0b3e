package ecs

import (
	"fmt"
	"slices"

	"github.com/umg/umg/internal/state/snapshot"
)

// Restorer begins to replace the entities with saved ones. After an error from
// it or from its methods, the world is good for nothing.
func (w Store) Restorer(saved *snapshot.World, script snapshot.Decoder[Spec, Value]) (snapshot.Restorer[*Ref], error) {
	r := &restorer{world: w.world, saved: saved, script: script, refs: map[Entity]*Ref{}, standIns: map[string]*Type{}}
	if err := r.readSlots(); err != nil {
		return nil, err
	}
	for _, t := range saved.Gone {
		if t.Entities.Len() != 1 {
			return nil, snapshot.Damaged("a deleted entity without one id")
		}
		r.gone = append(r.gone, r.ghost(Entity(t.Entities.At(0))))
	}
	r.evict()
	return r, r.readDeclarations()
}

type restorer struct {
	world  *World
	saved  *snapshot.World
	script snapshot.Decoder[Spec, Value]

	// slots have their generations, and owners the place from 1 of the saved table
	// that fills each.
	slots  []slot
	owners []int32
	free   []uint32

	declared  []declaration
	standIns  map[string]*Type
	refs      map[Entity]*Ref
	gone      []*Ref
	installed bool
	// bodies are the lists and records made so far. Each Install uses the same
	// ones in the same order, which keeps a script's views of them live.
	bodies     []*items
	bodiesUsed int
}

// readSlots checks that each slot is used once.
func (r *restorer) readSlots() error {
	count := 1 + r.saved.Free.Len()
	for _, t := range r.saved.Tables {
		count += t.Entities.Len()
	}
	r.slots, r.owners = make([]slot, count), make([]int32, count)
	claim := func(ids snapshot.Words, owner int32, generations uint64) error {
		for i := range ids.Len() {
			at, generation := Entity(ids.At(i)).Slot(), ids.At(i)>>slotBits
			if at == 0 || at >= count || r.owners[at] != 0 || generation >= generations {
				return snapshot.Damaged("the id %d", ids.At(i))
			}
			r.slots[at].generation, r.owners[at] = uint32(generation), owner
			if owner < 0 && generation < maxGeneration {
				r.free = append(r.free, uint32(at))
			}
		}
		return nil
	}
	for i, t := range r.saved.Tables {
		if err := claim(t.Entities, int32(i+1), maxGeneration); err != nil {
			return err
		}
	}
	if entities := count - 1 - r.saved.Free.Len(); entities > r.world.limit {
		return fmt.Errorf("it has %d entities, and the limit is %d; raise that with --max-entities", entities, r.world.limit)
	}
	return claim(r.saved.Free, -1, maxGeneration+1)
}

// tableOf returns the saved table that holds e, or nil.
func (r *restorer) tableOf(e Entity) *snapshot.Table {
	if at := e.Slot(); at < len(r.slots) && r.owners[at] > 0 && Entity(r.slots[at].generation) == e>>slotBits {
		return &r.saved.Tables[r.owners[at]-1]
	}
	return nil
}

// evict deletes what the mods spawned as they loaded, which observers hear of.
// The same code spawned the same entities for the saved game, so a handle on one
// that is still there comes back to life.
func (r *restorer) evict() {
	w := r.world
	held := slices.DeleteFunc(slices.Clone(w.refs), func(ref *Ref) bool { return ref == nil })
	for _, t := range w.tables[1:] {
		for _, e := range t.entities {
			w.Delete(e)
		}
	}
	_ = w.flush() // whatever is left, Install removes
	for _, ref := range held {
		if t := r.tableOf(ref.entity); t != nil && t.Type == ref.place().shape().typ.name {
			r.refs[ref.entity] = ref
		} else {
			r.disown(ref)
		}
	}
}

// disown takes from a dead handle an id that the saved world has yet to use up.
func (r *restorer) disown(ref *Ref) {
	if at := ref.entity.Slot(); at >= len(r.slots) || Entity(r.slots[at].generation) <= ref.entity>>slotBits {
		ref.entity = 0
	}
}

func (r *restorer) ghost(e Entity) *Ref {
	return &Ref{world: r.world, entity: e, gone: true, change: &change{shape: r.world.untyped.empty}}
}

func (r *restorer) Entity(id uint64) *Ref {
	e := Entity(id)
	if r.refs[e] == nil {
		if r.refs[e] = r.ghost(e); r.installed && r.world.Exists(e) {
			r.refs[e] = r.world.ref(e)
		}
	}
	return r.refs[e]
}

func (r *restorer) Gone(index int) *Ref { return r.gone[index] }

func (r *restorer) Install() error {
	w := r.world
	r.empty()
	for i := range r.saved.Tables {
		if err := r.installTable(&r.saved.Tables[i]); err != nil {
			return err
		}
	}
	for _, t := range w.tables[1:] {
		t.compact()
	}
	for e, ref := range r.refs {
		if s := w.slot(e); s != nil {
			ref.gone, ref.change = false, nil
			s.ref, w.refs = uint32(len(w.refs)), append(w.refs, ref)
		}
	}
	w.flushes++
	r.installed = true
	for i, ref := range r.gone {
		if err := r.installRemains(&r.saved.Gone[i], ref); err != nil {
			return err
		}
	}
	return nil
}

// empty leaves the saved slots, and no rows. Nobody is told.
func (r *restorer) empty() {
	w := r.world
	for _, ref := range w.refs {
		switch {
		case ref == nil:
		case r.installed && r.tableOf(ref.entity) != nil:
			r.refs[ref.entity] = ref
		default:
			ref.bury()
			r.disown(ref)
		}
	}
	for _, t := range w.tables[1:] {
		t.entities, t.changed = t.entities[:0], 0
		t.compact()
	}
	w.slots, w.freeSlots = slices.Clone(r.slots), slices.Clone(r.free)
	w.refs, w.freeRefs, w.live = []*Ref{nil}, nil, 0
	w.pending, w.parked, r.bodiesUsed = pending{}, parked{}, 0
	r.installed = false
}

func (r *restorer) Announce(to func(mod string) bool) (heard bool) {
	w := r.world
	w.pending.flushing = true
	defer func() { w.pending.flushing = false }()
	observers := slices.DeleteFunc(slices.Clone(w.observers.all), func(o *Observer) bool { return !o.joining || !to(o.origin.Mod) })
	for i := 0; i < len(r.saved.Tables) && len(observers) > 0; i++ {
		ids := r.saved.Tables[i].Entities
		for row := range ids.Len() {
			for _, o := range observers {
				if e := Entity(ids.At(row)); !o.cancelled && o.group.Has(e) {
					heard = true
					o.notify(w.ref(e))
				}
			}
		}
	}
	return heard
}
