package persist

import (
	"cmp"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/state/entities"
	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/persist/baseline"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/world"
)

// restorer is a decoder that replaces the world as well.
type restorer struct {
	decoder
	script.Restoration
	state *snapshot.State
	// script is empty for a save of format 1.
	script *snapshot.Script
	kept   map[string]bool
	world  *entities.Restorer
	// files are the mods' save files as the mods' own loading left them.
	files []snapshot.File
	// putBackProgress undoes what the save says of umg.progress.
	putBackProgress func()

	// matches are by the numbers of the saved places. linked has the objects that are
	// nodes of today's baseline, and claimed has those nodes.
	matches []baseline.Match
	linked  map[int]*baseline.Node
	claimed map[*baseline.Node]bool

	savedHandles  map[*handle]*snapshot.Handle
	absentHandles []*snapshot.Handle
	// newHandles are what today's files start, and the saved game's did not.
	newHandles []*handle

	// declaring says that late types and components may be still to come.
	declaring  bool
	redeclared []*declaration

	timers          []*timer
	installedTimers uint64
	frameOwners     map[int][2]int
	// additions are what today's code puts in storage, and the saved game's did not.
	additions         []addition
	grafted, replaced map[int]bool
	reports
}

// Restore implements script.Keeper.
//
// A mod of level 1 keeps indexes in locals with group:onAdded, so those callbacks run
// for the loaded entities. What they once did to the world is in the save already, so
// the save is installed again afterwards. A mod that is new to the save has not
// had its turn, and its callbacks' changes stay.
func (k *Keeper) Restore(state *snapshot.State, how script.Restoration) error {
	r := k.newRestorer(state, how)
	if err := r.prepare(); err != nil {
		return err
	}
	r.install()
	if r.err == nil && r.needsRecomputing() {
		r.world.Recompute()
		r.install()
	}
	r.restoreSerials()
	if r.err == nil && r.replayAdded() {
		r.install()
	}
	if r.err != nil {
		return r.err
	}
	return r.finish()
}

func (k *Keeper) newRestorer(state *snapshot.State, how script.Restoration) *restorer {
	r := &restorer{
		decoder:     decoder{Keeper: k, objects: state.Objects, made: unmade(len(state.Objects))},
		Restoration: how,
		state:       state,
		script:      cmp.Or(state.Script, &snapshot.Script{}),
		files:       k.Files(),
		kept:        map[string]bool{},
		linked:      map[int]*baseline.Node{},
		claimed:     map[*baseline.Node]bool{},
		frameOwners: map[int][2]int{},
		grafted:     map[int]bool{},
		replaced:    map[int]bool{},
		reports:     reports{dropped: map[any]*loss{}, missing: map[string]bool{}, noticed: map[notice]bool{}},
	}
	r.putBackProgress = k.holdProgress()
	for _, mod := range r.script.Kept {
		r.kept[mod] = true
	}
	r.entity = func(id ecs.Entity) vm.Value { return k.rt.EntityOf(r.world.Entity(uint64(id))).Value() }
	r.special, r.fillSpecial = r.makeObject, r.fillObject
	r.isLost = func(at int) bool {
		return r.objects[at].Place != 0 && r.match(r.objects[at].Place).Node == nil && r.made[at].IsNil()
	}
	return r
}

// prepare does all that is done once: it empties the world, and declares what play declared.
func (r *restorer) prepare() (err error) {
	r.matches, err = r.baseline.Match(r.script)
	if err != nil {
		return err
	}
	r.matchHandles()
	r.cancelHandlers()
	// Variables that are about to be restored must not hear of the deletions either.
	r.mute(func(mod string, _ *handle) bool { return !r.wasKept(mod) })
	isFormat1 := r.state.Script == nil
	r.world, err = r.entities.Restorer(&r.state.World, r, isFormat1)
	if err != nil {
		return err
	}
	r.makeTimers()
	r.pointHandles()
	r.moveIntoHomes()
	r.redeclare()
	r.mute(func(string, *handle) bool { return false })
	for at := range r.objects {
		if o := &r.objects[at]; o.Change != nil || o.Kind == snapshot.TaskObject {
			r.object(at)
		}
	}
	r.keepAbsent()
	return cmp.Or(r.err, r.world.Prepare())
}

func (r *restorer) match(place int) baseline.Match {
	if place < 0 || place >= len(r.matches) {
		r.fail(snapshot.Damaged("a place that is not listed"))
		place = 0
	}
	return r.matches[place]
}

func (r *restorer) isNewcomer(mod string) bool {
	_, known := r.Versions[mod]
	return !known && r.Loaded(mod)
}

// wasKept says whether the save has a mod's variables.
func (r *restorer) wasKept(mod string) bool { return r.kept[mod] }

// install makes everything what was saved, keeping the values already made.
func (r *restorer) install() {
	r.losses = nil
	r.Rest()
	r.Keeper.files.reset(r.files)
	r.resetVariables()
	r.fillAll()
	for _, a := range r.additions {
		a.table.SetString(a.key, a.value)
	}
	r.installStorage()
	r.putBackProgress()
	r.installTimers()
	if r.err == nil {
		r.fail(r.world.Install())
	}
	if r.err == nil {
		r.resolveViews()
		r.installQueues()
	}
}

// resetVariables undoes what callbacks have done, during this load, to variables that the
// saved game had left alone.
func (r *restorer) resetVariables() {
	for _, n := range r.variables {
		if !r.wasKept(n.KeptBy) && r.roles[n] != shared || !r.baseline.Changed(n) {
			continue
		}
		r.baseline.Reset(n)
		if n.Value.Cell() != nil {
			continue
		}
		if custom, ok := vm.As[Custom](n.Value); ok {
			custom.Restore(bind.ToReply(n.Was.Items[1:]))
		}
	}
}

func (r *restorer) finish() error {
	r.applyEdits()
	restarted := r.settleTasks()
	lost := r.describeLosses()
	if err := cmp.Or(r.err, r.report()); err != nil {
		return err
	}
	r.announceToNewcomers()
	if err := r.world.Finish(r.Reloading); err != nil {
		return err
	}
	r.rt.Flush()
	r.rt.RebaseScenes()
	r.rt.Flush()
	if err := r.runMigrations(lost); err != nil {
		return err
	}
	r.rt.Restored = true
	for _, t := range restarted {
		r.tasks.Start(t)
	}
	_, err := r.rt.Dispatch(r.loadWorld)
	r.reportOmissions()
	return err
}

// Loaded implements entities.Decoder.
func (r *restorer) Loaded(mod string) bool { return r.rt.Mod(mod) != nil }

// Object implements entities.Decoder.
func (r *restorer) Object(reference snapshot.Value) (ecs.Value, bool) {
	if _, ok := snapshot.Index(reference, len(r.objects)); !ok {
		return ecs.Value{}, false
	}
	object := r.value(reference)
	r.drain()
	v, err := world.ToValue(nil, "", object)
	return v, err == nil && r.err == nil
}
