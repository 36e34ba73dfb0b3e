package persist

import (
	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/vm"
)

// A table in a definition is code, and goes by name. Yet ent.stats.kills = 1
// writes to one if stats is shared by the type, and a player would not expect to
// lose that. So at any level a save also holds how each table of plain data differs from what
// the code made.

// noteShared lists the tables of plain data in a named value. It stops at one
// that holds a function, which is a class or a library with state of its own.
func (n *names) noteShared(v vm.Value) {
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
		for _, held := range table.All() {
			work = append(work, held)
		}
		n.shared = append(n.shared, table)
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

func (e *encoder) absentEdits() (all []snapshot.Edit) {
	for _, edit := range e.absent.edits {
		all = append(all, snapshot.Edit{Name: edit.name, Pairs: e.values(edit.pairs)})
	}
	return all
}

// absentEdit is from a save of format 1, for a table that waits for its mod to return.
type absentEdit struct {
	name  string
	pairs []vm.Value
}

// applyEdits is for format 1. Later ones have these tables as changed objects.
func (r *restorer) applyEdits() {
	for _, edit := range r.state.Edits {
		pairs := r.values(edit.Pairs)
		r.drain()
		table, found := r.names.byName[edit.Name].(*vm.Table)
		if !found && len(r.absent.storages) > 0 {
			r.absent.edits = append(r.absent.edits, absentEdit{edit.Name, pairs})
		}
		for i := 0; found && i+1 < len(pairs); i += 2 {
			if pairs[i].IsKey() {
				table.Set(pairs[i], pairs[i+1])
			}
		}
	}
}
