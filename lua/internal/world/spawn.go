package world

import (
	"fmt"
	"strings"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

func (b *Binding) entityLibrary() bind.Library {
	return bind.Library{
		Title:   "Entities and groups",
		Classes: []*bind.Class{EntityClass, GroupClass, entityTypeClass},
		Funcs: []bind.Func{
			{Name: "umg.defineEntityType", Params: "name: string, definition: table", Returns: "umg.EntityType", Writes: true, Declares: true, Go: b.defineEntityType,
				Doc: "Defines `mod:name`; a bare name gets the mod's prefix. Declared components in the definition are starting values, " +
					"undeclared ones are shared, and `init(ent, ...)` runs for each new entity. The type is ready once every mod has loaded."},
			{Name: "umg.spawn", Params: "type: string|umg.EntityType|table, components: table?, ...: any", Returns: "umg.Entity", Writes: true, Go: b.spawn,
				Overloads: []string{"components: table"},
				Cure:      `write umg.spawn("bat", { x = 0, y = 0 })`,
				Doc:       "Makes an entity, of a type or of none. It can be read at once and joins groups at the next flush. Further arguments go to `init`."},
			{Name: "umg.exists", Params: "value: any", Returns: "boolean", Go: func(c bind.Call) int {
				ref := c.Arg(1).Entity()
				return c.Return(vm.Bool(ref != nil && b.World.Exists(ref.Entity())))
			}, Doc: "Whether the value is an entity in the world. A deleted one exists until the flush."},
			{Name: "umg.group", Params: "...: string", Returns: "umg.Group", Go: b.NewGroup, Cure: `write umg.group("x", "y")`,
				Doc: "The entities that have all of these components; with none, every entity. The same names in any order give the same group."},
		},
		Values: []bind.Value{{Name: "server.entities", Type: "table<string, umg.EntityType>", Make: func(m *bind.Mod) vm.Value { return m.Entities.Value() },
			Doc: "Each entity type under its full and its short name. It is empty until every mod has loaded."}},
	}
}

func (b *Binding) spawn(c bind.Call) int {
	var t *ecs.Type
	components := c.Arg(2)
	switch given, isType := vm.As[*EntityType](c.Arg(1)); {
	case isType:
		t = given.Type
	case c.Arg(1).IsString():
		t = b.FindType(c, c.String(1))
	case components.IsNil():
		components = c.Arg(1)
	default:
		c.Fail("with two arguments the first must be a type's name, not a table")
	}
	e, err := b.create(t, components, c.From(3))
	c.Check(err)
	return b.returnInitialised(c.Call, e, c.From(3))
}

// FindType resolves a type's name, preferring the calling mod's own for a short one.
func (b *Binding) FindType(c bind.Call, name string) *ecs.Type {
	t, err := b.findType(c.Mod, name)
	c.Check(err)
	return t
}

func (b *Binding) findType(m *bind.Mod, name string) (*ecs.Type, error) {
	if !strings.Contains(name, ":") {
		if t, ok := vm.As[*EntityType](m.Entities.GetString(name)); ok && t.Type.Origin().Mod == m.Name {
			return t.Type, nil
		}
	}
	t, err := b.World.FindType(name)
	if err == nil {
		return t, nil
	}
	if owner := b.AbsentOwner(name); owner != "" && !strings.Contains(err.Error(), ";") {
		return nil, fmt.Errorf("%w; %s", err, m.HowToUse(owner))
	}
	return nil, err
}

// create makes an entity from a table of components and tells @entityInit of it, with
// further arguments. Its type's init is still to be run.
func (b *Binding) create(t *ecs.Type, components vm.Value, args []vm.Value) (*Entity, error) {
	b.Bill(entityCost)
	var buffer [12]ecs.Assignment
	values, err := b.Assignments(components, buffer[:0])
	if err != nil {
		return nil, err
	}
	id, err := b.World.Create(t, values...)
	if err != nil {
		return nil, err
	}
	e := b.EntityOf(b.World.Ref(id))
	return e, b.announce(e, args)
}

func (b *Binding) announce(e *Entity, args []vm.Value) error {
	if !b.entityInit.Heard() {
		return nil
	}
	_, err := b.Dispatch(b.entityInit, append(initArguments(e), args...)...)
	return err
}

// initArguments has room for the usual few more, and is inlined to stay on the stack.
func initArguments(e *Entity) []vm.Value { return append(make([]vm.Value, 0, 8), e.Value()) }

// returnInitialised ends a call that has created e: it runs the init of its type,
// which may yield and whose errors reach the caller, and returns the entity.
func (b *Binding) returnInitialised(c vm.Call, e *Entity, args []vm.Value) int {
	switch {
	case b.initOf(e.Ref.Type()) == nil:
		return c.Return(e.Value())
	case c.Running() == nil: // nothing can yield, so no closure is needed
		b.runInit(e, args)
		return c.Return(e.Value())
	}
	return c.Suspendable(func(c vm.Call) int {
		b.runInit(e, args)
		return c.Return(e.Value())
	})
}

func (b *Binding) runInit(e *Entity, args []vm.Value) {
	if init := b.initOf(e.Ref.Type()); init != nil {
		b.VM.Invoke(init.Value(), append(initArguments(e), args...)...)
	}
}

func (b *Binding) initOf(t *ecs.Type) *vm.Function {
	if t == nil {
		return nil
	}
	return b.TypeOf(t).init
}
