package world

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

	b *Binding
	data    lua.LUserData
	records []*Record
	// position is where a loop last met the entity, so that the next step is O(1).
	// Drawing has its own, as a coroutine's loop goes on from here if the entity has left.
	position, drawnAt int32
}

// Class implements [Object].
func (*Entity) Class() *bind.Class { return EntityClass }

// EntityValue returns an entity's Lua value, or nil if it is gone.
func (b *Binding) EntityValue(e ecs.Entity) vm.Value {
	if ref := b.World.Ref(e); ref != nil {
		return b.EntityOf(ref).Value()
	}
	return vm.Nil
}

// EntityOf returns the Lua side of an entity, making it on first use.
func (b *Binding) EntityOf(ref *ecs.Ref) *Entity {
	e, seen := ref.Script.(*Entity)
	if !seen {
		e = &Entity{Ref: ref, b: b}
		e.data = lua.LUserData{Value: e, Metatable: b.entityMetatable}
		ref.Script = e
	}
	return e
}

// Value returns the userdata.
func (e *Entity) Value() *lua.LUserData { return &e.data }

// Component reads a component as `ent[name]` does.
func (e *Entity) Component(c *ecs.Component) vm.Value {
	switch {
	case c == nil:
		return vm.Nil
	case c.Spec() == nil || c.Spec().Kind != ecs.KindRecord:
		return e.b.liveValue(c.Spec(), c.Name(), e.Ref.Get(c))
	case e.Ref.Has(c):
		return e.Record(c)
	}
	return vm.Nil
}

// Get implements vm.Proxy: it reads a component or the id, and no method.
func (e *Entity) Get(key vm.Value) vm.Value {
	name, ok := key.(lua.LString)
	if !ok {
		return vm.Nil
	}
	if name == idKey {
		return vm.Number(float64(e.Ref.Entity()))
	}
	return e.Component(e.b.World.FindComponent(string(name)))
}

// Set implements vm.Proxy.
func (e *Entity) Set(key, v vm.Value) {
	e.b.checkWritable(L)
	c, err := e.b.componentNamed(key)
	raise(L, err)
	value, err := ToValue(c.Spec(), c.Name(), v)
	raise(L, err)
	raise(L, e.Ref.Set(c, value))
}

// Len implements vm.Proxy.
func (*Entity) Len() int { return 0 }

// Next implements vm.Proxy: pairs gives the regular components, by name.
func (e *Entity) Next(key vm.Value) (vm.Value, vm.Value) {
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
		if v := e.Component(c); !v.IsNil() {
			return vm.String(c.Name()), v
		}
	}
	return vm.Nil, vm.Nil
}

// EachValue implements vm.Holder, for what a deleted entity still keeps.
func (e *Entity) EachValue(visit func(vm.Value)) {
	if !e.b.World.Exists(e.Ref.Entity()) {
		for _, c := range e.Ref.Components() {
			eachLuaValue(e.Ref.Get(c), visit)
		}
	}
}

// Names lists what can be read from the entity, for spelling hints.
func (e *Entity) Names() []string {
	names := slices.Collect(maps.Keys(e.b.classes[EntityClass.Name].methods))
	for _, c := range e.b.World.Components() {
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
func (e *Entity) member(key vm.Value) vm.Value {
	name, _ := key.(lua.LString)
	return e.orMethod(e.Get(L, key), string(name))
}

// orMethod lets a component hide a method of the same name.
func (e *Entity) orMethod(component vm.Value, name string) vm.Value {
	if _, absent := component.(*vm.NilType); absent {
		if method := e.b.entityMethods[name]; method != nil {
			return method
		}
	}
	return component
}

func (b *Binding) newEntityMetatable() *vm.Table {
	b.entityMethods = b.classes[EntityClass.Name].methods
	return b.metatable(map[string]lua.LGFunction{
		"__index": func(L *lua.LState) int {
			return push(L, L.Get(1).(*lua.LUserData).Value.(*Entity).member(L, L.Get(2)))
		},
		"__newindex": proxySet,
		"__len":      proxyLen,
		"__tostring": stringer,
	})
}
