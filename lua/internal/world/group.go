package world

import (
	"fmt"
	"strings"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

// observerQuota bounds the calls that one entity can cause in a flush.
var observerQuota = bind.Quota{Limit: 2000, What: "group callbacks", Cure: "register each once, as the mod loads, or cancel those you are done with"}

// Group is the Go side of a group's one Lua value.
type Group struct {
	Members *ecs.Group

	b    *Binding
	data vm.Userdata
}

// GroupClass is the class of groups.
var GroupClass = &bind.Class{
	Name: "umg.Group", Noun: "a group",
	Doc: "The entities that have all of some components. Walk it with `ipairs(group)` or `for ent in group`; `#group` and `group[i]` work too. " +
		"Its members change only in a flush, so a loop may spawn and delete freely.",
	Methods: []bind.Func{
		{Name: "has", Params: "ent: any", Returns: "boolean", Go: GroupHas, Doc: "Whether `ent` is a member."},
		{Name: "onAdded", Params: "callback: fun(ent: umg.Entity)", Returns: "umg.Handle", Writes: true, Declares: true, Go: observe((*ecs.Group).OnAdded),
			Doc: "Calls back in the flush for each entity that joins. Existing members are not replayed."},
		{Name: "onRemoved", Params: "callback: fun(ent: umg.Entity)", Returns: "umg.Handle", Writes: true, Declares: true, Go: observe((*ecs.Group).OnRemoved),
			Doc: "Calls back in the flush for each entity that leaves. A deleted entity's components can still be read."},
	},
}

// Class implements [bind.Object].
func (*Group) Class() *bind.Class { return GroupClass }

// GroupValue returns a group's Lua value.
func (b *Binding) GroupValue(members *ecs.Group) vm.Value {
	slot := b.World.ScriptOfGroup(members)
	g, seen := (*slot).(*Group)
	if !seen {
		g = &Group{Members: members, b: b}
		g.data.Data = g
		b.singletons = append(b.singletons, g.data.Value())
		*slot = g
	}
	return g.data.Value()
}

// GroupNamed returns the group for a list of component names.
func (b *Binding) GroupNamed(names ...vm.Value) (*ecs.Group, error) {
	components := make([]*ecs.Component, len(names))
	for i, name := range names {
		var err error
		components[i], err = b.componentNamed(name)
		if err != nil {
			return nil, err
		}
	}
	return b.World.Group(components...)
}

// NewGroup is umg.group.
func (b *Binding) NewGroup(c bind.Call) int {
	members, err := b.GroupNamed(c.Args...)
	c.Check(err)
	return c.Return(b.GroupValue(members))
}

// GroupHas is group:has.
func GroupHas(c bind.Call) int {
	ref := c.Arg(2).Entity()
	return c.Return(vm.Bool(ref != nil && bind.Self[*Group](c).Members.Has(ref.Entity())))
}

func observe(register func(*ecs.Group, ecs.Origin, func(ecs.Reader)) *ecs.Observer) func(bind.Call) int {
	return func(c bind.Call) int {
		g := bind.Self[*Group](c)
		b := g.b
		release := c.Take(&b.observers)
		callback := c.NewCallback(c.Function(2))
		observer := register(g.Members, callback.Origin, func(ref ecs.Reader) {
			if b.VM.Fatal() != nil {
				callback.Cancel() // so that the flush ends quickly too
			}
			callback.Run(b.EntityOf(ref.(*ecs.Ref)).Value())
		})
		callback.OnCancel = func() {
			observer.Cancel()
			release()
		}
		return c.Return(c.NewObject(&bind.Handle{Callback: callback}))
	}
}

// Len implements vm.Proxy.
func (g *Group) Len() int { return g.Members.Len() }

// At implements vm.Sequence.
func (g *Group) At(i int) vm.Value { return g.member(i - 1) }

// member returns the entity at a position from 0, or nil.
func (g *Group) member(position int) vm.Value {
	ref := g.b.World.Ref(g.Members.At(position))
	if ref == nil {
		return vm.Nil
	}
	g.b.EntityOf(ref)
	return vm.Entity(ref)
}

// Index is `group[key]`.
func (g *Group) Index(key vm.Value) vm.Value {
	if !key.IsString() {
		return g.Get(key)
	}
	method := g.b.groupMethods.Get(key)
	if method.IsNil() {
		g.b.RefuseSlip(GroupClass, key.Text())
	}
	return method
}

// SetIndex is `group[key] = v`.
func (g *Group) SetIndex(key, v vm.Value) { g.Set(key, v) }

// Call is `group(_, previous)`, as a loop calls its iterator.
func (g *Group) Call(c vm.Call) int {
	next, _ := g.After(c.Arg(3), vm.Nil)
	return c.Return(next)
}

// Get implements vm.Proxy.
func (g *Group) Get(key vm.Value) vm.Value { return g.member(bind.Position(key)) }

// Set implements vm.Proxy.
func (g *Group) Set(_, _ vm.Value) {
	g.b.VM.Raise("a group cannot be written to or sorted; give an entity the components to make it join, or copy the members to a table")
}

// Next implements vm.Proxy.
func (g *Group) Next(key vm.Value) (vm.Value, vm.Value) {
	return nextElement(g, key)
}

// After implements vm.Walker: it is one step of `for ent in group`. The place is an index.
func (g *Group) After(previous, place vm.Value) (next, nextPlace vm.Value) {
	position := g.positionAfter(previous.Entity(), bind.Position(place))
	return g.member(position), vm.Int(position + 1)
}

// positionAfter returns where a loop goes on after an entity that it met at a position.
func (g *Group) positionAfter(previous *ecs.Ref, met int) int {
	if previous == nil {
		return 0
	}
	if met >= 0 && g.Members.At(met) == previous.Entity() {
		return met + 1
	}
	if now := g.b.World.Position(g.Members, previous.Entity()); now >= 0 {
		return now + 1
	}
	// A coroutine has waited through the flush that removed it.
	return met
}

func (g *Group) String() string {
	return fmt.Sprintf("group(%s)", strings.Join(g.Members.Names(), ", "))
}
