package world

import (
	"fmt"
	"strings"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

// EntityType is the Go side of an entity type's Lua value.
type EntityType struct {
	Type *ecs.Type

	b          *Binding
	definition *vm.Table
	asker      ecs.Origin // the line to blame for the definition
	init       *vm.Function
	initFromGo *bind.Callback
	kept       *vm.Table // the fields as the type was made from them
	data       vm.Userdata
}

var entityTypeClass = &bind.Class{
	Name: "umg.EntityType", Noun: "an entity type",
	Doc: "Call it to spawn an entity; the arguments go to its `init`. Its fields are those of its definition.",
	Methods: []bind.Func{{Name: "getTypename", Returns: "string", Doc: "The full name.", Go: func(c bind.Call) int {
		return c.Return(vm.String(bind.Self[*EntityType](c).Type.Name()))
	}}},
}

// Class implements [bind.Object].
func (*EntityType) Class() *bind.Class { return entityTypeClass }

// TypeOf returns the Lua side of a type, whether Lua or Go defined it.
func (b *Binding) TypeOf(t *ecs.Type) *EntityType {
	slot := b.World.ScriptOfType(t)
	own, seen := (*slot).(*EntityType)
	if !seen {
		own = &EntityType{Type: t, b: b, definition: b.VM.NewTable(0, 0)}
		own.kept = own.definition
		own.data.Data = own
		b.singletons = append(b.singletons, own.Value())
		*slot = own
	}
	return own
}

// Definition returns the table that the type was defined with.
func (t *EntityType) Definition() *vm.Table { return t.definition }

// Value returns the userdata.
func (t *EntityType) Value() vm.Value { return t.data.Value() }

func (b *Binding) defineEntityType(c bind.Call) int {
	name := c.String(1)
	definition := c.Arg(2).Table()
	if definition == nil {
		c.Fail("the definition must be a plain table, not %s", bind.Describe(c.Arg(2)))
	}
	c.Check(c.CheckNewName(name))
	if !strings.Contains(name, ":") {
		name = c.Namespace() + ":" + name
	}
	declared, err := c.World.NewScriptType(name, c.Origin())
	c.Check(err)
	t := b.TypeOf(declared)
	t.definition, t.asker = definition, c.Asker()
	b.Types = append(b.Types, t)
	if b.typesReady {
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
	var err error
	if !b.Redeclaring() {
		_, err = b.Dispatch(b.newEntityType, t.definition.Value(), vm.String(name))
	}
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
	t.kept = t.b.withInherited(t.definition)
	init := t.kept.GetString("init")
	t.init = init.Function()
	if t.init == nil && !init.IsNil() {
		return fmt.Errorf("init must be a function, not %s", bind.Describe(init))
	}
	values, err := t.b.Assignments(t.kept.Value(), nil)
	if err != nil {
		return err
	}
	t.b.Defining = t.asker
	defer func() { t.b.Defining = ecs.Origin{} }()
	return t.Type.Define(values...)
}

// withInherited returns a definition's fields, and those of the tables that it
// reads through to by __index.
func (b *Binding) withInherited(definition *vm.Table) *vm.Table {
	fields, seen := b.VM.NewTable(0, 0), map[*vm.Table]bool{}
	for table := definition; table != nil && !seen[table]; {
		seen[table] = true
		for key, v := range table.All() {
			if fields.Get(key).IsNil() && (table == definition || !strings.HasPrefix(key.Text(), "__")) {
				fields.Set(key, v)
			}
		}
		table = b.VM.Metamethod(table.Value(), "__index").Table()
	}
	return fields
}

// Index is `type[key]`.
func (t *EntityType) Index(key vm.Value) vm.Value {
	if !key.IsString() {
		return t.Get(key)
	}
	if method := t.b.Methods(entityTypeClass).Get(key); !method.IsNil() {
		return method
	}
	return t.b.VM.Index(t.definition.Value(), key) // the definition may inherit
}

// SetIndex is `type[key] = v`.
func (t *EntityType) SetIndex(key, v vm.Value) { t.Set(key, v) }

// Call is `type(...)`, which spawns an entity.
func (t *EntityType) Call(c vm.Call) int {
	t.b.CheckWritable()
	e, err := t.b.create(t.Type, vm.Nil, c.From(2))
	t.b.RaiseIf(err)
	return t.b.returnInitialised(c, e, c.From(2))
}

// Len implements vm.Proxy.
func (*EntityType) Len() int { return 0 }

// Get implements vm.Proxy.
func (t *EntityType) Get(key vm.Value) vm.Value { return t.definition.Get(key) }

// Set implements vm.Proxy.
func (t *EntityType) Set(_, _ vm.Value) {
	t.b.VM.Raise("entity type %q cannot be written to; patch its definition in a handler of @newEntityType", t.Type.Name())
}

// Next implements vm.Proxy.
func (t *EntityType) Next(key vm.Value) (vm.Value, vm.Value) {
	return t.definition.Next(key)
}

func (t *EntityType) String() string { return "entity type " + t.Type.Name() }
