package persist

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/persist/baseline"
	"github.com/umg/umg/lua/internal/persist/code"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/world"
)

// The declaring functions that need care of their own.
const (
	onAddedCall  = "onAdded"
	projectCall  = "components.project"
	eventCall    = "umg.defineEvent"
	questionCall = "umg.defineQuestion"
	typeCall     = "umg.defineEntityType"
	exposeCall   = "umg.expose"
	registerCall = "umg.register"
)

// keptArguments says, from 1, which argument a function holds on to. A table in any other
// place is only read, and the mod may use it again for something else.
var keptArguments = map[string]int{projectCall: 3, typeCall: 2, exposeCall: 2, registerCall: 1}

// A declaration is one call of a function that declares; see bind.Func.
type declaration struct {
	name   string
	origin ecs.Origin
	args   []vm.Value
	result vm.Value
	handle *bind.Handle // if it can be cancelled
	turn   int
	// value stands for it in a save. It is the handle, if there is one.
	value vm.Value
}

func (d *declaration) ended() bool { return d.handle != nil && d.handle.Ended() }

func (d *declaration) observes() bool {
	_, onGroup := vm.As[*world.Group](d.args[0])
	return onGroup && d.handle != nil
}

// journal has the declarations that the mods made as they loaded, and those since.
type journal struct {
	early, late []*declaration
	byHandle    map[*bind.Handle]*declaration
	lastTurn    int
	sweepAt     int
	// unclaimed were restored for mods of level 1, which may not know it and make them again.
	unclaimed []*declaration
}

// declare is bind.Runtime.OnDeclare.
func (k *Keeper) declare(c bind.Call, body func(bind.Call) int) int {
	d := &declaration{name: c.Name(), origin: c.Origin(), args: slices.Clone(c.Args), result: vm.Nil}
	if k.claim(d) {
		return 0
	}
	count := body(c)
	if count > 0 {
		d.result = c.Pushed()
	}
	d.handle, _ = vm.As[*bind.Handle](d.result)
	if k.loaded == nil {
		k.journal.early = append(k.journal.early, d)
	} else {
		k.addLate(d)
	}
	return count
}

// claim says whether a call repeats one that a load has made for the mod.
func (k *Keeper) claim(d *declaration) bool {
	j := &k.journal
	at := slices.IndexFunc(j.unclaimed, func(restored *declaration) bool {
		return restored.name == d.name && restored.origin.Mod == d.origin.Mod && slices.EqualFunc(restored.args, d.args, alike)
	})
	if at < 0 || k.rt.Redeclaring() {
		return false
	}
	j.unclaimed = slices.Delete(j.unclaimed, at, at+1)
	return true
}

// alike says whether the same line of code could have given both values.
func alike(a, b vm.Value) bool {
	if a.Function() != nil && b.Function() != nil {
		return a.Function().Proto == b.Function().Proto
	}
	return baseline.Same(a, b) || a.Table() != nil && b.Table() != nil
}

func (k *Keeper) addLate(d *declaration) {
	for i, arg := range d.args {
		if arg.Table() != nil && i+1 != keptArguments[d.name] {
			d.args[i] = k.rt.DeepCopy(arg)
		}
	}
	switch d.name {
	case typeCall: // as @newEntityType left it
		image, definition := baseline.ImageOf(d.args[1].Table()), k.rt.VM.NewTable(0, 0)
		image.WriteTo(definition)
		k.rt.VM.SetMetatable(definition, image.Metatable.Table())
		d.args[1] = definition.Value()
	case exposeCall:
		k.noteExposed(d.args[0], d.args[1])
	}
	j := &k.journal
	if len(j.late) >= j.sweepAt {
		maps.DeleteFunc(j.byHandle, func(h *bind.Handle, _ *declaration) bool { return h.Ended() })
		j.late = slices.DeleteFunc(j.late, (*declaration).ended)
		j.sweepAt = 2*len(j.late) + 64
	}
	j.lastTurn++
	d.turn = j.lastTurn
	d.value = vm.NewUserdata(d)
	if d.handle != nil {
		d.value = d.result
		j.byHandle[d.handle] = d
	}
	j.late = append(j.late, d)
}

// noteExposed keeps a new global from counting as a change that each mod made.
func (k *Keeper) noteExposed(name, value vm.Value) {
	for _, m := range k.rt.Mods {
		if baseline.Same(m.Sandbox.Globals.Get(name), value) {
			was := &k.baseline.Node(m.Sandbox.Globals.Value()).Was
			was.Pairs = append(was.Pairs, name, value)
		}
	}
}

// nameOf words a declaration by what does not change with its line, as in
// `umg.on @tick (init.lua: update)`.
func (k *Keeper) nameOf(d *declaration) string {
	words := []string{d.name}
	for i, arg := range d.args {
		if group, ok := vm.As[*world.Group](arg); ok {
			words = append(words, strings.Join(group.Members.Names(), "+"))
		} else if arg.IsString() && i < 2 {
			words = append(words, fmt.Sprintf("%.200s", arg.Text()))
		} else if d.handle != nil && arg.Function() != nil {
			words = append(words, k.labelOf(arg))
		}
	}
	return strings.Join(words, " ")
}

func (k *Keeper) labelOf(v vm.Value) string {
	fn := v.Function()
	if !code.IsCompiled(fn) {
		return "(" + fn.Proto.Name + ")"
	}
	f := k.code.Of(fn.Proto)
	return "(" + k.rt.Mod(fn.Proto.Mod.Name).PathOf(f.Chunk.Proto) + ": " + f.Label + ")"
}

// isKept says whether a late declaration is saved for its own sake. One that involves code of
// level 1 is not, as such a mod makes it again in @loadWorld, and would then have two.
func (k *Keeper) isKept(d *declaration) bool {
	m := k.rt.Mod(d.origin.Mod)
	if mod.IsTest(strings.TrimPrefix(d.origin.File, m.Name+"/")) {
		return false
	}
	return k.keeps(m.Name) && !slices.ContainsFunc(d.args, func(arg vm.Value) bool {
		return code.IsCompiled(arg.Function()) && !k.keeps(arg.Function().Proto.Mod.Name)
	})
}

func (s *saver) addDeclarations() {
	for _, d := range s.journal.late {
		switch {
		case d.ended():
		case s.isKept(d):
			s.require(d.value)
		case d.name == projectCall: // entities hold what it gave, and making it again is harmless
			s.value(d.value)
		}
	}
}

func (s *saver) declaration(d *declaration) snapshot.Object {
	if d == nil || d.ended() {
		return snapshot.Object{Kind: snapshot.DeclarationObject}
	}
	if d.handle != nil && !d.observes() {
		s.needTopic(d.args[0].Text())
	}
	s.inCode = true
	source := &snapshot.Source{Mod: d.origin.Mod, File: d.origin.File, Line: d.origin.Line}
	return snapshot.Object{Kind: snapshot.DeclarationObject, Name: d.name, ID: uint64(d.turn), Items: s.values(d.args), Source: source}
}

// needTopic saves the definition of an event that something saved listens to, if it was late.
func (s *saver) needTopic(name string) {
	if s.lateTopics == nil {
		s.lateTopics = map[string]*declaration{}
		for _, d := range s.journal.late {
			if d.name == eventCall || d.name == questionCall {
				s.lateTopics[d.args[0].Text()] = d
			}
		}
	}
	if d := s.lateTopics[name]; d != nil {
		s.value(d.value)
	}
}

// addOmissions comes when all that is saved is known.
func (s *saver) addOmissions() {
	told := map[string]bool{}
	for _, d := range s.journal.late {
		if d.ended() || baseline.Lookup(s.numbers, d.value) != nil || told[omissionKey(d)] {
			continue
		}
		told[omissionKey(d)] = true
		source := snapshot.Source{Mod: d.origin.Mod, File: d.origin.File, Line: d.origin.Line}
		s.script.Omitted = append(s.script.Omitted, snapshot.Omission{Name: omissionName(d), Source: source})
	}
}

func omissionKey(d *declaration) string { return d.origin.Mod + " " + omissionName(d) }

func omissionName(d *declaration) string {
	if at := slices.IndexFunc(d.args, vm.Value.IsString); at >= 0 {
		return fmt.Sprintf("%s(%.200q)", d.name, d.args[at].Text())
	}
	return d.name
}

// reportOmissions comes after @loadWorld, which is where level 1 makes them again.
func (r *restorer) reportOmissions() {
	again := map[string]bool{}
	for _, d := range r.journal.late {
		again[omissionKey(d)] = true
	}
	for _, o := range r.script.Omitted {
		if r.Loaded(o.Source.Mod) && !again[o.Source.Mod+" "+o.Name] {
			r.warnAt(&o.Source, "%s was called during play, and a save keeps that only at `api: 2`; "+
				"put that in the mod's manifest, or call it again in @loadWorld", o.Name)
		}
	}
}

// redeclare makes the saved declarations again, in their order. It comes before the world
// is installed, which needs their types, components and projections.
func (r *restorer) redeclare() {
	var all []int
	for at := range r.objects {
		if o := &r.objects[at]; o.Kind == snapshot.DeclarationObject && o.Source != nil && o.Place == 0 {
			all = append(all, at)
		}
	}
	slices.SortStableFunc(all, func(a, b int) int { return cmp.Compare(r.objects[a].ID, r.objects[b].ID) })
	r.declaring = true
	for _, at := range all {
		// Each keeps its turn, and so its order among those that wait for an absent mod.
		turn := int(min(r.objects[at].ID, math.MaxInt32))
		r.journal.lastTurn = turn - 1
		r.use(at, r.redeclareOne(at))
		r.journal.lastTurn = turn
	}
	r.declaring = false
}

func (r *restorer) redeclareOne(at int) vm.Value {
	o := &r.objects[at]
	ended := r.rt.NewObject(&bind.Handle{})
	if !r.Loaded(o.Source.Mod) {
		r.absent.roots = append(r.absent.roots, ended)
		return r.freeze(at, ended)
	}
	args := r.values(o.Items)
	r.drain()
	if r.err != nil || slices.ContainsFunc(args, r.isDropped) {
		return ended
	}
	if slices.ContainsFunc(args, r.isFrozen) { // it waits for the mod whose function it is
		r.absent.roots = append(r.absent.roots, ended)
		return r.freeze(at, ended)
	}
	_, err := r.rt.Redeclare(o.Name, ecs.Origin{Mod: o.Source.Mod, File: o.Source.File, Line: o.Source.Line}, args)
	if err != nil {
		r.warnAt(o.Source, "a call that the saved game made during play is dropped, as it now fails: %s", r.rt.Problem(o.Source.Mod, err).Message)
		return ended
	}
	d := r.journal.late[len(r.journal.late)-1]
	r.redeclared = append(r.redeclared, d)
	if d.handle == nil && !r.keeps(d.origin.Mod) {
		r.journal.unclaimed = append(r.journal.unclaimed, d)
	}
	if d.handle == nil {
		return ended
	}
	return d.result
}
