package world

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

const idName = "id"

// Entity is the Go side of an entity's one Lua value.
type Entity struct {
	Ref *ecs.Ref

	b       *Binding
	records []*Record
}

// Class implements [bind.Object].
func (*Entity) Class() *bind.Class { return EntityClass }

// EntityValue returns an entity's Lua value, or nil if it is gone.
func (b *Binding) EntityValue(e ecs.Entity) vm.Value {
	ref := b.World.Ref(e)
	if ref == nil {
		return vm.Nil
	}
	b.EntityOf(ref)
	return vm.Entity(ref) // not through the Entity, which would be one more miss of the cache
}

// EntityOf returns the Lua side of an entity, making it on first use.
func (b *Binding) EntityOf(ref *ecs.Ref) *Entity {
	e, seen := ref.Script.(*Entity)
	if !seen {
		e = &Entity{Ref: ref, b: b}
		ref.Script = e
	}
	return e
}

// AsEntity returns the Go side of v, or nil if v is no entity.
func AsEntity(v vm.Value) *Entity {
	if ref := v.Entity(); ref != nil {
		return ref.Script.(*Entity)
	}
	return nil
}

// Value implements vm.Object.
func (e *Entity) Value() vm.Value { return vm.Entity(e.Ref) }

// Index is `ent[key]`. A component hides a method of the same name.
func (e *Entity) Index(key vm.Value) vm.Value {
	if v := e.Get(key); !v.IsNil() {
		return v
	}
	return e.b.entityMethods.Get(key)
}

// SetIndex is `ent[key] = v`.
func (e *Entity) SetIndex(key, v vm.Value) {
	b := e.b
	b.CheckWritable()
	c, err := b.componentNamed(key)
	b.RaiseIf(err)
	value, err := ToValue(c.Spec(), c.Name(), v)
	b.RaiseIf(err)
	if own, ok := vm.As[*Record](v); ok && own.Entity == e && own.Component == c {
		keepHidden(c.Spec(), value, e.Ref.Get(c))
	}
	b.RaiseIf(e.Ref.Set(c, value))
}

// Component reads a component as `ent[name]` does.
func (e *Entity) Component(c *ecs.Component) vm.Value {
	switch {
	case c == nil || c.Hidden():
		return vm.Nil
	case c.Spec() == nil || c.Spec().Kind != ecs.KindRecord:
		return e.b.liveValue(c.Spec(), c.Name(), e.Ref.Get(c))
	case e.Ref.Has(c):
		return vm.Record(e.Ref, c)
	}
	return vm.Nil
}

// Get implements vm.Proxy: it reads a component or the id, and no method.
func (e *Entity) Get(key vm.Value) vm.Value {
	if key.Equals(e.b.idKey) {
		return vm.Number(float64(e.Ref.Entity()))
	}
	c := e.b.findComponent(key)
	return e.shown(c, e.Component(c))
}

// Set implements vm.Proxy.
func (e *Entity) Set(key, v vm.Value) { e.SetIndex(key, v) }

// Len implements vm.Proxy.
func (*Entity) Len() int { return 0 }

// Next implements vm.Proxy: pairs gives the regular components, by name.
func (e *Entity) Next(key vm.Value) (vm.Value, vm.Value) {
	owned := e.Ref.Components()
	if previous, ok := key.AsString(); ok {
		at, found := slices.BinarySearchFunc(owned, previous, func(c *ecs.Component, name string) int {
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
	names := bind.Names(e.b.entityMethods)
	for _, c := range e.b.World.Components() {
		if e.Ref.Has(c) && !c.Hidden() {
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
