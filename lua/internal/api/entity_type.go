package api

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/lua/internal/vm"
)

// EntityType is the Go side of an entity type's Lua value.
type EntityType struct {
	Type *ecs.Type

	rt         *Runtime
	definition *lua.LTable
	asker      ecs.Origin // the line to blame for the definition
	init       *lua.LFunction
	initFromGo *Callback
	data       lua.LUserData
}

var entityTypeClass = &Class{
	Name: "umg.EntityType", Noun: "an entity type",
	Doc: "Call it to spawn an entity; the arguments go to its `init`. Its fields are those of its definition.",
	Methods: []Func{{Name: "getTypename", Returns: "string", Doc: "The full name.", Go: func(c Call) int {
		return c.Return(lua.LString(Self[*EntityType](c).Type.Name()))
	}}},
}

// Class implements [Object].
func (*EntityType) Class() *Class { return entityTypeClass }

// TypeOf returns the Lua side of a type, whether Lua or Go defined it.
func (rt *Runtime) TypeOf(t *ecs.Type) *EntityType {
	slot := rt.World.ScriptOfType(t)
	own, seen := (*slot).(*EntityType)
	if !seen {
		own = &EntityType{Type: t, rt: rt, definition: vm.NewTable(0, 0)}
		own.data = lua.LUserData{Value: own, Metatable: rt.typeMetatable}
		*slot = own
	}
	return own
}

// Value returns the userdata.
func (t *EntityType) Value() *lua.LUserData { return &t.data }

func defineEntityType(c Call) int {
	name := c.String(1)
	definition, ok := c.Arg(2).(*lua.LTable)
	if !ok {
		c.Fail("the definition must be a plain table, not %s", Describe(c.Arg(2)))
	}
	c.Check(c.CheckNewName(name))
	if !strings.Contains(name, ":") {
		name = c.namespace() + ":" + name
	}
	declared, err := c.World.NewType(name, c.Origin())
	c.Check(err)
	t := c.TypeOf(declared)
	t.definition, t.asker = definition, c.asker()
	c.Types = append(c.Types, t)
	if c.typesReady {
		c.Check(t.finish())
	}
	return c.Return(t.Value())
}

// FinishTypes lets handlers of @newEntityType patch each type, and makes it ready.
func (rt *Runtime) FinishTypes() error {
	for i := 0; i < len(rt.Types); i++ { // handlers may define more
		if err := rt.Types[i].finish(); err != nil {
			return &sim.Problem{Origin: rt.Types[i].asker, Message: err.Error()}
		}
	}
	rt.typesReady = true
	return nil
}

func (t *EntityType) finish() error {
	rt, name := t.rt, t.Type.Name()
	_, err := rt.Dispatch(rt.newEntityType, t.definition, lua.LString(name))
	if err == nil {
		err = t.define()
	}
	if err != nil && rt.newEntityType.Heard() {
		var patchers []string
		for _, h := range rt.newEntityType.Handlers() {
			patchers = append(patchers, h.Options().Name)
		}
		return fmt.Errorf("entity type %q, as the handlers of @newEntityType left it: %w; if its own definition is right, look at %s",
			name, err, strings.Join(patchers, ", "))
	} else if err != nil {
		return fmt.Errorf("entity type %q: %w", name, err)
	}
	_, short, _ := strings.Cut(name, ":")
	for _, m := range rt.Mods {
		m.Entities.RawSetString(name, t.Value())
		// A mod's own type wins a contested short name.
		if m.Entities.RawGetString(short) == lua.LNil || name == m.Name+":"+short {
			m.Entities.RawSetString(short, t.Value())
		}
	}
	return nil
}

func (t *EntityType) define() error {
	fields := withInherited(t.definition)
	switch init := fields.RawGetString("init").(type) {
	case *lua.LFunction:
		t.init = init
	case *lua.LNilType:
	default:
		return fmt.Errorf("init must be a function, not %s", Describe(init))
	}
	values, err := t.rt.Assignments(fields, nil)
	if err != nil {
		return err
	}
	t.rt.defining = t.asker
	defer func() { t.rt.defining = ecs.Origin{} }()
	return t.Type.Define(values...)
}

// withInherited returns a definition's fields, and those of the tables that it
// reads through to by __index.
func withInherited(definition *lua.LTable) *lua.LTable {
	fields, seen := vm.NewTable(0, 0), map[*lua.LTable]bool{}
	for table := definition; table != nil && !seen[table]; {
		seen[table] = true
		for key, v := range Pairs(table) {
			name, _ := key.(lua.LString)
			if vm.Get(fields, key) == lua.LNil && (table == definition || !strings.HasPrefix(string(name), "__")) {
				vm.Set(fields, key, v)
			}
		}
		metatable, ok := table.Metatable.(*lua.LTable)
		if !ok {
			break
		}
		table, _ = metatable.RawGetString("__index").(*lua.LTable)
	}
	return fields
}

// Len implements vm.Proxy.
func (*EntityType) Len(*lua.LState) int { return 0 }

// Get implements vm.Proxy.
func (t *EntityType) Get(_ *lua.LState, key lua.LValue) lua.LValue { return vm.Get(t.definition, key) }

// Set implements vm.Proxy.
func (t *EntityType) Set(L *lua.LState, _, _ lua.LValue) {
	vm.Raise(L, "entity type %q cannot be written to; patch its definition in a handler of @newEntityType", t.Type.Name())
}

// Next implements vm.Proxy.
func (t *EntityType) Next(_ *lua.LState, key lua.LValue) (lua.LValue, lua.LValue) {
	return vm.Next(t.definition, key)
}

func (t *EntityType) String() string { return "entity type " + t.Type.Name() }

func (rt *Runtime) newTypeMetatable() *lua.LTable {
	methods := rt.classes[entityTypeClass.Name].methods
	self := func(L *lua.LState) *EntityType { return L.Get(1).(*lua.LUserData).Value.(*EntityType) }
	return rt.metatable(map[string]lua.LGFunction{
		"__index": func(L *lua.LState) int {
			if name, ok := L.Get(2).(lua.LString); ok && methods[string(name)] != nil {
				return push(L, methods[string(name)])
			}
			if name, ok := L.Get(2).(lua.LString); ok { // the definition may inherit
				return push(L, L.GetField(self(L).definition, string(name)))
			}
			return push(L, self(L).Get(L, L.Get(2)))
		},
		"__call": func(L *lua.LState) int {
			rt.checkWritable(L)
			e, err := rt.Spawn(L, self(L).Type, lua.LNil, 2)
			raise(L, err)
			return push(L, e)
		},
		"__newindex": proxySet,
		"__len":      proxyLen,
		"__tostring": stringer,
	})
}
