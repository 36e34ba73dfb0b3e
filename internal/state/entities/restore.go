package entities

import (
	"errors"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/state/snapshot"
)

// Restorer puts a snapshot in a world. After an error from any of its methods,
// the world is good for nothing.
type Restorer struct {
	*Keeper
	rebuilder *ecs.Rebuilder
	saved     *snapshot.World
	script    Decoder

	populations []ecs.Population // one for each saved table
	declared    []declaration
	standIns    map[string]*ecs.Type
	gone        []*ecs.Ref
	// bodies are the lists and records made so far. Each Install uses the same
	// ones in the same order, which keeps a script's views of them live.
	bodies     []ecs.Value
	bodiesUsed int
}

// Restorer deletes the world's entities, to make way for the saved ones. With byID,
// a handle on one of them passes to the saved entity that has its id and type.
func (k *Keeper) Restorer(saved *snapshot.World, script Decoder, byID bool) (*Restorer, error) {
	r := &Restorer{Keeper: k, saved: saved, script: script, standIns: map[string]*ecs.Type{}}
	for _, t := range saved.Tables {
		r.populations = append(r.populations, ecs.Population{Type: t.Type, Entities: unpackIDs(t.Entities)})
	}
	var err error
	r.rebuilder, err = k.world.Rebuild(r.populations, unpackIDs(saved.Free), byID)
	if _, badID := errors.AsType[ecs.IDError](err); badID {
		return nil, snapshot.Damaged("%v", err)
	}
	if err != nil {
		return nil, err
	}
	for _, t := range saved.Gone {
		if t.Entities.Len() != 1 {
			return nil, snapshot.Damaged("a deleted entity without one id")
		}
		r.gone = append(r.gone, r.rebuilder.DeletedRef(ecs.Entity(t.Entities.At(0))))
	}
	return r, nil
}

// Adopt makes a handle from before the load the one on a saved entity.
func (r *Restorer) Adopt(ref *ecs.Ref, id uint64) { r.rebuilder.Adopt(ref, ecs.Entity(id)) }

// AdoptGone is Adopt for a place in [snapshot.World.Gone].
func (r *Restorer) AdoptGone(ref *ecs.Ref, index int) {
	r.gone[index] = r.rebuilder.AdoptDeleted(ref, r.gone[index].Entity())
}

// Prepare compares the saved declarations with today's. Call it once, before
// Install, when every component has been declared.
func (r *Restorer) Prepare() error { return r.readDeclarations() }

// Entity returns the handle on a saved entity. It can be read once Install has run.
func (r *Restorer) Entity(id uint64) *ecs.Ref { return r.rebuilder.Ref(ecs.Entity(id)) }

// Gone is Entity for a place in [snapshot.World.Gone].
func (r *Restorer) Gone(index int) *ecs.Ref { return r.gone[index] }

// Install makes the world what was saved. Running it again undoes all changes.
func (r *Restorer) Install() error {
	r.rebuilder.Clear()
	r.parked = parked{}
	r.bodiesUsed = 0
	for i := range r.saved.Tables {
		if err := r.installTable(&r.saved.Tables[i], r.populations[i].Entities); err != nil {
			return err
		}
	}
	r.rebuilder.Reveal()
	for i, ref := range r.gone {
		if err := r.installRemains(&r.saved.Gone[i], ref); err != nil {
			return err
		}
	}
	return nil
}

// Announce tells some mods' observers of every member of their groups, without
// flushing, and says whether there was any.
func (r *Restorer) Announce(to func(ecs.Origin) bool) bool { return r.rebuilder.Announce(to) }
