package lua

import (
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/columns"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/world"
)

// compileLoops has loops over groups compiled to column operations.
func compileLoops(w *world.Binding) *columns.Compiler {
	compiler := columns.New(w.World, w.VM, columnHost{w})
	w.ModAdded = func(m *bind.Mod) { compiler.AddMod(m.Sandbox.Globals, m.Generator) }
	return compiler
}

// Loops describes the loops that have run over groups.
func (r *runtime) Loops() []script.Loop {
	if r.columns == nil {
		return nil
	}
	return r.columns.Loops()
}

// columnHost implements [columns.Host].
type columnHost struct{ *world.Binding }

func (columnHost) Group(v vm.Value) *ecs.Group {
	if group, ok := vm.As[*world.Group](v); ok {
		return group.Members
	}
	return nil
}

func (h columnHost) IsEntityMethod(name string) bool {
	return !h.Method(world.EntityClass, name).IsNil()
}

func (h columnHost) ReadOnly() bool { return h.Drawing }
