package ecs

import (
	"cmp"
	"slices"
	"strings"
)

// Group is the entities that have all of some components. Its members and
// their order change only in a flush.
type Group struct {
	script     any // see Store.ScriptOfGroup
	world      *World
	id         int
	components []*Component // by name
	tables     []*Table     // by key
	lent       bool         // a loop may be walking tables
	cursor     cursor
}

// cursor remembers the table that At last used, which makes walking in order O(1).
type cursor struct{ flushes, table, start int }

// match caches whether a table is in a group.
type match uint8

const (
	matchUnknown match = iota
	matchNo
	matchYes
)

// Group returns the group for these components, in any order. With none it is
// every entity.
func (w *World) Group(components ...*Component) (*Group, error) {
	for _, c := range components {
		if err := cmp.Or(w.checkOwn(c), w.stale); err != nil {
			return nil, err
		}
	}
	components = slices.Compact(slices.SortedFunc(slices.Values(components), func(a, b *Component) int {
		return strings.Compare(a.name, b.name)
	}))
	var key []byte
	for _, c := range components {
		key = append(key, byte(c.id), byte(c.id>>8))
	}
	if g := w.groupsByKey[string(key)]; g != nil {
		return g, nil
	}
	if err := w.quotas.groups.take(w.payer()); err != nil {
		return nil, err
	}
	g := &Group{world: w, id: len(w.groups), components: components}
	w.groups = append(w.groups, g)
	w.groupsByKey[string(key)] = g
	for _, t := range w.tables[1:] {
		if t.opened && g.Matches(t) {
			g.tables = append(g.tables, t)
		}
	}
	slices.SortFunc(g.tables, byKey)
	w.effort += len(w.tables)*effortPerMatch + len(g.tables)*effortPerEntry
	return g, nil
}

// enrol takes in a table that has just been opened. A spawn can do that under a
// loop over Tables, so a list that has been lent is copied, not changed.
func (g *Group) enrol(t *Table) {
	if !g.Matches(t) {
		return
	}
	if g.lent {
		g.tables = slices.Clone(g.tables)
		g.lent = false
	}
	at, _ := slices.BinarySearchFunc(g.tables, t, byKey)
	g.tables = slices.Insert(g.tables, at, t)
	g.cursor = cursor{}
	g.world.effort += effortPerEntry + len(g.tables)/effortPerEntry
}

func byKey(a, b *Table) int { return strings.Compare(a.key, b.key) }

// Components returns what members have, by name. Do not change it.
func (g *Group) Components() []*Component {
	if isNil(g, errNilGroup) {
		return nil
	}
	return g.components
}

// Names returns the names of Components, in a new slice.
//
// For the host only.
func (g *Group) Names() (names []string) {
	for _, c := range g.components {
		names = append(names, c.Name())
	}
	return names
}

// Tables returns the members' tables, some of them empty, in the group's order.
// Do not change it.
func (g *Group) Tables() []*Table {
	if g.unreadable() {
		return nil
	}
	g.lent = true
	return g.tables
}

// Len returns how many members there are.
func (g *Group) Len() int {
	if g.unreadable() {
		return 0
	}
	count := 0
	for _, t := range g.tables {
		count += t.visible
	}
	return count
}

// At returns the member at a position from 0, or 0 if there is none.
func (g *Group) At(position int) Entity {
	if g.unreadable() {
		return 0
	}
	c := &g.cursor
	if c.flushes != g.world.flushes || position < c.start {
		*c = cursor{flushes: g.world.flushes}
	}
	for ; position >= 0 && c.table < len(g.tables); c.table++ {
		t := g.tables[c.table]
		if position < c.start+t.visible {
			return t.entities[position-c.start]
		}
		c.start += t.visible
	}
	return 0
}

// Position returns where a member is in a group, from 0, or -1 if e is not one.
func (Store) Position(g *Group, e Entity) int {
	if !g.Has(e) {
		return -1
	}
	own, position := g.world.Locate(e)
	for _, t := range g.tables[:slices.Index(g.tables, own)] {
		position += t.visible
	}
	return position
}

// Has says whether e is a member.
func (g *Group) Has(e Entity) bool {
	if g.unreadable() {
		return false
	}
	t, row := g.world.Locate(e)
	return t != nil && row < t.visible && g.Matches(t)
}

// Accepts makes a group a handler filter. Unlike Has, it goes by what the entity
// can read now, and does not wait for the flush.
func (g *Group) Accepts(entity uint64) bool {
	p := g.world.place(Entity(entity))
	if p.table == nil || !g.Matches(p.shape()) {
		return false
	}
	return p.change == nil || len(p.change.removing) == 0 ||
		!slices.ContainsFunc(g.components, func(c *Component) bool { return !p.has(c) })
}

// Matches says whether a table's entities belong in the group. It is worked out
// once for each table.
func (g *Group) Matches(t *Table) bool {
	if g.id >= len(t.matches) {
		t.matches = lengthened(t.matches, g.id+1, 0)
	}
	if t.matches[g.id] == matchUnknown {
		t.matches[g.id] = matchYes
		if slices.ContainsFunc(g.components, func(c *Component) bool { return !t.Has(c) }) {
			t.matches[g.id] = matchNo
		}
	}
	return t.matches[g.id] == matchYes
}
