package persist

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/persist/baseline"
	"github.com/umg/umg/lua/internal/persist/code"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/stdlib"
)

var standardResumables = []bind.Resumable{
	{Proto: stdlib.Wrapped, Holds: []func(vm.Value) bool{func(v vm.Value) bool { return v.Thread() != nil }}},
	{Proto: stdlib.Matches, Holds: []func(vm.Value) bool{vm.Value.IsString, vm.Value.IsString, vm.Value.IsNumber}},
}

func (s *saver) function(fn *vm.Function, n *baseline.Node) snapshot.Object {
	if s.isDefinition(n) {
		return s.named(n)
	}
	s.inCode = true
	if code.IsCompiled(fn) {
		return s.closure(fn, n)
	}
	if slices.ContainsFunc(s.rt.Resumables, func(r bind.Resumable) bool { return r.Proto == fn.Proto }) {
		held := s.baseline.Contents(fn.Value()).Items
		return snapshot.Object{Kind: snapshot.NativeObject, Name: fn.Proto.Name, Items: s.values(held), Place: s.placeOf(n), Change: s.changeOf(n)}
	}
	if n != nil {
		return s.named(n)
	}
	return snapshot.Object{Kind: snapshot.Opaque, Name: "a function"}
}

func (s *saver) closure(fn *vm.Function, n *baseline.Node) snapshot.Object {
	p := fn.Proto
	place := s.baseline.PlaceOfCode(p)
	if place == nil {
		return snapshot.Object{Kind: snapshot.Opaque, Name: snapshot.LoadedFunction}
	}
	saved := snapshot.Object{Kind: snapshot.ClosureObject, Place: s.placeOf(n), Change: s.changeOf(n)}
	saved.Source = &snapshot.Source{Mod: p.Mod.Name, File: p.File, Line: p.Line, Code: s.places.Number(place)}
	if n != nil {
		saved.Name = s.alias(n)
	}
	for i, upvalue := range p.Upvalues {
		saved.Pairs = append(saved.Pairs, upvalue.Name, s.value(fn.Upvalues[i].InRegister()))
	}
	if fn.Env != p.Mod.Globals {
		saved.Metatable = s.value(fn.Env.Value())
	}
	return saved
}

func (s *saver) cell(cell *vm.Cell, n *baseline.Node) snapshot.Object {
	saved := snapshot.Object{Kind: snapshot.CellObject, Place: s.placeOf(n)}
	isFileLocal := n != nil && n.Root != nil
	if !isFileLocal || n.KeptBy != "" || s.forced[n] {
		saved.Change = s.changeOf(n)
	}
	if !isFileLocal || saved.Change != nil {
		s.inCode = true
		saved.Items = []snapshot.Value{s.value(cell.Value)}
	}
	return saved
}

// makeClosure returns nil if the function's code or one of its upvalues cannot be found.
// The closure has all its cells from the start, so it is safe to run whatever else fails.
func (r *restorer) makeClosure(o *snapshot.Object) *vm.Function {
	f := r.match(o.Source.Code).Code
	if f == nil {
		return nil
	}
	saved := map[string]snapshot.Value{}
	for i := 0; i+1 < len(o.Pairs); i += 2 {
		if name, ok := o.Pairs[i].(string); ok {
			saved[name] = o.Pairs[i+1]
		}
	}
	fn := vm.NewClosure(f.Proto, f.Proto.Mod.Globals)
	for i, upvalue := range f.Proto.Upvalues {
		fn.Upvalues[i] = r.valueOfKind(saved[upvalue.Name], snapshot.CellObject).Cell()
		if fn.Upvalues[i] == nil { // the code has been edited to use it
			fn.Upvalues[i] = r.baseline.FileLocal(f, upvalue.Name)
		}
		if fn.Upvalues[i] == nil {
			return nil
		}
	}
	return fn
}

// closure makes one that no place has led to.
func (r *restorer) closure(at int) vm.Value {
	o := &r.objects[at]
	if o.Source == nil {
		return r.fail(snapshot.Damaged("a function without code"))
	}
	match := r.match(o.Source.Code)
	if match.Code != nil && o.Place != 0 {
		// Only the way to it has changed, and it must stay equal to today's.
		if only := r.baseline.OnlyClosure(match.Code.Proto); only != nil && match.Code.Outer == match.Code.Chunk && r.link(at, only) {
			return only.Value
		}
	}
	if fn := r.makeClosure(o); fn != nil {
		return fn.Value()
	}
	name := fmt.Sprintf("the function at %s:%d", o.Source.File, o.Source.Line)
	standIn := missingFunction(name)
	if r.isAbsent(match.Mod) {
		return r.freeze(at, standIn.Value())
	}
	r.drop(at, standIn, &loss{kind: lostFunction, name: name, source: o.Source, cause: "it cannot be matched to one in today's code"})
	return standIn.Value()
}

func missingFunction(name string) *vm.Function {
	return vm.NewNative("?", func(c vm.Call) int {
		c.Raise("this was %s when the game was saved, and the mods no longer have it; replace it in @migrate or @loadWorld", name)
		return 0
	})
}

func (r *restorer) fillClosure(o *snapshot.Object, fn *vm.Function) {
	fn.Env = cmp.Or(r.value(o.Metatable).Table(), fn.Proto.Mod.Globals)
}

func (r *restorer) resumable(o *snapshot.Object) *bind.Resumable {
	for i := range r.rt.Resumables {
		if known := &r.rt.Resumables[i]; known.Proto.Name == o.Name && len(known.Holds) == len(o.Items) {
			return known
		}
	}
	return nil
}

func (r *restorer) native(o *snapshot.Object) vm.Value {
	known := r.resumable(o)
	if known == nil {
		return r.fail(snapshot.Damaged("an iterator called %.40q", o.Name))
	}
	return known.Proto.Holding(unmade(len(o.Items))...).Value()
}

func (r *restorer) fillNative(o *snapshot.Object, fn *vm.Function) {
	for i, fits := range r.resumable(o).Holds {
		held := r.value(o.Items[i])
		if !fits(held) {
			r.fail(snapshot.Damaged("the state of an iterator"))
		}
		fn.Upvalues[i].Value = held
	}
}
