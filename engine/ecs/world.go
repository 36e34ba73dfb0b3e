// Package ecs stores entities in columns, grouped by archetype.
//
//   - To declare data: [World.Define], with a [Spec].
//   - To make entities: [World.Spawn], or a [Prototype] for thousands a tick.
//   - To touch one entity: the methods of [Component] and [Field].
//   - To write a system: [World.Group], [Group.Tables], [Table.Column].
//   - To let one component grant another: [World.Project].
//   - To bind a scripting language: [Ref] and [Scripting].
//
// A write can be read back at once, but rows move only in [World.Flush]. Until
// then group membership is fixed, new entities are hidden, and deleted ones
// remain, so a loop may spawn and delete freely. A world belongs to one
// goroutine, though a system may share out the rows of its columns.
package ecs

import (
	"fmt"
	"reflect"
)

// Limits on what mods can make. Each is far above honest use.
const (
	maxComponents          = 4096
	maxComponentsPerEntity = 200
	maxFields              = 200
	maxTables              = 50_000
	maxGroups              = 2000
	maxRules               = 2000
	maxTypes               = 10_000
)

// What [World.Effort] counts for each of these.
const (
	effortPerItem  = 20
	effortPerEntry = 50
	effortPerMatch = 3
	effortPerHint  = 250
)

// Origin is where something was declared.
type Origin struct {
	Mod, File string
	Line      int
}

// String returns "file:line", or the mod if it was declared in Go.
func (o Origin) String() string {
	if o.File == "" {
		return o.Mod
	}
	return fmt.Sprintf("%s:%d", o.File, o.Line)
}

// Scripting is what a world needs to know of a scripting language.
type Scripting interface {
	// Copy gives an entity its own copy of an object in a declared component.
	Copy(object any) any
	TypeName(object any) string
	// Index reads a key of a table without running any script, or gives nil.
	Index(object any, key string) Value
	// WantsInit says whether new entities of a type, nil for none, need Init.
	WantsInit(*Type) bool
	Init(Entity)
}

// World holds entities and everything declared about them.
type World struct {
	script Scripting
	names  names

	components     map[string]*Component
	componentsByID []*Component
	types          map[string]*Type
	shortTypes     map[string][]*Type
	untyped        *Type
	rules          []*rule
	// declarations counts the changes that outdate plans and prototypes.
	declarations int

	tables      []*Table
	tablesByKey map[string]*Table
	groups      []*Group
	groupsByKey map[string]*Group
	observers   observers
	journals    journals

	slots       []slot
	freeSlots   []uint32
	refs        []*Ref
	freeRefs    []uint32
	live, limit int

	parked  parked
	pending pending
	// flushes counts the times that rows have moved.
	flushes int
	effort  int
	scratch []Assignment
}

// NewWorld returns an empty world that refuses more than maxEntities entities.
func NewWorld(maxEntities int) *World {
	w := &World{
		script:      noScripting{},
		names:       names{numbers: map[string]float64{}},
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
	return w
}

// SetScripting connects the language that mods are written in.
func (w *World) SetScripting(s Scripting) { w.script = s }

// Index returns what a script's table holds under key, and nil if v is no table.
func (w *World) Index(v Value, key string) Value { return w.script.Index(v.Object(), key) }

// Len returns how many entities exist.
func (w *World) Len() int { return w.live }

// Effort counts, in steps of about 10 ns, the work that depends on how much has
// been declared or stored: new archetypes and groups, projection, and copying
// lists. It only grows, so that a scripting language can bill the difference.
func (w *World) Effort() int { return w.effort }

type noScripting struct{}

func (noScripting) Copy(object any) any        { return object }
func (noScripting) TypeName(object any) string { return reflect.TypeOf(object).String() }
func (noScripting) Index(any, string) Value    { return Value{} }
func (noScripting) WantsInit(*Type) bool       { return false }
func (noScripting) Init(Entity)                {}
