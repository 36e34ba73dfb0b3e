package world

import (
	"cmp"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

// An entity owns the entities that its undeclared regular components hold,
// through nested tables. Deleting and cloning follow those; a declared field is
// a mere reference. Both walks use a work list, as mods choose the depth.

// heldObjects calls visit with each table or userdata in an undeclared regular component.
func heldObjects(ref *ecs.Ref, visit func(*ecs.Component, vm.Value)) {
	ref.EachObject(func(c *ecs.Component, held any) {
		if object, ok := held.(vm.Object); ok {
			visit(c, object.Value())
		}
	})
}

func deleteDeeply(c bind.Call) int {
	work := []vm.Value{c.Arg(1)}
	var seen map[*vm.Table]bool
	for len(work) > 0 {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		if ref := v.Entity(); ref != nil && !c.World.Deleted(ref.Entity()) {
			c.World.Delete(ref.Entity())
			heldObjects(ref, func(_ *ecs.Component, held vm.Value) { work = append(work, held) })
		} else if table := v.Table(); table != nil && !seen[table] {
			if seen == nil {
				seen = map[*vm.Table]bool{}
			}
			seen[table] = true
			for key, value := range table.All() {
				c.VM.Charge(copyCost / 2)
				work = append(work, key, value)
			}
		}
	}
	return 0
}

func cloneDeeply(c bind.Call) int {
	copier := copier{b: self(c).b, charge: c.Bill, root: self(c)}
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
	b      *Binding
	charge func(cost int)
	root   *Entity
	copies map[vm.Object]vm.Value
	work   []vm.Value // originals whose copies are not yet filled in
	err    error
}

func (c *copier) run(v vm.Value) vm.Value {
	c.copies = map[vm.Object]vm.Value{}
	result := c.copyOf(v)
	for i := 0; i < len(c.work) && c.err == nil; i++ {
		c.fill(c.work[i])
	}
	return result
}

// copyOf returns v's copy, which is filled in later, or v if it is not to be copied.
func (c *copier) copyOf(v vm.Value) vm.Value {
	object := v.Object()
	if object == nil { // on wasm, Go 1.26 crashes if a big map is asked for a nil interface
		return v
	}
	if made, ok := c.copies[object]; ok {
		return made
	}
	made := c.blank(v)
	if made.IsNil() {
		return v
	}
	c.charge(copyCost)
	c.copies[object] = made
	c.work = append(c.work, v)
	return made
}

// blank returns the start of a copy, or nil.
func (c *copier) blank(v vm.Value) vm.Value {
	if table := v.Table(); table != nil {
		fresh := c.b.VM.NewTable(0, 0)
		c.b.VM.SetMetatable(fresh, table.Metatable())
		return fresh.Value()
	}
	switch original := v.Data().(type) {
	case *Record, *Nested:
		return c.b.VM.NewTable(0, 0).Value()
	case *Entity:
		if original == c.root || c.root != nil && c.b.World.Exists(original.Ref.Entity()) {
			c.charge(entityCost)
			clone, err := original.Ref.Clone()
			c.err = cmp.Or(err, c.err)
			return c.b.EntityValue(clone)
		}
	}
	return vm.Nil
}

func (c *copier) fill(original vm.Value) {
	made := c.copies[original.Object()]
	if fresh := made.Table(); fresh != nil {
		for key, value := range bind.Pairs(original) {
			c.charge(copyCost)
			fresh.Set(c.copyOf(key), c.copyOf(value))
		}
		return
	}
	clone := made.Entity()
	heldObjects(clone, func(component *ecs.Component, held vm.Value) {
		if err := clone.SetField(component.Field(""), ecs.Any(c.copyOf(held).Object())); err != nil {
			c.err = err
		}
	})
}
