package world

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

	b *Binding
	definition *vm.Table
	asker      ecs.Origin // the line to blame for the definition
	init       *vm.Function
	initFromGo *bind.Callback
	data       lua.LUserData
}

var entityTypeClass = &bind.Class{
	Name: "umg.EntityType", Noun: "an entity type",
	Doc: "Call it to spawn an entity; the arguments go to its `init`. Its fields are those of its definition.",
	Methods: []bind.Func{{Name: "getTypename", Returns: "string", Doc: "The full name.", Go: func(c bind.Call) int {
		return c.Return(vm.String(bind.Self[*EntityType](c).Type.Name()))
	}}},
}

// Class implements [Object].
func (*EntityType) Class() *bind.Class { return entityTypeClass }

// TypeOf returns the Lua side of a type, whether Lua or Go defined it.
func (b *Binding) TypeOf(t *ecs.Type) *EntityType {
	slot := b.World.ScriptOfType(t)
	own, seen := (*slot).(*EntityType)
	if !seen {
		own = &EntityType{Type: t, b: b, definition: b.VM.NewTable(0, 0)}
		own.data = lua.LUserData{Value: own, Metatable: b.typeMetatable}
		*slot = own
	}
	return own
}

// Value returns the userdata.
func (t *EntityType) Value() *lua.LUserData { return &t.data }

func defineEntityType(c bind.Call) int {
	name := c.String(1)
	definition, ok := c.Arg(2).(*vm.Table)
	if !ok {
		c.Fail("the definition must be a plain table, not %s", bind.Describe(c.Arg(2)))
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
func (b *Binding) FinishTypes() error {
	for i := 0; i < len(b.Types); i++ { // handlers may define more
		if err := b.Types[i].finish(); err != nil {
			return &sim.Problem{Origin: b.Types[i].asker, Message: err.Error()}
		}
	}
	b.typesReady = true
	return nil
}

func (t *EntityType) finish() error {
	b, name := t.b, t.Type.Name()
	_, err := b.Dispatch(b.newEntityType, t.definition, vm.String(name))
	if err == nil {
		err = t.define()
	}
	if err != nil && b.newEntityType.Heard() {
		var patchers []string
		for _, h := range b.newEntityType.Handlers() {
			patchers = append(patchers, h.Options().Name)
		}
		return fmt.Errorf("entity type %q, as the handlers of @newEntityType left it: %w; if its own definition is right, look at %s",
			name, err, strings.Join(patchers, ", "))
	} else if err != nil {
		return fmt.Errorf("entity type %q: %w", name, err)
	}
	_, short, _ := strings.Cut(name, ":")
	for _, m := range b.Mods {
		m.Entities.SetString(name, t.Value())
		// A mod's own type wins a contested short name.
		if m.Entities.GetString(short).IsNil() || name == m.Name+":"+short {
			m.Entities.SetString(short, t.Value())
		}
	}
	return nil
}

func (t *EntityType) define() error {
	fields := withInherited(t.definition)
	switch init := fields.GetString("init").(type) {
	case *vm.Function:
		t.init = init
	case *vm.NilType:
	default:
		return fmt.Errorf("init must be a function, not %s", bind.Describe(init))
	}
	values, err := t.b.Assignments(fields, nil)
	if err != nil {
		return err
	}
	t.b.defining = t.asker
	defer func() { t.b.defining = ecs.Origin{} }()
	return t.Type.Define(values...)
}

// withInherited returns a definition's fields, and those of the tables that it
// reads through to by __index.
func withInherited(definition *vm.Table) *vm.Table {
	fields, seen := b.VM.NewTable(0, 0), map[*vm.Table]bool{}
	for table := definition; table != nil && !seen[table]; {
		seen[table] = true
		for key, v := range bind.Pairs(table) {
			name, _ := key.(lua.LString)
			if vm.Get(fields, key).IsNil() && (table == definition || !strings.HasPrefix(string(name), "__")) {
				vm.Set(fields, key, v)
			}
		}
		metatable, ok := table.Metatable.(*vm.Table)
		if !ok {
			break
		}
		table, _ = metatable.GetString("__index").(*vm.Table)
	}
	return fields
}

// Len implements vm.Proxy.
func (*EntityType) Len() int { return 0 }

// Get implements vm.Proxy.
func (t *EntityType) Get(key vm.Value) vm.Value { return vm.Get(t.definition, key) }

// Set implements vm.Proxy.
func (t *EntityType) Set(_, _ vm.Value) {
	vm.Raise(L, "entity type %q cannot be written to; patch its definition in a handler of @newEntityType", t.Type.Name())
}

// Next implements vm.Proxy.
func (t *EntityType) Next(key vm.Value) (vm.Value, vm.Value) {
	return vm.Next(t.definition, key)
}

func (t *EntityType) String() string { return "entity type " + t.Type.Name() }

func (b *Binding) newTypeMetatable() *vm.Table {
	methods := b.classes[entityTypeClass.Name].methods
	self := func(L *lua.LState) *EntityType { return L.Get(1).(*lua.LUserData).Value.(*EntityType) }
	return b.metatable(map[string]lua.LGFunction{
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
			b.checkWritable(L)
			e, err := b.Spawn(L, self(L).Type, vm.Nil, 2)
			raise(L, err)
			return push(L, e)
		},
		"__newindex": proxySet,
		"__len":      proxyLen,
		"__tostring": stringer,
	})
}
