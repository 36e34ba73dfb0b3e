package persist

import (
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
	table, original *vm.Table
}

// noteShared copies the tables of plain data in a named value. It stops at one
// that holds a function, which is a class or a library with state of its own.
func (k *Keeper) noteShared(v vm.Value) {
	n := &k.names
	for work := []vm.Value{v}; len(work) > 0; work = work[1:] {
		table := work[0].Table()
		name := n.byValue[table]
		if _, registered := n.registrars[table]; name == "" || registered {
			continue
		}
		isNew := n.isNew("copy of " + name)
		if !isNew || holdsFunctions(table) {
			continue
		}
		original := k.rt.VM.NewTable(0, 0)
		for key, held := range table.All() {
			original.Set(key, held)
			work = append(work, held)
		}
		n.shared = append(n.shared, sharedTable{name, table, original})
	}
}

func holdsFunctions(table *vm.Table) bool {
	for _, v := range table.All() {
		if v.Type() == vm.KindFunction {
			return true
		}
	}
	return false
}

func (e *encoder) edits() (all []snapshot.Edit) {
	for _, s := range e.names.shared {
		var pairs []snapshot.Value
		for key := range s.original.All() {
			if s.table.Get(key).IsNil() {
				pairs = append(pairs, e.value(key), nil)
			}
		}
		for key, v := range s.table.All() {
			if !s.original.Get(key).Equals(v) {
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
	pairs []vm.Value
}

func (r *restorer) applyEdits() {
	for _, edit := range r.state.Edits {
		pairs := r.values(edit.Pairs)
		table, found := r.names.byName[edit.Name].(*vm.Table)
		if !found && len(r.absentMods) > 0 {
			r.absentEdits = append(r.absentEdits, absentEdit{edit.Name, pairs})
		}
		for i := 0; found && i+1 < len(pairs); i += 2 {
			if pairs[i].IsKey() {
				table.Set(pairs[i], pairs[i+1])
			}
		}
	}
}
