package api

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/vm"
)

const idKey = "id"

// Entity is the Go side of an entity's one Lua value.
type Entity struct {
	Ref *ecs.Ref

	rt      *Runtime
	data    lua.LUserData
	records []*Record
	// position is where a loop last met the entity, so that the next step is O(1).
	// Drawing has its own, as a coroutine's loop goes on from here if the entity has left.
	position, drawnAt int32
}

// Class implements [Object].
func (*Entity) Class() *Class { return EntityClass }

// EntityValue returns an entity's Lua value, or nil if it is gone.
func (rt *Runtime) EntityValue(e ecs.Entity) lua.LValue {
	if ref := rt.World.Ref(e); ref != nil {
		return rt.EntityOf(ref).Value()
	}
	return lua.LNil
}

// EntityOf returns the Lua side of an entity, making it on first use.
func (rt *Runtime) EntityOf(ref *ecs.Ref) *Entity {
	e, seen := ref.Script.(*Entity)
	if !seen {
		e = &Entity{Ref: ref, rt: rt}
		e.data = lua.LUserData{Value: e, Metatable: rt.entityMetatable}
		ref.Script = e
	}
	return e
}

// Value returns the userdata.
func (e *Entity) Value() *lua.LUserData { return &e.data }

// Component reads a component as `ent[name]` does.
func (e *Entity) Component(c *ecs.Component) lua.LValue {
	switch {
	case c == nil:
		return lua.LNil
	case c.Spec() == nil || c.Spec().Kind != ecs.KindRecord:
		return e.rt.liveValue(c.Spec(), c.Name(), e.Ref.Get(c))
	case e.Ref.Has(c):
		return e.Record(c)
	}
	return lua.LNil
}

// Get implements vm.Proxy: it reads a component or the id, and no method.
func (e *Entity) Get(_ *lua.LState, key lua.LValue) lua.LValue {
	name, ok := key.(lua.LString)
	if !ok {
		return lua.LNil
	}
	if name == idKey {
		return vm.Number(float64(e.Ref.Entity()))
	}
	return e.Component(e.rt.World.FindComponent(string(name)))
}

// Set implements vm.Proxy.
func (e *Entity) Set(L *lua.LState, key, v lua.LValue) {
	e.rt.checkWritable(L)
	c, err := e.rt.componentNamed(key)
	raise(L, err)
	value, err := ToValue(c.Spec(), c.Name(), v)
	raise(L, err)
	raise(L, e.Ref.Set(c, value))
}

// Len implements vm.Proxy.
func (*Entity) Len(*lua.LState) int { return 0 }

// Next implements vm.Proxy: pairs gives the regular components, by name.
func (e *Entity) Next(_ *lua.LState, key lua.LValue) (lua.LValue, lua.LValue) {
	owned := e.Ref.Components()
	if previous, ok := key.(lua.LString); ok {
		at, found := slices.BinarySearchFunc(owned, string(previous), func(c *ecs.Component, name string) int {
			return strings.Compare(c.Name(), name)
		})
		if found {
			at++
		}
		owned = owned[at:]
	}
	for _, c := range owned {
		if v := e.Component(c); v != lua.LNil {
			return lua.LString(c.Name()), v
		}
	}
	return lua.LNil, lua.LNil
}

// EachValue implements vm.Holder, for what a deleted entity still keeps.
func (e *Entity) EachValue(visit func(lua.LValue)) {
	if !e.rt.World.Exists(e.Ref.Entity()) {
		for _, c := range e.Ref.Components() {
			eachLuaValue(e.Ref.Get(c), visit)
		}
	}
}

// Names lists what can be read from the entity, for spelling hints.
func (e *Entity) Names() []string {
	names := slices.Collect(maps.Keys(e.rt.classes[EntityClass.Name].methods))
	for _, c := range e.rt.World.Components() {
		if e.Ref.Has(c) {
			names = append(names, c.Name())
		}
	}
	return names
}

func (e *Entity) String() string {
	if t := e.Ref.Type(); t != nil {
		return fmt.Sprintf("entity %d (%s)", e.Ref.Entity(), t.Name())
	}
	return fmt.Sprintf("entity %d", e.Ref.Entity())
}

// member is `ent[key]`.
func (e *Entity) member(L *lua.LState, key lua.LValue) lua.LValue {
	name, _ := key.(lua.LString)
	return e.orMethod(e.Get(L, key), string(name))
}

// orMethod lets a component hide a method of the same name.
func (e *Entity) orMethod(component lua.LValue, name string) lua.LValue {
	if _, absent := component.(*lua.LNilType); absent {
		if method := e.rt.entityMethods[name]; method != nil {
			return method
		}
	}
	return component
}

func (rt *Runtime) newEntityMetatable() *lua.LTable {
	rt.entityMethods = rt.classes[EntityClass.Name].methods
	return rt.metatable(map[string]lua.LGFunction{
		"__index": func(L *lua.LState) int {
			return push(L, L.Get(1).(*lua.LUserData).Value.(*Entity).member(L, L.Get(2)))
		},
		"__newindex": proxySet,
		"__len":      proxyLen,
		"__tostring": stringer,
	})
}
