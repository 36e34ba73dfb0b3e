package api

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/vm"
)

// An entity owns the entities that its undeclared regular components hold,
// through nested tables. Deleting and cloning follow those; a declared field is
// a mere reference. Both walks use a work list, as mods choose the depth.

// heldObjects calls visit with each table or userdata in an undeclared regular component.
func heldObjects(ref *ecs.Ref, visit func(*ecs.Component, lua.LValue)) {
	for _, c := range ref.Components() {
		if c.Spec() == nil {
			if object, ok := ref.Get(c).Object().(lua.LValue); ok {
				visit(c, object)
			}
		}
	}
}

func deleteDeeply(c Call) int {
	work := []lua.LValue{c.Arg(1)}
	var seen map[*lua.LTable]bool
	for len(work) > 0 {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		if e, ok := As[*Entity](v); ok && !c.World.Deleted(e.Ref.Entity()) {
			c.World.Delete(e.Ref.Entity())
			heldObjects(e.Ref, func(_ *ecs.Component, held lua.LValue) { work = append(work, held) })
		} else if table, ok := v.(*lua.LTable); ok && !seen[table] {
			if seen == nil {
				seen = map[*lua.LTable]bool{}
			}
			seen[table] = true
			for key, value := range Pairs(table) {
				c.VM.Charge(copyCost / 2)
				work = append(work, key, value)
			}
		}
	}
	return 0
}

func cloneDeeply(c Call) int {
	copier := copier{rt: c.Runtime, charge: c.Bill, root: Self[*Entity](c)}
	clone := copier.run(c.Arg(1))
	c.Check(copier.err)
	return c.Return(clone)
}

// DeepCopy copies tables and views, keeping cycles and metatables. Entities stay themselves.
func (rt *Runtime) DeepCopy(v lua.LValue) lua.LValue {
	return (&copier{rt: rt, charge: rt.Bill}).run(v)
}

// copier copies tables, keeping their cycles and metatables, and with a root the
// living entities in them too.
type copier struct {
	rt     *Runtime
	charge func(cost int)
	root   *Entity
	copies map[lua.LValue]lua.LValue
	work   []lua.LValue // originals whose copies are not yet filled in
	err    error
}

func (c *copier) run(v lua.LValue) lua.LValue {
	c.copies = map[lua.LValue]lua.LValue{}
	result := c.copyOf(v)
	for i := 0; i < len(c.work) && c.err == nil; i++ {
		c.fill(c.work[i])
	}
	return result
}

func (c *copier) copyOf(v lua.LValue) lua.LValue {
	if made, ok := c.copies[v]; ok {
		return made
	}
	var made lua.LValue
	if table, ok := v.(*lua.LTable); ok {
		fresh := vm.NewTable(0, 0)
		fresh.Metatable, made = table.Metatable, fresh
	} else if _, ok := As[view](v); ok {
		made = vm.NewTable(0, 0)
	} else if e, ok := As[*Entity](v); ok && c.root != nil && (e == c.root || c.rt.World.Exists(e.Ref.Entity())) {
		c.charge(entityCost)
		clone, err := e.Ref.Clone()
		if err != nil {
			c.err = err
			return v
		}
		made = c.rt.EntityValue(clone)
	} else {
		return v
	}
	c.charge(copyCost)
	c.copies[v], c.work = made, append(c.work, v)
	return made
}

func (c *copier) fill(original lua.LValue) {
	if fresh, ok := c.copies[original].(*lua.LTable); ok {
		for key, value := range Pairs(original) {
			c.charge(copyCost)
			vm.Set(fresh, c.copyOf(key), c.copyOf(value))
		}
		return
	}
	clone, _ := As[*Entity](c.copies[original])
	heldObjects(clone.Ref, func(component *ecs.Component, held lua.LValue) {
		if err := clone.Ref.SetField(component.Field(""), ecs.Any(c.copyOf(held))); err != nil {
			c.err = err
		}
	})
}
