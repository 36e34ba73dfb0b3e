package world

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/vm"
)

var entityLibrary = bind.Library{
	Title:   "Entities and groups",
	Classes: []*bind.Class{EntityClass, GroupClass, entityTypeClass},
	Funcs: []bind.Func{
		{Name: "umg.defineEntityType", Params: "name: string, definition: table", Returns: "umg.EntityType", Writes: true, Go: defineEntityType,
			Doc: "Defines `mod:name`; a bare name gets the mod's prefix. Declared components in the definition are starting values, " +
				"undeclared ones are shared, and `init(ent, ...)` runs for each new entity. The type is ready once every mod has loaded."},
		{Name: "umg.spawn", Params: "type: string|umg.EntityType|table, components: table?, ...: any", Returns: "umg.Entity", Writes: true, Go: spawn,
			Overloads: []string{"components: table"},
			Cure:      `write umg.spawn("bat", { x = 0, y = 0 })`,
			Doc:       "Makes an entity, of a type or of none. It can be read at once and joins groups at the next flush. Further arguments go to `init`."},
		{Name: "umg.exists", Params: "value: any", Returns: "boolean", Go: func(c bind.Call) int {
			e, ok := vm.As[*Entity](c.Arg(1))
			return c.Return(vm.Bool(ok && c.World.Exists(e.Ref.Entity())))
		}, Doc: "Whether the value is an entity in the world. A deleted one exists until the flush."},
		{Name: "umg.group", Params: "...: string", Returns: "umg.Group", Go: NewGroup, Cure: `write umg.group("x", "y")`,
			Doc: "The entities that have all of these components; with none, every entity. The same names in any order give the same group."},
	},
	Values: []Value{{Name: "server.entities", Type: "table<string, umg.EntityType>", Make: func(m *bind.Mod) vm.Value { return m.Entities },
		Doc: "Each entity type under its full and its short name. It is empty until every mod has loaded."}},
}

func spawn(c bind.Call) int {
	var t *ecs.Type
	components := c.Arg(2)
	if given, ok := vm.As[*EntityType](c.Arg(1)); ok {
		t = given.Type
	} else if c.Arg(1).Type() == lua.LTString {
		t = c.FindType(c.String(1))
	} else if components = c.Arg(1); !c.Arg(2).IsNil() {
		c.Fail("with two arguments the first must be a type's name, not a table")
	}
	e, err := c.Spawn(c.L, t, components, 3)
	c.Check(err)
	return c.Return(e)
}

// FindType resolves a type's name, preferring the calling mod's own for a short one.
func (c bind.Call) FindType(name string) *ecs.Type {
	t, err := c.Mod.findType(name)
	c.Check(err)
	return t
}

func (m *bind.Mod) findType(name string) (*ecs.Type, error) {
	if !strings.Contains(name, ":") {
		if t, ok := vm.As[*EntityType](m.Entities.GetString(name)); ok && t.Type.Origin().Mod == m.Name {
			return t.Type, nil
		}
	}
	t, err := m.b.World.FindType(name)
	if owner := m.b.absentOwner(name); err != nil && owner != "" && !strings.Contains(err.Error(), ";") {
		return nil, fmt.Errorf("%w; %s", err, m.HowToUse(owner))
	}
	return t, err
}

// Spawn makes an entity from a table of components, and passes L's arguments
// from firstArg on to its init, whose errors reach the caller.
func (b *Binding) Spawn(t *ecs.Type, components vm.Value, firstArg int) (vm.Value, error) {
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
	e := b.EntityValue(id)
	return e, b.runInit(L, t, e, firstArg)
}

func (b *Binding) runInit(t *ecs.Type, e vm.Value, firstArg int) error {
	if !(worldScripting{b}).WantsInit(t) {
		return nil
	}
	args := bind.Call{L: L}.Rest(firstArg, []vm.Value{e})
	if _, err := b.Dispatch(b.entityInit, args...); err != nil {
		return err
	}
	if init := b.initOf(t); init != nil {
		L.Push(init)
		L.Call(bind.Call{L: L}.Return(args...), 0)
	}
	return nil
}

func (b *Binding) initOf(t *ecs.Type) *vm.Function {
	if t == nil {
		return nil
	}
	return b.TypeOf(t).init
}

// worldScripting answers what the world asks about Lua.
type worldScripting struct{ b *Binding }

func (s worldScripting) Copy(object any) any {
	if table, ok := object.(*vm.Table); ok {
		return (&copier{b: s.b, charge: s.b.owe}).run(table)
	}
	return object
}

func (worldScripting) Index(object any, key string) (v ecs.Value) {
	if table, ok := object.(*vm.Table); ok {
		v, _ = ToValue(nil, key, table.GetString(key)) // only a spec can refuse a value
	}
	return v
}

func (worldScripting) TypeName(object any) string {
	v, ok := object.(vm.Value)
	if !ok {
		return "Go value"
	}
	if _, isEntity := vm.As[*Entity](v); isEntity {
		return ecs.KindEntity.String()
	}
	return vm.TypeName(v)
}

func (s worldScripting) WantsInit(t *ecs.Type) bool {
	return s.b.entityInit.Heard() || s.b.initOf(t) != nil
}

// Init serves entities that Go spawns, where errors have no Lua caller to reach.
func (s worldScripting) Init(id ecs.Entity) {
	b := s.b
	e := b.EntityOf(b.World.Ref(id))
	_, err := b.Dispatch(b.entityInit, e.Value())
	if init := b.initOf(e.Ref.Type()); err == nil && init != nil {
		t := b.TypeOf(e.Ref.Type())
		if t.initFromGo == nil {
			t.initFromGo, err = b.NewCallback(init, t.Type.Origin())
		}
		if err == nil {
			t.initFromGo.Run(e.Value())
		}
	}
	if err != nil {
		b.Report(err)
	}
}
