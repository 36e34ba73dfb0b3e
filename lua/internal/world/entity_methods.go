package world

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/engine/ecs"
)

// EntityClass is the class of entities. Its methods are filled in by init, as
// they refer to it.
var EntityClass = &bind.Class{
	Name: "umg.Entity", Noun: "an entity",
	Doc:    "A thing in the world. Read and write its components as fields. It has one Lua value for good, which works as a table key and can still be read after deletion.",
	Fields: []bind.Field{{idKey, "integer", "A number that is never used twice."}},
}

func init() {
	EntityClass.Methods = []bind.Func{
		{Name: "delete", Writes: true, Go: deleteDeeply,
			Doc: "Queues the entity for deletion at the next flush, with the entities that its undeclared regular components hold, through nested tables."},
		{Name: "shallowDelete", Writes: true, Go: func(c bind.Call) int {
			c.World.Delete(bind.Self[*Entity](c).Ref.Entity())
			return 0
		}, Doc: "Queues only this entity for deletion."},
		{Name: "isDeleted", Returns: "boolean", Go: func(c bind.Call) int {
			return c.Return(vm.Bool(c.World.Deleted(bind.Self[*Entity](c).Ref.Entity())))
		}, Doc: "True from the moment that the entity is queued for deletion."},
		{Name: "clone", Returns: "umg.Entity", Writes: true, Go: cloneDeeply,
			Doc: "Makes a living copy, copying the tables and entities in its undeclared regular components too. It runs no `init`."},
		{Name: "shallowClone", Returns: "umg.Entity", Writes: true, Go: func(c bind.Call) int {
			c.Bill(entityCost)
			clone, err := bind.Self[*Entity](c).Ref.Clone()
			c.Check(err)
			return c.Return(c.EntityValue(clone))
		}, Doc: "Makes a living copy that shares the values of undeclared components. It runs no `init`."},
		{Name: "addComponent", Params: "name: string, value: any", Go: func(c bind.Call) int {
			bind.Self[*Entity](c).Set(c.L, c.Arg(2), c.Arg(3))
			return 0
		}, Doc: "The same as `ent[name] = value`."},
		{Name: "removeComponent", Params: "name: string", Writes: true, Go: func(c bind.Call) int {
			if component := c.World.FindComponent(c.String(2)); component != nil {
				bind.Self[*Entity](c).Ref.Remove(component)
			}
			return 0
		}, Doc: "Takes a regular component away at the next flush; until then it can still be read."},
		{Name: "getComponent", Params: "name: string", Returns: "any", Go: func(c bind.Call) int {
			return c.Return(bind.Self[*Entity](c).Component(c.World.FindComponent(c.String(2))))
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
			if t := bind.Self[*Entity](c).Ref.Type(); t != nil {
				return c.Return(vm.String(t.Name()))
			}
			return c.Return(vm.Nil)
		}, Doc: "The full name of the entity's type, or nil if it was spawned without one."},
		{Name: "getEntityType", Returns: "umg.EntityType?", Go: func(c bind.Call) int {
			if t := bind.Self[*Entity](c).Ref.Type(); t != nil {
				return c.Return(c.TypeOf(t).Value())
			}
			return c.Return(vm.Nil)
		}, Doc: "The entity's type, or nil."},
	}
}

func componentTest(test func(*ecs.Ref, *ecs.Component) bool) func(bind.Call) int {
	return func(c bind.Call) int {
		component := c.World.FindComponent(c.String(2))
		return c.Return(vm.Bool(component != nil && test(bind.Self[*Entity](c).Ref, component)))
	}
}

func regularComponents(c bind.Call) int {
	e, key := bind.Self[*Entity](c), vm.Nil
	return c.Return(c.L.NewFunction(func(L *lua.LState) int {
		next, value := e.Next(L, key)
		if !next.IsNil() {
			key = next
		}
		L.Push(next)
		L.Push(value)
		return 2
	}))
}
