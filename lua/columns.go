package api

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/lua/internal/columns"
)

// compileLoops has loops over groups compiled to column operations.
func (rt *Runtime) compileLoops() {
	rt.columns = columns.New(rt.World, rt.VM, columnHost{rt})
	rt.Transforms = append(rt.Transforms, func(m *Mod, chunkName string, chunk []ast.Stmt) []ast.Stmt {
		return rt.columns.Transform(m.Sandbox, chunkName, chunk)
	})
}

// Loops describes the loops that are known to be over groups.
func (rt *Runtime) Loops() []script.Loop {
	if rt.columns == nil {
		return nil
	}
	return rt.columns.Loops()
}

// columnHost implements [columns.Host].
type columnHost struct{ *Runtime }

func (columnHost) Unwrap(data *lua.LUserData) columns.Object {
	switch object := data.Value.(type) {
	case *Entity:
		return columns.Object{Entity: object.Ref}
	case *Record:
		return columns.Object{Entity: object.Entity.Ref, Record: object.Component}
	case *Group:
		return columns.Object{Group: object.Members}
	}
	return columns.Object{}
}

func (h columnHost) IsEntityMethod(name string) bool {
	return h.classes[EntityClass.Name].methods[name] != nil
}

func (h columnHost) ReadOnly() bool { return h.Drawing }
