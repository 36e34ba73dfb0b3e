package lua

import (
	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/columns"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/world"
)

// compileLoops has loops over groups compiled to column operations.
func compileLoops(w *world.Binding) *columns.Compiler {
	compiler := columns.New(w.World, w.VM, columnHost{w})
	w.Transforms = append(w.Transforms, func(m *bind.Mod, chunkName string, chunk []ast.Stmt) []ast.Stmt {
		return compiler.Transform(m.Sandbox, chunkName, chunk)
	})
	return compiler
}

// Loops describes the loops that are known to be over groups.
func (r *runtime) Loops() []script.Loop {
	if r.columns == nil {
		return nil
	}
	return r.columns.Loops()
}

// columnHost implements [columns.Host].
type columnHost struct{ *world.Binding }

func (columnHost) Unwrap(v vm.Value) columns.Object {
	switch object := v.Data().(type) {
	case *world.Entity:
		return columns.Object{Entity: object.Ref}
	case *world.Record:
		return columns.Object{Entity: object.Entity.Ref, Record: object.Component}
	case *world.Group:
		return columns.Object{Group: object.Members}
	}
	return columns.Object{}
}

func (h columnHost) IsEntityMethod(name string) bool {
	return !h.Method(world.EntityClass, name).IsNil()
}

func (h columnHost) ReadOnly() bool { return h.Drawing }
