package api

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/vm"
)

var entityLibrary = Library{
	Title:   "Entities and groups",
	Classes: []*Class{EntityClass, GroupClass, entityTypeClass},
	Funcs: []Func{
		{Name: "umg.defineEntityType", Params: "name: string, definition: table", Returns: "umg.EntityType", Writes: true, Go: defineEntityType,
			Doc: "Defines `mod:name`; a bare name gets the mod's prefix. Declared components in the definition are starting values, " +
				"undeclared ones are shared, and `init(ent, ...)` runs for each new entity. The type is ready once every mod has loaded."},
		{Name: "umg.spawn", Params: "type: string|umg.EntityType|table, components: table?, ...: any", Returns: "umg.Entity", Writes: true, Go: spawn,
			Overloads: []string{"components: table"},
			Cure:      `write umg.spawn("bat", { x = 0, y = 0 })`,
			Doc:       "Makes an entity, of a type or of none. It can be read at once and joins groups at the next flush. Further arguments go to `init`."},
		{Name: "umg.exists", Params: "value: any", Returns: "boolean", Go: func(c Call) int {
			e, ok := As[*Entity](c.Arg(1))
			return c.Return(lua.LBool(ok && c.World.Exists(e.Ref.Entity())))
		}, Doc: "Whether the value is an entity in the world. A deleted one exists until the flush."},
		{Name: "umg.group", Params: "...: string", Returns: "umg.Group", Go: NewGroup, Cure: `write umg.group("x", "y")`,
			Doc: "The entities that have all of these components; with none, every entity. The same names in any order give the same group."},
	},
	Values: []Value{{Name: "server.entities", Type: "table<string, umg.EntityType>", Make: func(m *Mod) lua.LValue { return m.Entities },
		Doc: "Each entity type under its full and its short name. It is empty until every mod has loaded."}},
}

func spawn(c Call) int {
	var t *ecs.Type
	components := c.Arg(2)
	if given, ok := As[*EntityType](c.Arg(1)); ok {
		t = given.Type
	} else if c.Arg(1).Type() == lua.LTString {
		t = c.FindType(c.String(1))
	} else if components = c.Arg(1); c.Arg(2) != lua.LNil {
		c.Fail("with two arguments the first must be a type's name, not a table")
	}
	e, err := c.Spawn(c.L, t, components, 3)
	c.Check(err)
	return c.Return(e)
}

// FindType resolves a type's name, preferring the calling mod's own for a short one.
func (c Call) FindType(name string) *ecs.Type {
	t, err := c.Mod.findType(name)
	c.Check(err)
	return t
}

func (m *Mod) findType(name string) (*ecs.Type, error) {
	if !strings.Contains(name, ":") {
		if t, ok := As[*EntityType](m.Entities.RawGetString(name)); ok && t.Type.Origin().Mod == m.Name {
			return t.Type, nil
		}
	}
	t, err := m.rt.World.FindType(name)
	if owner := m.rt.absentOwner(name); err != nil && owner != "" && !strings.Contains(err.Error(), ";") {
		return nil, fmt.Errorf("%w; %s", err, m.HowToUse(owner))
	}
	return t, err
}

// Spawn makes an entity from a table of components, and passes L's arguments
// from firstArg on to its init, whose errors reach the caller.
func (rt *Runtime) Spawn(L *lua.LState, t *ecs.Type, components lua.LValue, firstArg int) (lua.LValue, error) {
	rt.Bill(entityCost)
	var buffer [12]ecs.Assignment
	values, err := rt.Assignments(components, buffer[:0])
	if err != nil {
		return nil, err
	}
	id, err := rt.World.Create(t, values...)
	if err != nil {
		return nil, err
	}
	e := rt.EntityValue(id)
	return e, rt.runInit(L, t, e, firstArg)
}

func (rt *Runtime) runInit(L *lua.LState, t *ecs.Type, e lua.LValue, firstArg int) error {
	if !(worldScripting{rt}).WantsInit(t) {
		return nil
	}
	args := Call{L: L}.Rest(firstArg, []lua.LValue{e})
	if _, err := rt.Dispatch(rt.entityInit, args...); err != nil {
		return err
	}
	if init := rt.initOf(t); init != nil {
		L.Push(init)
		L.Call(Call{L: L}.Return(args...), 0)
	}
	return nil
}

func (rt *Runtime) initOf(t *ecs.Type) *lua.LFunction {
	if t == nil {
		return nil
	}
	return rt.TypeOf(t).init
}

// worldScripting answers what the world asks about Lua.
type worldScripting struct{ rt *Runtime }

func (s worldScripting) Copy(object any) any {
	if table, ok := object.(*lua.LTable); ok {
		return (&copier{rt: s.rt, charge: s.rt.owe}).run(table)
	}
	return object
}

func (worldScripting) Index(object any, key string) (v ecs.Value) {
	if table, ok := object.(*lua.LTable); ok {
		v, _ = ToValue(nil, key, table.RawGetString(key)) // only a spec can refuse a value
	}
	return v
}

func (worldScripting) TypeName(object any) string {
	v, ok := object.(lua.LValue)
	if !ok {
		return "Go value"
	}
	if _, isEntity := As[*Entity](v); isEntity {
		return ecs.KindEntity.String()
	}
	return vm.TypeName(v)
}

func (s worldScripting) WantsInit(t *ecs.Type) bool {
	return s.rt.entityInit.Heard() || s.rt.initOf(t) != nil
}

// Init serves entities that Go spawns, where errors have no Lua caller to reach.
func (s worldScripting) Init(id ecs.Entity) {
	rt := s.rt
	e := rt.EntityOf(rt.World.Ref(id))
	_, err := rt.Dispatch(rt.entityInit, e.Value())
	if init := rt.initOf(e.Ref.Type()); err == nil && init != nil {
		t := rt.TypeOf(e.Ref.Type())
		if t.initFromGo == nil {
			t.initFromGo, err = rt.NewCallback(init, t.Type.Origin())
		}
		if err == nil {
			t.initFromGo.Run(e.Value())
		}
	}
	if err != nil {
		rt.Report(err)
	}
}
