package persist

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/vm"
)

// A table in a definition is code, and goes by name. Yet ent.stats.kills = 1
// writes to one if stats is shared by the type, and a player would not expect to
// lose that. So a save also holds how each table of plain data differs from what
// the code made.

// sharedTable is such a table, and a shallow copy of it as the code made it.
type sharedTable struct {
	name            string
	table, original *lua.LTable
}

// noteShared copies the tables of plain data in a named value. It stops at one
// that holds a function, which is a class or a library with state of its own.
func (n *names) noteShared(v lua.LValue) {
	for work := []lua.LValue{v}; len(work) > 0; work = work[1:] {
		table, ok := work[0].(*lua.LTable)
		name := n.byValue[work[0]]
		if _, registered := n.registrars[work[0]]; !ok || name == "" || registered || !n.isNew("copy of "+name) || holdsFunctions(table) {
			continue
		}
		original := vm.NewTable(0, 0)
		for key, held := range vm.All(table) {
			vm.Set(original, key, held)
			work = append(work, held)
		}
		n.shared = append(n.shared, sharedTable{name, table, original})
	}
}

func holdsFunctions(table *lua.LTable) bool {
	for _, v := range vm.All(table) {
		if v.Type() == lua.LTFunction {
			return true
		}
	}
	return false
}

func (e *encoder) edits() (all []snapshot.Edit) {
	for _, s := range e.names.shared {
		var pairs []snapshot.Value
		for key := range vm.All(s.original) {
			if vm.Get(s.table, key) == lua.LNil {
				pairs = append(pairs, e.value(key), nil)
			}
		}
		for key, v := range vm.All(s.table) {
			if vm.Get(s.original, key) != v {
				pairs = append(pairs, e.value(key), e.value(v))
			}
		}
		if pairs != nil {
			all = append(all, snapshot.Edit{Name: s.name, Pairs: pairs})
		}
	}
	for _, absent := range e.absentEdits {
		all = append(all, snapshot.Edit{Name: absent.name, Pairs: e.values(absent.pairs)})
	}
	return all
}

// absentEdit is for a table that waits for its mod to return.
type absentEdit struct {
	name  string
	pairs []lua.LValue
}

func (r *restorer) applyEdits() {
	for _, edit := range r.state.Edits {
		pairs := r.values(edit.Pairs)
		table, found := r.names.byName[edit.Name].(*lua.LTable)
		if !found && len(r.absentMods) > 0 {
			r.absentEdits = append(r.absentEdits, absentEdit{edit.Name, pairs})
		}
		for i := 0; found && i+1 < len(pairs); i += 2 {
			if isKey(pairs[i]) {
				vm.Set(table, pairs[i], pairs[i+1])
			}
		}
	}
}
