package entities

import (
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/state/snapshot"
)

// parked are the entities of a loaded game whose types belong to absent mods.
// They are out of the world, but keep their slots, and go into each later save
// as they came.
type parked struct {
	tables   []snapshot.Table
	starts   []snapshot.Start
	declared []snapshot.Declaration
	objects  map[int64]ecs.Value // what their references lead to
	entities map[ecs.Entity]bool
}

// mayReturn says whether e exists or is parked.
func (k *Keeper) mayReturn(e ecs.Entity) bool { return k.world.Exists(e) || k.parked.entities[e] }

func (r *Restorer) park(saved *snapshot.Table) error {
	if _, err := r.sources(saved); err != nil {
		return err
	}
	p := &r.parked
	if p.entities == nil {
		*p = parked{declared: r.saved.Declared, objects: map[int64]ecs.Value{}, entities: map[ecs.Entity]bool{}}
	}
	for i := range saved.Entities.Len() {
		p.entities[ecs.Entity(saved.Entities.At(i))] = true
	}
	var held []snapshot.Value
	for _, e := range saved.Entries {
		for _, column := range e.Columns {
			held = append(held, column.Values...)
		}
	}
	firstOfType := len(p.tables) == 0 || p.tables[len(p.tables)-1].Type != saved.Type
	for _, start := range r.saved.Starts {
		if firstOfType && start.Type == saved.Type && r.declaration(start.Declared) != nil {
			p.starts = append(p.starts, start)
			held = append(held, start.Value)
		}
	}
	p.tables = append(p.tables, *saved)
	mapReferences(held, func(reference int64) snapshot.Value {
		p.objects[reference], _ = r.script.Object(reference)
		return nil
	})
	return nil
}

// mapReferences copies a value, replacing each reference in it.
func mapReferences(v snapshot.Value, replace func(int64) snapshot.Value) snapshot.Value {
	switch v := v.(type) {
	case int64:
		return replace(v)
	case []any:
		items := slices.Clone(v)
		for i, item := range items {
			items[i] = mapReferences(item, replace)
		}
		return items
	case bool, float64, string, uint64:
		return v
	}
	return nil
}

// addParked numbers their objects and declarations afresh.
func (c *capturer) addParked() {
	p := &c.parked
	renumber := func(reference int64) snapshot.Value { return c.value(p.objects[reference]) }
	for _, t := range p.tables {
		t.Entries = slices.Clone(t.Entries)
		for i := range t.Entries {
			e := &t.Entries[i]
			e.Declared, e.Columns = c.redeclare(e.Declared), slices.Clone(e.Columns)
			e.Granted = mapReferences(e.Granted, renumber)
			for j := range e.Columns {
				e.Columns[j].Values, _ = mapReferences(e.Columns[j].Values, renumber).([]any)
			}
		}
		c.saved.Tables = append(c.saved.Tables, t)
	}
	for _, start := range p.starts {
		start.Declared, start.Value = c.redeclare(start.Declared), mapReferences(start.Value, renumber)
		c.saved.Starts = append(c.saved.Starts, start)
	}
}

func (c *capturer) redeclare(number int) int {
	if declared := c.parked.declared; number > 0 && number <= len(declared) && c.declared[number] == 0 {
		c.add(number, declared[number-1])
	}
	return c.declared[number]
}
