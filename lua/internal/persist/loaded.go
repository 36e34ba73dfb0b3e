package persist

import (
	"cmp"
	"fmt"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/events"
	"github.com/umg/umg/lua/internal/persist/baseline"
	"github.com/umg/umg/lua/internal/persist/code"
	"github.com/umg/umg/lua/internal/tasks"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/stdlib"
	"github.com/umg/umg/lua/internal/world"
)

// loaded is what the mods had made when they had loaded.
type loaded struct {
	baseline *baseline.Baseline
	roles    map[*baseline.Node]role
	// variables are the nodes that each save looks at for changes.
	variables []*baseline.Node
	// handles are the nodes whose state is in Go, and so is saved at any level.
	handles []*handle
	// required are the files that had run.
	required map[[2]string]bool
}

// A role says how a node is saved, where its mod's level does not.
type role uint8

const (
	// plain nodes are kept at level 2. At level 1 they are saved if something saved leads to them.
	plain role = iota
	// definition is code that level 1 has always saved by name alone.
	definition
	// shared is plain data in a definition, whose changes are saved at any level.
	shared
	// resident is in umg.storage, and is saved whole.
	resident
	// globals are saved only where they have changed.
	globals
	// engineOwned tables are filled by the engine.
	engineOwned
	// taskThread is saved as if it had changed, to stay with the wait that is saved for it.
	taskThread
	// lasting is in umg.progress, and is never filled from a save.
	lasting
)

// A handle is an entity, a view, a delayed call, a task or a handler that the mods made as they loaded.
type handle struct {
	node *baseline.Node
	// name tells one that has moved from one that is new.
	name string
	// mod is set for what runs by itself, whether or not a variable holds it.
	mod string
	// These say what a delayed call or a task was waiting for.
	timer *bus.Timer
	due   int64
	topic *bus.Topic
	// announced marks a callback of onAdded, and observes one of either kind.
	announced, observes bool
}

// rootList gathers the roots of the baseline.
type rootList struct {
	*Keeper
	all     []*baseline.Root
	running map[any]*handle
}

func (l *rootList) add(mod, step string, v vm.Value) *baseline.Root {
	root := &baseline.Root{Mod: mod, Step: step, Value: v, Kept: l.keeps(mod)}
	l.all = append(l.all, root)
	return root
}

// keeps says whether a mod's variables are saved.
func (k *Keeper) keeps(mod string) bool {
	m := k.rt.Mod(mod)
	return m != nil && m.API >= baseline.KeepingLevel
}

func (k *Keeper) takeBaseline() {
	k.required = map[[2]string]bool{}
	l := &rootList{Keeper: k, running: map[any]*handle{}}
	l.addMods()
	l.addDeclarations()
	l.addWaiting()
	l.addEngine()
	var strays []*vm.Function
	k.rt.World.EachBoxed(func(_ *ecs.Component, v ecs.Value) {
		if fn, ok := v.Object().(*vm.Function); ok && code.IsCompiled(fn) {
			strays = append(strays, fn)
		}
	})
	k.baseline = baseline.Take(k.rt.Runtime, k.code, k.readUserdata, l.all, strays)
	k.assignRoles()
	k.findHandles(l.running)
	for _, n := range k.baseline.Nodes {
		if k.isVariable(n) {
			k.variables = append(k.variables, n)
		}
	}
	k.journal.early = nil
}

func (l *rootList) addMods() {
	for _, m := range l.rt.Mods {
		s := storageOf(m)
		l.add(m.Name, "umg.storage", s.current)
		l.add(m.Name, "the first umg.storage", s.given)
		l.add(m.Name, "_G", m.Sandbox.Globals.Value()).Own = true
		l.add(m.Name, "the metatable of strings", m.Sandbox.StringMeta.Value())
		l.add(m.Name, "server.entities", m.Entities.Value())
		for i, player := range m.Players.Items() {
			l.add(m.Name, fmt.Sprintf("umg.player(%d)", i+1), player)
		}
		l.add(m.Name, "package.loaded", m.Sandbox.Modules.Value())
		m.Results(func(path string, result vm.Value) {
			l.required[[2]string{m.Name, path}] = true
			l.add(m.Name, "what "+path+" returns", result)
		})
	}
}

func (l *rootList) addDeclarations() {
	for _, d := range l.journal.early {
		mod, name := d.origin.Mod, l.nameOf(d)
		if t, ok := vm.As[*world.EntityType](d.result); ok {
			l.add(mod, "type "+t.Type.Name(), t.Definition().Value())
			continue
		}
		switch {
		case d.name == exposeCall:
			l.add(mod, "the global "+d.args[0].Text(), d.args[1]).Own = true
		case d.name == registerCall:
			l.add(mod, registeredPrefix+d.args[1].Text(), d.args[0])
		case d.handle == nil:
			for _, arg := range d.args {
				l.add(mod, name, arg).Unsteady = true
			}
		case !d.ended():
			l.add(mod, name, d.result).Unsteady = true
			l.running[baseline.Identity(d.result)] = &handle{name: name, mod: mod, announced: d.name == onAddedCall, observes: d.observes()}
		}
	}
}

func (l *rootList) addWaiting() {
	add := func(h *handle, v vm.Value) {
		l.add(h.mod, h.name, v).Unsteady = true
		l.running[baseline.Identity(v)] = h
	}
	addTask := func(t *tasks.Task, h *handle) {
		h.mod, h.name = t.Mod.Name, "umg.task "+l.labelOf(t.Fn.Value())
		add(h, t.Value())
	}
	timers, _ := l.rt.Bus.Timers()
	for _, timer := range timers {
		h := &handle{mod: timer.Mod, name: "umg.after " + timer.Topic.Name(), timer: timer, due: timer.Due}
		args, fromLua := timer.Payload.(*bind.Arguments)
		if timer.Topic == l.tasks.Wake {
			task, _ := vm.As[*tasks.Task](args.Values[0])
			addTask(task, h)
		} else if fromLua {
			add(h, l.rt.NewObject(events.Timer{Timer: timer}))
		}
	}
	l.tasks.Waiting(func(t *tasks.Task, topic *bus.Topic) { addTask(t, &handle{topic: topic}) })
}

// addEngine names the functions that a mod can come by, though no table of its own holds them.
func (l *rootList) addEngine() {
	l.add(sim.Engine, "next", l.rt.VM.PairsIterator)
	l.add(sim.Engine, "the iterator of ipairs", l.rt.VM.IPairsIterator)
	for _, fn := range l.rt.Iterators {
		l.add(sim.Engine, fn.Proto.Name, fn.Value())
	}
	for _, lib := range l.rt.Libraries {
		for _, class := range lib.Classes {
			for name, method := range l.rt.Methods(class).All() {
				l.add(sim.Engine, class.Name+":"+name.Text(), method)
			}
		}
	}
	for _, c := range l.rt.World.Components() {
		for _, method := range l.rt.RecordMethods[c] {
			l.add(sim.Engine, c.Name()+":"+method.Name, method.Value)
		}
	}
}

// readUserdata is a [baseline.Reader]. The first item is the label.
func (k *Keeper) readUserdata(v vm.Value) (_ baseline.Image, isNode bool) {
	image := baseline.Image{Metatable: vm.Nil}
	labelled := func(label string, items ...vm.Value) { image.Items = append([]vm.Value{vm.String(label)}, items...) }
	switch data := v.Data().(type) {
	case *world.Group, *world.EntityType:
		return image, false // these have names already
	case *world.Entity:
		labelled(entityLabel(data.Ref))
		image.Pairs = k.plainComponents(data.Ref)
	case *world.Record:
		labelled(data.Component.Name(), data.Entity.Value())
	case *bind.Handle:
		if data.Callback != nil {
			labelled("handler", data.Callback.Fn.Value())
		}
	case events.Timer:
		if args, ok := data.Payload.(*bind.Arguments); ok {
			labelled("timer of "+data.Topic.Name(), args.Values...)
		}
	case *tasks.Task:
		if data.Thread != nil {
			labelled("task", data.Fn.Value(), data.Entity, data.Thread.Value())
		}
	case Custom:
		labelled(data.Class().Name)
		for _, part := range data.Saved() {
			image.Items = append(image.Items, bind.ReplyValue(bus.Reply{part}, 0))
		}
	}
	if stdlib.IsProxy(v) && v.Userdata().Meta != nil {
		image.Metatable = v.Userdata().Meta.Value()
	}
	return image, true
}

func entityLabel(ref *ecs.Ref) string {
	if t := ref.Type(); t != nil {
		return "entity " + t.Name()
	}
	return "entity"
}

// plainComponents tell one entity from another of its type.
func (k *Keeper) plainComponents(ref *ecs.Ref) (pairs []vm.Value) {
	for _, c := range ref.Components() {
		if v := ref.Get(c); v.Kind() <= ecs.KindString && !ref.Projected(c) {
			pairs = append(pairs, vm.String(c.Name()), k.rt.FromValue(nil, v))
		}
	}
	return pairs
}

func (k *Keeper) assignRoles() {
	k.roles = map[*baseline.Node]role{}
	assign := func(object vm.Object, r role) {
		if n := k.baseline.Node(object.Value()); n != nil {
			k.roles[n] = r
		}
	}
	for object := range k.names.byValue {
		assign(object, definition)
	}
	for _, table := range k.names.shared {
		assign(table, shared)
	}
	for object := range k.names.homes {
		assign(object, resident)
	}
	for _, m := range k.rt.Mods {
		for _, table := range lastingTables(m) {
			assign(table, lasting)
		}
		assign(m.Sandbox.Globals, globals)
		assign(m.Entities, engineOwned)
	}
}

func (k *Keeper) findHandles(running map[any]*handle) {
	for _, n := range k.baseline.Nodes {
		if n.Value.Cell() != nil || n.Value.Kind() != vm.KindUserdata {
			continue
		}
		h := baseline.Lookup(running, n.Value)
		switch data := n.Value.Data().(type) {
		case *world.Entity:
			h = &handle{name: fmt.Sprintf("%s %x", entityLabel(data.Ref), k.baseline.Sum(n))}
		case *world.Nested, events.Timer:
			h = cmp.Or(h, &handle{})
		case *tasks.Task:
			if h != nil {
				k.roles[k.baseline.Node(data.Thread.Value())] = taskThread
			}
		}
		if h != nil {
			h.node = n
			k.handles = append(k.handles, h)
		}
	}
}

// isVariable says whether a node's changes are saved even if nothing saved leads to it.
func (k *Keeper) isVariable(n *baseline.Node) bool {
	if n.Value.Cell() == nil && n.Value.Kind() == vm.KindUserdata {
		_, isCustom := vm.As[Custom](n.Value)
		return isCustom && n.KeptBy != ""
	}
	if fn := n.Value.Function(); fn != nil && fn.IsNative() && len(fn.Upvalues) == 0 {
		return false
	}
	return k.roles[n] == shared || k.roles[n] != engineOwned && k.roles[n] != lasting && n.KeptBy != ""
}
