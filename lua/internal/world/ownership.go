package world

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/vm"
)

// An entity owns the entities that its undeclared regular components hold,
// through nested tables. Deleting and cloning follow those; a declared field is
// a mere reference. Both walks use a work list, as mods choose the depth.

// heldObjects calls visit with each table or userdata in an undeclared regular component.
func heldObjects(ref *ecs.Ref, visit func(*ecs.Component, vm.Value)) {
	for _, c := range ref.Components() {
		if c.Spec() == nil {
			if object, ok := ref.Get(c).Object().(vm.Value); ok {
				visit(c, object)
			}
		}
	}
}

func deleteDeeply(c bind.Call) int {
	work := []vm.Value{c.Arg(1)}
	var seen map[*vm.Table]bool
	for len(work) > 0 {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		if e, ok := vm.As[*Entity](v); ok && !c.World.Deleted(e.Ref.Entity()) {
			c.World.Delete(e.Ref.Entity())
			heldObjects(e.Ref, func(_ *ecs.Component, held vm.Value) { work = append(work, held) })
		} else if table, ok := v.(*vm.Table); ok && !seen[table] {
			if seen == nil {
				seen = map[*vm.Table]bool{}
			}
			seen[table] = true
			for key, value := range bind.Pairs(table) {
				c.VM.Charge(copyCost / 2)
				work = append(work, key, value)
			}
		}
	}
	return 0
}

func cloneDeeply(c bind.Call) int {
	copier := copier{b: c.Runtime, charge: c.Bill, root: bind.Self[*Entity](c)}
	clone := copier.run(c.Arg(1))
	c.Check(copier.err)
	return c.Return(clone)
}

// DeepCopy copies tables and views, keeping cycles and metatables. Entities stay themselves.
func (b *Binding) DeepCopy(v vm.Value) vm.Value {
	return (&copier{b: b, charge: b.Bill}).run(v)
}

// copier copies tables, keeping their cycles and metatables, and with a root the
// living entities in them too.
type copier struct {
	b *Binding
	charge func(cost int)
	root   *Entity
	copies map[vm.Value]vm.Value
	work   []vm.Value // originals whose copies are not yet filled in
	err    error
}

func (c *copier) run(v vm.Value) vm.Value {
	c.copies = map[vm.Value]vm.Value{}
	result := c.copyOf(v)
	for i := 0; i < len(c.work) && c.err == nil; i++ {
		c.fill(c.work[i])
	}
	return result
}

func (c *copier) copyOf(v vm.Value) vm.Value {
	if made, ok := c.copies[v]; ok {
		return made
	}
	var made vm.Value
	if table, ok := v.(*vm.Table); ok {
		fresh := b.VM.NewTable(0, 0)
		fresh.Metatable, made = table.Metatable, fresh
	} else if _, ok := vm.As[view](v); ok {
		made = b.VM.NewTable(0, 0)
	} else if e, ok := vm.As[*Entity](v); ok && c.root != nil && (e == c.root || c.b.World.Exists(e.Ref.Entity())) {
		c.charge(entityCost)
		clone, err := e.Ref.Clone()
		if err != nil {
			c.err = err
			return v
		}
		made = c.b.EntityValue(clone)
	} else {
		return v
	}
	c.charge(copyCost)
	c.copies[v], c.work = made, append(c.work, v)
	return made
}

func (c *copier) fill(original vm.Value) {
	if fresh, ok := c.copies[original].(*vm.Table); ok {
		for key, value := range bind.Pairs(original) {
			c.charge(copyCost)
			vm.Set(fresh, c.copyOf(key), c.copyOf(value))
		}
		return
	}
	clone, _ := vm.As[*Entity](c.copies[original])
	heldObjects(clone.Ref, func(component *ecs.Component, held vm.Value) {
		if err := clone.Ref.SetField(component.Field(""), ecs.Any(c.copyOf(held))); err != nil {
			c.err = err
		}
	})
}
