package api

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/vm"
)

// The quick way to `ent.name` and `record.name`: each place in a mod's code
// remembers what its name resolved to.

// GetField implements vm.Record.
func (e *Entity) GetField(L *lua.LState, field *vm.Field) lua.LValue {
	c, known := field.Cache.(*ecs.Component)
	if !known {
		if field.Name == idKey {
			return e.Get(L, field.Key)
		}
		if c = e.rt.World.FindComponent(field.Name); c == nil {
			return e.orMethod(lua.LNil, field.Name)
		}
		field.Cache = c
	}
	return e.orMethod(e.Component(c), field.Name)
}

// SetField implements vm.Record.
func (e *Entity) SetField(L *lua.LState, field *vm.Field, v lua.LValue) {
	c, known := field.Cache.(*ecs.Component)
	if x, ok := v.(lua.LNumber); ok && known && !e.rt.Drawing {
		raise(L, e.Ref.Set(c, ecs.Number(float64(x))))
		return
	}
	e.Set(L, field.Key, v)
	if !known {
		field.Cache = e.rt.World.FindComponent(field.Name)
	}
}

// resolved is what a name meant in the record that it was last used on.
type resolved struct {
	component *ecs.Component
	field     *ecs.Field
}

// cached returns the record's field of that name, or nil.
func (r *Record) cached(field *vm.Field) *ecs.Field {
	last, known := field.Cache.(*resolved)
	if !known {
		last = &resolved{}
		field.Cache = last
	}
	if last.component != r.Component {
		*last = resolved{r.Component, r.field(field.Key)}
	}
	return last.field
}

// GetField implements vm.Record.
func (r *Record) GetField(L *lua.LState, field *vm.Field) lua.LValue {
	if f := r.cached(field); f != nil {
		return r.read(f)
	}
	return r.index(L, field.Key)
}

// SetField implements vm.Record.
func (r *Record) SetField(L *lua.LState, field *vm.Field, v lua.LValue) {
	f := r.cached(field)
	if x, ok := v.(lua.LNumber); ok && f != nil && !r.Entity.rt.Drawing {
		raise(L, r.Entity.Ref.SetField(f, ecs.Number(float64(x))))
		return
	}
	r.Set(L, field.Key, v)
}
