package bind

import (
	"slices"

	"github.com/umg/umg/lua/internal/vm"
)

// An export is the table of a native module or of a bundled library. Each mod has a copy,
// so that what one does to it reaches only the mods that asked for that mod.
type export struct {
	rt   *Runtime
	name vm.Value
	// original is the table as it was exposed. The tables inside it are copied too; one
	// that a mod adds later is shared, as anything else that mods give one another is.
	original *vm.Table
	copies   []exportCopy // in order of loading, but the owner's first
}

type exportCopy struct {
	mod *Mod
	// table is the mod's to change, and start is how it was when the mod got it.
	table, start *vm.Table
}

// export makes table, which must not contain itself, m's copy of a new export.
func (m *Mod) export(name string, table *vm.Table) {
	rt := m.rt
	e := &export{rt: rt, name: rt.VM.Intern(name)}
	e.original = e.clone(table, table)
	e.copies = []exportCopy{{mod: m, table: table, start: e.original}}
	rt.exports = append(rt.exports, e)
	m.Sandbox.Expose(name, table.Value())
	for _, other := range rt.Mods {
		if other != m {
			e.giveTo(other)
		}
	}
}

// sees says whether m is given what another mod has done to an export.
func (m *Mod) sees(other *Mod) bool { return m.DependsOn(other.Name) || other.IsBundledLibrary() }

// giveTo swaps the owner's table, in a mod's globals, for a copy.
func (e *export) giveTo(m *Mod) {
	if m.Sandbox.Globals.Get(e.name).Table() != e.copies[0].table {
		return // it has a global of its own by that name
	}
	own := exportCopy{mod: m, table: e.clone(e.original, e.original)}
	for _, earlier := range e.copies {
		if m.sees(earlier.mod) {
			applyChanges(own.table, earlier.table, earlier.start, e.original)
		}
	}
	own.start = e.clone(own.table, e.original)
	meta := e.rt.VM.NewTable(0, 1)
	setNative(meta, "__index", func(c vm.Call) int { return c.Return(e.addedLater(own, c.Arg(2))) })
	e.rt.VM.SetMetatable(own.table, meta)
	e.copies = append(e.copies, own)
	m.Sandbox.Globals.Set(e.name, own.table.Value())
}

// addedLater returns what a mod that own's sees has added since own was made, or nil.
func (e *export) addedLater(own exportCopy, key vm.Value) vm.Value {
	if !own.start.Get(key).IsNil() {
		return vm.Nil // the mod has cleared it
	}
	e.rt.VM.Charge(len(e.copies) * CallCost)
	for _, other := range slices.Backward(e.copies) {
		if v := other.table.Get(key); !v.IsNil() && own.mod.sees(other.mod) && other.start.Get(key).IsNil() {
			return v
		}
	}
	return vm.Nil
}

// clone copies a table, and the tables inside it that shape has too.
func (e *export) clone(table, shape *vm.Table) *vm.Table {
	fresh := e.rt.VM.NewTable(0, 0)
	for key, v := range table.All() {
		if inner := shape.Get(key).Table(); inner != nil && v.Table() != nil {
			v = e.clone(v.Table(), inner).Value()
		}
		fresh.Set(key, v)
	}
	return fresh
}

// applyChanges does to target what made now out of start, in the tables that shape has too.
func applyChanges(target, now, start, shape *vm.Table) {
	for key := range start.All() {
		if now.Get(key).IsNil() {
			target.Set(key, vm.Nil)
		}
	}
	for key, v := range now.All() {
		inner := []*vm.Table{target.Get(key).Table(), v.Table(), start.Get(key).Table(), shape.Get(key).Table()}
		if !slices.Contains(inner, nil) {
			applyChanges(inner[0], inner[1], inner[2], inner[3])
		} else if !v.Equals(start.Get(key)) {
			target.Set(key, v)
		}
	}
}

func (e *export) roots(visit func(mod string, value vm.Value)) {
	for _, c := range e.copies {
		visit(c.mod.Name, c.table.Value())
		visit(c.mod.Name, c.start.Value())
	}
}
