package persist

import (
	"slices"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/persist/baseline"
	"github.com/umg/umg/lua/internal/tasks"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/stdlib"
)

// saver is the part of an encoder that only a save needs: the mods' variables, and all
// that has code in it.
type saver struct {
	*encoder
	script *snapshot.Script
	places *baseline.Writer

	// viaCode says, for each object met, whether a closure, a coroutine or a variable led to
	// it first. inCode says so of those that are being met now.
	viaCode []bool
	inCode  bool
	// forced are variables of level 1 that this save keeps all the same.
	forced     map[*baseline.Node]bool
	awaited    map[*tasks.Task]waiter
	lateTopics map[string]*declaration
}

func newSaver(e *encoder) *saver {
	s := &saver{encoder: e, script: &snapshot.Script{}, forced: map[*baseline.Node]bool{}, awaited: map[*tasks.Task]waiter{}}
	s.places = baseline.NewWriter(s.script)
	return s
}

// addRoots meets what is saved though neither storage nor the world leads to it. Nothing
// may be described before it returns.
func (s *saver) addRoots() {
	s.inCode = true
	defer func() { s.inCode = false }()
	for _, m := range s.rt.Mods {
		if s.keeps(m.Name) {
			s.script.Kept = append(s.script.Kept, m.Name)
			s.addModules(m)
		}
	}
	for _, n := range s.variables {
		if !s.baseline.Changed(n) {
			continue
		}
		// What a definition of level 1 holds has never been able to fail a save.
		if n.KeptBy != "" {
			s.require(n.Value)
		} else {
			s.inCode = false
			s.value(n.Value)
			s.inCode = true
		}
	}
	s.addTasks()
	s.addDeclarations()
	s.addHandles()
	s.addAbsent()
}

// require saves v, and fails the save if any of it cannot be.
func (s *saver) require(v vm.Value) { s.script.Required = append(s.script.Required, s.value(v)) }

func (s *saver) addModules(m *bind.Mod) {
	m.Results(func(path string, result vm.Value) {
		if !s.required[[2]string{m.Name, path}] && !mod.IsTest(path) {
			s.script.Modules = append(s.script.Modules, snapshot.Module{Mod: m.Name, Path: path, Result: s.value(result)})
		}
	})
}

// finish comes when the world has been captured.
func (s *saver) finish(captured *snapshot.World) *snapshot.Script {
	s.attachViews()
	s.addPasts()
	s.addSerials()
	s.encoder.finish()
	s.addOmissions()
	s.script.Users = map[string]string{}
	for _, table := range captured.Tables {
		for _, entry := range table.Entries {
			if c := s.rt.World.FindComponent(entry.Component); c != nil && s.rt.Mod(s.rt.UserOf(c)) != nil {
				s.script.Users[entry.Component] = s.rt.UserOf(c)
			}
		}
	}
	return s.script
}

func (s *saver) placeOf(n *baseline.Node) int {
	if n == nil {
		return 0
	}
	return s.places.Number(s.baseline.PlaceOf(n))
}

// changeOf is for a node that is no table.
func (s *saver) changeOf(n *baseline.Node) *snapshot.Change {
	if n != nil && (s.roles[n] == taskThread || s.roles[n] == resident || s.baseline.Changed(n)) {
		return &snapshot.Change{}
	}
	return nil
}

func (s *saver) describe(at int) snapshot.Object {
	v := s.met[at]
	if v.IsString() {
		return s.encoder.describe(v)
	}
	s.inCode = s.viaCode[at]
	defer func() { s.inCode = false }()
	if left := baseline.Lookup(s.absent.leftovers, v); left != nil {
		return s.leftover(left, v)
	}
	n := s.baseline.Node(v)
	if cell := v.Cell(); cell != nil {
		return s.cell(cell, n)
	}
	if original, ok := s.standIns[v.Object()]; ok {
		return original
	}
	switch v.Kind() {
	case vm.KindTable:
		return s.savedTable(v.Table(), n)
	case vm.KindFunction:
		return s.function(v.Function(), n)
	case vm.KindThread:
		return s.thread(v.Thread(), n)
	}
	return s.savedUserdata(v, n)
}

// isDefinition says whether a node goes by name alone, whatever play has done to it.
func (s *saver) isDefinition(n *baseline.Node) bool {
	return n != nil && n.KeptBy == "" && s.roles[n] == definition
}

// isCopied says whether a node of level 1 is saved as if play had made it. Such a mod
// expects its locals to start afresh, and so apart from what it stored in the world.
func (s *saver) isCopied(n *baseline.Node) bool {
	if n.KeptBy != "" || s.roles[n] != plain || s.inCode {
		return false
	}
	isUnnamedCode := func(v vm.Value) bool {
		return (v.Function() != nil || v.Thread() != nil) && s.names.byValue[v.Object()] == ""
	}
	return !slices.ContainsFunc(n.Was.Pairs, isUnnamedCode) && !slices.ContainsFunc(n.Was.Items, isUnnamedCode)
}

// named describes a node by its place alone.
func (s *saver) named(n *baseline.Node) snapshot.Object {
	saved := snapshot.Object{Kind: snapshot.NamedTable, Place: s.placeOf(n), Name: s.alias(n)}
	if n.Value.Function() != nil {
		saved.Kind = snapshot.NamedFunction
	}
	return saved
}

// alias is the name that umg.register gave, which finds a value even in another mod.
func (s *saver) alias(n *baseline.Node) string {
	if _, registered := s.names.registrars[n.Value.Object()]; registered {
		return s.names.byValue[n.Value.Object()]
	}
	return ""
}

func (s *saver) savedUserdata(v vm.Value, n *baseline.Node) snapshot.Object {
	switch data := v.Data().(type) {
	case *declaration:
		return s.declaration(data)
	case *bind.Handle:
		if n == nil {
			return s.declaration(s.journal.byHandle[data])
		}
	case *tasks.Task:
		return s.task(data)
	case *filesystem:
		if n == nil {
			return snapshot.Object{Kind: snapshot.FilesystemObject, Name: data.mod}
		}
	case Custom:
		saved := s.userdata(v)
		saved.Home = s.absent.homes[v.Object()]
		if n != nil && !s.isCopied(n) {
			saved.Place, saved.Change = s.placeOf(n), s.changeOf(n)
		}
		return saved
	}
	saved := s.userdata(v)
	switch {
	case saved.Kind != snapshot.Opaque:
	case n != nil:
		return s.named(n)
	case stdlib.IsProxy(v):
		return snapshot.Object{Kind: snapshot.ProxyObject, Metatable: s.value(s.baseline.Contents(v).Metatable)}
	}
	return saved
}
