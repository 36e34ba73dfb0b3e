package world

import (
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

// EntityClass is the class of entities. Its methods are filled in by init, as
// they refer to it.
var EntityClass = &bind.Class{
	Name: "umg.Entity", Noun: "an entity",
	Doc:    "A thing in the world. Read and write its components as fields. It has one Lua value for good, which works as a table key and can still be read after deletion.",
	Fields: []bind.Field{{Name: idName, Type: "integer", Doc: "A number that is never used twice."}},
}

func init() {
	EntityClass.Methods = []bind.Func{
		{Name: "delete", Writes: true, Go: deleteDeeply,
			Doc: "Queues the entity for deletion at the next flush, with the entities that its undeclared regular components hold, through nested tables."},
		{Name: "shallowDelete", Writes: true, Go: func(c bind.Call) int {
			c.World.Delete(self(c).Ref.Entity())
			return 0
		}, Doc: "Queues only this entity for deletion."},
		{Name: "isDeleted", Returns: "boolean", Go: func(c bind.Call) int {
			return c.Return(vm.Bool(c.World.Deleted(self(c).Ref.Entity())))
		}, Doc: "True from the moment that the entity is queued for deletion."},
		{Name: "clone", Returns: "umg.Entity", Writes: true, Go: cloneDeeply,
			Doc: "Makes a living copy, copying the tables and entities in its undeclared regular components too. It runs no `init`."},
		{Name: "shallowClone", Returns: "umg.Entity", Writes: true, Go: func(c bind.Call) int {
			c.Bill(entityCost)
			clone, err := self(c).Ref.Clone()
			c.Check(err)
			return c.Return(self(c).b.EntityValue(clone))
		}, Doc: "Makes a living copy that shares the values of undeclared components. It runs no `init`."},
		{Name: "addComponent", Params: "name: string, value: any", Go: func(c bind.Call) int {
			self(c).SetIndex(c.Arg(2), c.Arg(3))
			return 0
		}, Doc: "The same as `ent[name] = value`."},
		{Name: "removeComponent", Params: "name: string", Writes: true, Go: func(c bind.Call) int {
			if component := namedComponent(c); component != nil {
				self(c).Ref.Remove(component)
			}
			return 0
		}, Doc: "Takes a regular component away at the next flush; until then it can still be read."},
		{Name: "getComponent", Params: "name: string", Returns: "any", Go: func(c bind.Call) int {
			return c.Return(self(c).Component(namedComponent(c)))
		}, Doc: "The same as `ent[name]`."},
		{Name: "hasComponent", Params: "name: string", Returns: "boolean", Go: componentTest((*ecs.Ref).Has),
			Doc: "Whether the component is anything but nil; `false` counts."},
		{Name: "isRegularComponent", Params: "name: string", Returns: "boolean", Go: componentTest((*ecs.Ref).Owns),
			Doc: "Whether the entity has a value of its own for the component."},
		{Name: "isSharedComponent", Params: "name: string", Returns: "boolean",
			Go:  componentTest(func(ref *ecs.Ref, c *ecs.Component) bool { return ref.Has(c) && !ref.Owns(c) }),
			Doc: "Whether the component's value is the one that the entity's type shares."},
		{Name: "components", Returns: "fun(): string, any", Go: regularComponents,
			Doc: "An iterator over the names and values of the regular components."},
		{Name: "type", Returns: "string?", Go: func(c bind.Call) int {
			if t := self(c).Ref.Type(); t != nil {
				return c.Return(vm.String(t.Name()))
			}
			return c.Return(vm.Nil)
		}, Doc: "The full name of the entity's type, or nil if it was spawned without one."},
		{Name: "getEntityType", Returns: "umg.EntityType?", Go: func(c bind.Call) int {
			if t := self(c).Ref.Type(); t != nil {
				return c.Return(self(c).b.TypeOf(t).Value())
			}
			return c.Return(vm.Nil)
		}, Doc: "The entity's type, or nil."},
	}
}

func componentTest(test func(*ecs.Ref, *ecs.Component) bool) func(bind.Call) int {
	return func(c bind.Call) int {
		component := namedComponent(c)
		return c.Return(vm.Bool(component != nil && test(self(c).Ref, component)))
	}
}

func regularComponents(c bind.Call) int {
	return c.Return(componentsIterator.Proto.Holding(c.Args[0], vm.Nil).Value())
}

// componentsIterator holds an entity, and the last name that it gave.
var componentsIterator = bind.Resumable{
	Proto: &vm.Proto{Name: "components", Go: func(c vm.Call) int {
		held := c.Callee().Upvalues
		name, value := AsEntity(held[0].Value).Next(held[1].Value)
		if !name.IsNil() {
			held[1].Value = name
		}
		return c.Return(name, value)
	}},
	Holds: []func(vm.Value) bool{
		func(v vm.Value) bool { return v.Entity() != nil },
		func(v vm.Value) bool { return v.IsNil() || v.IsString() },
	},
}

// self returns the entity that is argument 1.
func self(c bind.Call) *Entity { return AsEntity(c.Args[0]) }

// namedComponent returns the component that argument 2 names, or nil.
func namedComponent(c bind.Call) *ecs.Component { return self(c).b.findComponent(c.Arg(2)) }
