// Package ecs stores entities in columns, grouped by archetype. It owns ids,
// declarations, groups, projection and deferred change.
//
//   - To declare data: a [Spec], given to native.Host.Component.
//   - To make entities: [World.Spawn], or a [Prototype] for thousands a tick.
//   - To touch one entity: the methods of [Component] and [Field].
//   - To write a system: [World.Group], [Group.Tables], [Table.Column].
//   - To let one component grant another: [World.Project].
//
// A write can be read back at once, but rows move only in the flush that follows
// each outermost handler. Until then group membership is fixed, new entities are
// hidden, and deleted ones remain, so a loop may spawn and delete freely. A world
// belongs to one goroutine, though a system may share out the rows of its columns.
//
// Components, groups and types belong to one world. Using them in another, or after
// a load has replaced their game, is an error, as is a change after Close or while a
// frame is drawn. A method that returns no error sends it to the game's log.
//
// To change the package, read table.go first, then ref.go for a write and flush.go
// for what follows it. plan.go and project.go are projection.
//
// Names marked "for the host only" may change in any release. They are reached
// through a [Store], which a native module is never given.
package ecs

import "fmt"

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

// World holds entities and everything declared about them.
type World struct {
	script Scripting
	names  names
	quotas quotas
	guards
	// playing says that the game has begun; see inherit.go.
	playing bool

	components     map[string]*Component
	componentsByID []*Component
	types          map[string]*Type
	shortTypes     map[string][]*Type
	untyped        *Type
	rules          []*Projection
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

	pending pending
	// flushes counts the times that rows have moved.
	flushes int
	effort  int
	scratch []Assignment

	diverted        []*Component
	shortcutTables  []*Table // those that have any
	shortcutNames   []shortcutName
	shortcutNumbers map[shortcutName]uint16
}

// Lookup returns what a script's table holds under key, and nil if v is no table.
func (w *World) Lookup(v Value, key string) Value { return w.script.Index(v.Object(), key) }

// NewTable returns a script's table that holds fields and then a list of items,
// for a component with no spec, or a result whose keys are not known in advance.
func (w *World) NewTable(fields map[string]Value, items ...Value) Value {
	return w.script.NewTable(fields, items)
}

// Len returns how many entities exist.
func (w *World) Len() int { return w.live }
