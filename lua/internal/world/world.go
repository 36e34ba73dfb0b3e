// Package world shows the world to Lua: entities, their records and lists, groups,
// types, declarations and scenes.
//
// The machine reads and writes plain columns by itself (vm/entity.go). Any other
// `ent.x = v` comes to [Entity.SetIndex], goes through [ToValue], and ends in ecs.Ref.
//
// Read entity.go first, then value.go for how values cross.
package world

import (
	"cmp"
	"fmt"
	"maps"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/content/scenefile"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

// What the bindings bill, in instructions.
const (
	entityCost = 60
	copyCost   = 10 // of one field of a table
)

// Binding is the Lua side of one game's world.
type Binding struct {
	*bind.Runtime
	standIn *StandIn

	// Types are those that Lua defined, in that order.
	Types []*EntityType
	// SpecTypes are the type names that components.define knows.
	SpecTypes     map[string]ecs.Spec
	RecordMethods map[*ecs.Component][]RecordMethod

	components                  *bind.Index[*ecs.Component] // see findComponent
	firstUser                   map[*ecs.Component]string
	entityMethods, groupMethods *vm.Table
	idKey                       vm.Value
	singletons                  []vm.Value // of groups and types, which live as long as the world
	observers                   bind.Quota
	typesReady                  bool
	newEntityType, entityInit   *bus.Topic
	scenes                      *scenefile.Loader
}

// New declares the libraries of entities and components.
func New(rt *bind.Runtime) *Binding {
	b := &Binding{
		Runtime:       rt,
		SpecTypes:     maps.Clone(stockSpecTypes),
		RecordMethods: map[*ecs.Component][]RecordMethod{},
		components:    bind.NewIndex[*ecs.Component](rt.VM),
		firstUser:     map[*ecs.Component]string{},
		observers:     observerQuota,
		idKey:         rt.VM.Intern(idName),
	}
	rt.Declare(b.entityLibrary())
	rt.Declare(b.componentLibrary())
	b.entityMethods = rt.Methods(EntityClass)
	b.groupMethods = rt.Methods(GroupClass)
	b.newEntityType = rt.DefineEngineEvent("@newEntityType", "definition: table, name: string",
		"Once for each entity type, after every mod's files have loaded. Change the definition to patch the type.")
	b.entityInit = rt.DefineEngineEvent("@entityInit", "ent: entity, ...: any",
		"For each new entity but clones, before its type's `init` and with the same arguments.")
	rt.World.SetScripting(scripting{b})
	rt.Resumables = append(rt.Resumables, componentsIterator)
	rt.Roots = append(rt.Roots, b.roots)
	return b
}

// UserOf returns the mod that declared a component, or else the first to use it.
func (b *Binding) UserOf(c *ecs.Component) string { return cmp.Or(b.firstUser[c], c.Origin().Mod) }

// findComponent returns the component that a key names, or nil.
func (b *Binding) findComponent(key vm.Value) *ecs.Component {
	// Go may add a component at any time, and none is ever removed.
	for _, c := range b.World.ComponentsFrom(b.components.Len()) {
		b.components.Add(c.Name(), c)
	}
	if c := b.components.Get(key); c != nil && !c.Hidden() {
		return c
	}
	return nil
}

// componentNamed returns the component that a mod may write under key.
func (b *Binding) componentNamed(key vm.Value) (*ecs.Component, error) {
	if !key.IsString() {
		return nil, fmt.Errorf("a component's name must be a string, not %s; keep lists in a table inside one component", bind.Describe(key))
	}
	if key.Equals(b.idKey) {
		return nil, fmt.Errorf("%q is the entity's own number and cannot be a component; choose another name", idName)
	}
	if c := b.findComponent(key); c != nil {
		return c, nil
	}
	c, err := b.World.Component(key.Text())
	if err != nil {
		return nil, err
	}
	if c.Hidden() {
		return nil, fmt.Errorf("component %q is hidden from mods by the native module %s; choose another name", c.Name(), c.Origin().Mod)
	}
	b.firstUser[c] = b.RunningMod()
	return c, nil
}

// The machine finds these by type assertion, so losing one would go unnoticed.
var (
	_ vm.EntityScript = (*Entity)(nil)
	_ vm.Holder       = (*Entity)(nil)
	_ vm.Holder       = (*Nested)(nil)
	_ vm.Sequence     = (*Group)(nil)
	_ vm.Walker       = (*Group)(nil)
	_ vm.Callable     = (*Group)(nil)
	_ vm.Callable     = (*EntityType)(nil)

	_ = []interface {
		vm.Proxy
		vm.Indexer
		fmt.Stringer
	}{(*Entity)(nil), (*Record)(nil), (*Nested)(nil), (*Group)(nil), (*EntityType)(nil)}
)
