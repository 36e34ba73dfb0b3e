package persist

import (
	"maps"
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/state/entities"
	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/world"
)

// restorer is a decoder that replaces the world as well.
type restorer struct {
	decoder
	script.Restoration
	state  *snapshot.State
	world  *entities.Restorer
	timers []*timer
	// additions are what today's code puts in storage, and the saved game's did not.
	additions []addition
	grafted   map[int]bool
	losses    []loss
}

// Restore implements script.Keeper.
//
// Mods keep indexes in locals with group:onAdded, so those callbacks run for the
// loaded entities. What they once did to the world is in the save already, so
// the save is installed again afterwards. A mod that is new to the save has not
// had its turn, and its callbacks' changes stay.
func (k *Keeper) Restore(state *snapshot.State, how script.Restoration) (err error) {
	r := &restorer{decoder: decoder{Keeper: k, objects: state.Objects}, Restoration: how, state: state, grafted: map[int]bool{}}
	r.world, err = k.entities.Restorer(&state.World, r)
	if err != nil {
		return err
	}
	r.entity = func(id ecs.Entity) vm.Value { return k.rt.EntityOf(r.world.Entity(uint64(id))).Value() }
	r.makeTimers()
	r.makeAll(r.special)
	if r.err != nil {
		return r.err
	}
	r.makeRecordViews()
	r.moveIntoHomes()
	r.install()
	if r.err == nil && state.HasOpaque() {
		r.world.Recompute()
		r.install()
	}
	if r.err == nil && r.world.Announce(func(mod string) bool { return !r.isNewcomer(mod) }) {
		r.install()
	}
	if r.err != nil {
		return r.err
	}
	return r.finish()
}

func (r *restorer) isNewcomer(mod string) bool {
	_, known := r.Versions[mod]
	return !known && r.Loaded(mod)
}

// install makes everything what was saved, keeping the values already made.
func (r *restorer) install() {
	r.losses = nil
	r.Rest()
	r.fillAll()
	for _, a := range r.additions {
		a.table.SetString(a.key, a.value)
	}
	r.installStorage()
	r.installTimers()
	if r.err == nil {
		r.fail(r.world.Install())
	}
	if r.err == nil {
		r.resolveViews()
	}
}

func (r *restorer) finish() error {
	r.applyEdits()
	r.reportMissing()
	if err := r.reportLosses(); err != nil {
		return err
	}
	r.world.Announce(r.isNewcomer)
	if err := r.world.Finish(r.Reloading); err != nil {
		return err
	}
	r.rt.Flush()
	r.rt.RebaseScenes()
	r.rt.Flush()
	r.runMigrations()
	if r.err != nil {
		return r.err
	}
	r.rt.Restored = true
	_, err := r.rt.Dispatch(r.loadWorld)
	return err
}

// special makes the objects that only a snapshot of a world has.
func (r *restorer) special(o *snapshot.Object) vm.Value {
	switch {
	case o.Kind == snapshot.GoneObject && o.ID < uint64(len(r.state.World.Gone)):
		return r.rt.EntityOf(r.world.Gone(int(o.ID))).Value()
	case o.Kind == snapshot.TimerObject && o.ID <= uint64(len(r.timers)):
		return r.timerValue(int(o.ID))
	case o.Kind == snapshot.RecordView || o.Kind == snapshot.NestedView:
		return vm.NewUserdata(nil) // until its entity is there
	case o.Kind == snapshot.GoneObject || o.Kind == snapshot.TimerObject || o.Kind == snapshot.EntityCopy || o.Kind > snapshot.CustomObject:
		return r.fail(snapshot.Damaged("an object of kind %d", o.Kind))
	}
	return r.standIn(o)
}

// standIn holds the place of a value whose code is missing.
func (r *restorer) standIn(o *snapshot.Object) vm.Value {
	kept := snapshot.Object{Kind: o.Kind, Name: o.Name}
	var standIn vm.Object = r.rt.VM.NewTable(0, 0)
	if o.Kind == snapshot.NamedFunction || o.Kind == snapshot.Opaque {
		standIn = vm.NewNative("?", func(c vm.Call) int {
			c.Raise("this was %s when the game was saved, and the mods no longer have it; replace it in @migrate or @loadWorld", kept.Name)
			return 0
		})
	}
	r.standIns[standIn] = kept
	return standIn.Value()
}

// reportMissing keeps quiet if a mod is absent, as that has been said, and explains it.
func (r *restorer) reportMissing() {
	for i, o := range r.objects {
		if o.Kind == snapshot.EntityObject && !r.rt.World.Exists(ecs.Entity(o.ID)) {
			r.standIns[r.made[i].Object()] = snapshot.Object{Kind: o.Kind, ID: o.ID} // it is parked
		}
	}
	missing := map[string]bool{}
	for _, o := range r.standIns {
		if o.Kind != snapshot.Opaque && o.Kind != snapshot.EntityObject {
			missing[describeMissing(&o)] = true
		}
	}
	for _, t := range r.state.World.Tables {
		if t.Type != "" && r.findType(t.Type) == nil {
			missing[describeMissing(&snapshot.Object{Kind: snapshot.TypeObject, Name: t.Type})] = true
		}
	}
	for _, name := range slices.Sorted(maps.Keys(missing)) {
		if len(r.absentMods) == 0 {
			r.warn("", "the saved game uses %s, which the mods no longer have; a stand-in that does nothing keeps its place", name)
		}
	}
}

// Loaded implements entities.Decoder.
func (r *restorer) Loaded(mod string) bool { return r.rt.Mod(mod) != nil }

// Object implements entities.Decoder.
func (r *restorer) Object(reference snapshot.Value) (ecs.Value, bool) {
	at, ok := snapshot.Index(reference, len(r.made))
	if !ok {
		return ecs.Value{}, false
	}
	v, err := world.ToValue(nil, "", r.made[at])
	return v, err == nil
}

// Graft implements entities.Decoder.
func (r *restorer) Graft(reference snapshot.Value, fresh ecs.Value) {
	type match struct {
		saved snapshot.Value
		fresh vm.Value
	}
	for work := []match{{reference, r.rt.FromValue(nil, fresh)}}; len(work) > 0; work = work[1:] {
		at, ok := snapshot.Index(work[0].saved, len(r.objects))
		if !ok || r.grafted[at] || !isCode(work[0].fresh) {
			continue
		}
		r.grafted[at] = true
		o := &r.objects[at]
		if o.Kind == snapshot.Opaque {
			r.made[at] = work[0].fresh
		}
		table := work[0].fresh.Table()
		if table == nil || o.Kind != snapshot.TableObject {
			continue
		}
		for i, item := range o.Items {
			work = append(work, match{item, table.GetInt(i + 1)})
		}
		for i := 0; i+1 < len(o.Pairs); i += 2 {
			work = append(work, match{o.Pairs[i+1], table.Get(r.value(o.Pairs[i]))})
		}
		work = append(work, match{o.Metatable, metatableOf(table)})
	}
}

// makeRecordViews comes after the entities that they are views of.
func (r *restorer) makeRecordViews() {
	for i, o := range r.objects {
		if o.Kind != snapshot.RecordView || len(o.Items) != 1 {
			continue
		}
		entity, ok := vm.As[*world.Entity](r.value(o.Items[0]))
		if c := r.rt.World.FindComponent(o.Name); ok && c != nil && c.Spec() != nil && c.Spec().Kind == ecs.KindRecord {
			r.made[i] = entity.Record(c).Value()
		} else {
			r.objects[i] = snapshot.Object{}
			r.made[i] = r.rt.VM.NewTable(0, 0).Value()
		}
	}
}
