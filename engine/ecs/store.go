package ecs

import "reflect"

// Store is a [World] as its owner holds it. It adds what it takes to flush and
// save the world, and to bind a scripting language.
//
// For the host only.
type Store struct{ *world }

// world keeps the embedded field private, so that a World cannot be made a Store.
type world = World

// NewStore returns an empty world that refuses more than maxEntities entities.
//
// For the host only.
func NewStore(maxEntities int) Store {
	w := &World{
		script:      noScripting{},
		quotas:      newQuotas(),
		names:       newNames(),
		guards:      guards{report: func(_ string, err error) { panic(err) }},
		components:  map[string]*Component{},
		types:       map[string]*Type{},
		shortTypes:  map[string][]*Type{},
		tablesByKey: map[string]*Table{},
		groupsByKey: map[string]*Group{},
		// Index 0 of these three means "none".
		tables: []*Table{nil},
		slots:  []slot{{}},
		refs:   []*Ref{nil},
		limit:  min(maxEntities, slotMask-1),
	}
	w.untyped = &Type{world: w}
	w.untyped.empty, _ = w.table(w.untyped, nil) // the first table is within every limit
	return Store{w}
}

// Public returns the world as a native module gets it.
func (w Store) Public() *World { return w.world }

// Flush applies removals, deletions and changes of membership, and calls
// observers, until nothing is pending. It must never run under a loop over a group.
func (w Store) Flush() error { return w.flush() }

// Define declares a component. Repeating a declaration is harmless, and
// contradicting one is an error.
func (w Store) Define(spec Spec, origin Origin) (*Component, error) { return w.define(spec, origin) }

// Conform checks v against a spec and returns it as it would be stored: with
// defaults filled in, and with lists and records of its own. An error starts
// with name.
func (w Store) Conform(s *Spec, name string, v Value) (Value, error) {
	return w.conformNamed(s, name, v)
}

// Validate finds the mistakes that would make a spec unusable.
func (w Store) Validate(s *Spec) error { return w.validate(s, s.Name) }

// Copy returns a value that shares nothing changeable with v.
func (w Store) Copy(v Value) Value { return w.copyOf(v) }

// Create is [World.Spawn] without the init.
func (w Store) Create(t *Type, values ...Assignment) (Entity, error) { return w.create(t, values...) }

// Ref returns e's handle, or nil if e is gone.
func (w Store) Ref(e Entity) *Ref { return w.ref(e) }

// ScriptOfType returns where the scripting language keeps its value for a type.
func (Store) ScriptOfType(t *Type) *any { return &t.script }

// ScriptOfGroup returns where the scripting language keeps its value for a group.
func (Store) ScriptOfGroup(g *Group) *any { return &g.script }

// What [Store.Effort] counts for each of these.
const (
	effortPerItem  = 20
	effortPerEntry = 50
	effortPerMatch = 3
	effortPerHint  = 250
)

// Effort counts, in steps of about 10 ns, the work that depends on how much has
// been declared or stored: new archetypes and groups, projection, and copying
// lists. It only grows, so that a scripting language can bill the difference.
func (w Store) Effort() int { return w.effort }

// EachBoxed visits every value that the world keeps outside its float columns,
// in no set order, so that a scripting language can account for its memory.
func (w Store) EachBoxed(visit func(*Component, Value)) {
	for _, t := range w.tables[1:] {
		for _, e := range t.entries {
			for i := 0; t.opened && i < e.width(); i++ {
				if column := &t.columns[e.column+i]; column.storage == storeBoxed {
					visit(e.component, column.boxedConstant)
					for _, v := range column.boxed {
						visit(e.component, v)
					}
				}
			}
		}
	}
	for _, ref := range w.pending.changed {
		for _, a := range ref.change.values {
			visit(a.Component, a.Value)
		}
	}
	for _, r := range w.rules {
		visit(r.Target, r.Value)
	}
}

// Scripting is what a world needs to know of a scripting language.
//
// For the host only.
type Scripting interface {
	// Copy gives an entity its own copy of an object in a declared component.
	Copy(object any) any
	TypeName(object any) string
	// Index reads a key of a table without running any script, or gives nil.
	Index(object any, key string) Value
	NewTable(fields map[string]Value, items []Value) Value
	// WantsInit says whether new entities of a type, nil for none, need Init.
	WantsInit(*Type) bool
	Init(Entity)
}

// SetScripting connects the language that mods are written in.
func (w Store) SetScripting(s Scripting) { w.script = s }

type noScripting struct{}

func (noScripting) Copy(object any) any                      { return object }
func (noScripting) TypeName(object any) string               { return reflect.TypeOf(object).String() }
func (noScripting) Index(any, string) Value                  { return Value{} }
func (noScripting) NewTable(map[string]Value, []Value) Value { return Value{} }
func (noScripting) WantsInit(*Type) bool                     { return false }
func (noScripting) Init(Entity)                              {}
