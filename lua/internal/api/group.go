package api

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/vm"
)

// maxObservers bounds the calls that one entity can cause in a flush.
const maxObservers = 2000

// Group is the Go side of a group's one Lua value.
type Group struct {
	Members *ecs.Group

	rt   *Runtime
	data lua.LUserData
}

// GroupClass is the class of groups.
var GroupClass = &Class{
	Name: "umg.Group", Noun: "a group",
	Doc: "The entities that have all of some components. Walk it with `ipairs(group)` or `for ent in group`; `#group` and `group[i]` work too. " +
		"Its members change only in a flush, so a loop may spawn and delete freely.",
	Methods: []Func{
		{Name: "has", Params: "ent: any", Returns: "boolean", Go: GroupHas, Doc: "Whether `ent` is a member."},
		{Name: "onAdded", Params: "callback: fun(ent: umg.Entity)", Returns: "umg.Handle", Writes: true, Go: observe((*ecs.Group).OnAdded),
			Doc: "Calls back in the flush for each entity that joins. Existing members are not replayed."},
		{Name: "onRemoved", Params: "callback: fun(ent: umg.Entity)", Returns: "umg.Handle", Writes: true, Go: observe((*ecs.Group).OnRemoved),
			Doc: "Calls back in the flush for each entity that leaves. A deleted entity's components can still be read."},
	},
}

// Class implements [Object].
func (*Group) Class() *Class { return GroupClass }

// GroupValue returns a group's Lua value.
func (rt *Runtime) GroupValue(members *ecs.Group) *lua.LUserData {
	slot := rt.World.ScriptOfGroup(members)
	g, seen := (*slot).(*Group)
	if !seen {
		g = &Group{Members: members, rt: rt}
		g.data = lua.LUserData{Value: g, Metatable: rt.groupMetatable}
		*slot = g
	}
	return &g.data
}

// GroupNamed returns the group for a list of component names.
func (rt *Runtime) GroupNamed(names ...lua.LValue) (*ecs.Group, error) {
	components := make([]*ecs.Component, len(names))
	for i, name := range names {
		var err error
		if components[i], err = rt.componentNamed(name); err != nil {
			return nil, err
		}
	}
	return rt.World.Group(components...)
}

// NewGroup is umg.group.
func NewGroup(c Call) int {
	members, err := c.GroupNamed(c.Rest(1, nil)...)
	c.Check(err)
	return c.Return(c.GroupValue(members))
}

// GroupHas is group:has.
func GroupHas(c Call) int {
	e, ok := As[*Entity](c.Arg(2))
	return c.Return(lua.LBool(ok && Self[*Group](c).Members.Has(e.Ref.Entity())))
}

func observe(register func(*ecs.Group, ecs.Origin, func(ecs.Reader)) *ecs.Observer) func(Call) int {
	return func(c Call) int {
		if c.observers >= maxObservers {
			c.Fail("more than %d group callbacks; register each once, as the mod loads, or cancel those you are done with", maxObservers)
		}
		rt, callback := c.Runtime, c.NewCallback(c.Function(2))
		observer := register(Self[*Group](c).Members, callback.Origin, func(ref ecs.Reader) {
			if rt.VM.Fatal() != nil {
				callback.Cancel() // so that the flush ends quickly too
			}
			callback.Run(rt.EntityOf(ref.(*ecs.Ref)).Value())
		})
		rt.observers++
		callback.cancelled = func() {
			observer.Cancel()
			rt.observers--
		}
		return c.Return(c.NewObject(&Handle{callback.Cancel}))
	}
}

// Len implements vm.Proxy.
func (g *Group) Len(*lua.LState) int { return g.Members.Len() }

// At implements vm.Sequence.
func (g *Group) At(_ *lua.LState, i int) lua.LValue { return g.member(i - 1) }

// member returns the entity at a position from 0, or nil.
func (g *Group) member(position int) lua.LValue {
	ref := g.rt.World.Ref(g.Members.At(position))
	if ref == nil {
		return lua.LNil
	}
	e := g.rt.EntityOf(ref)
	*e.lastMet() = int32(position)
	return e.Value()
}

// Get implements vm.Proxy.
func (g *Group) Get(_ *lua.LState, key lua.LValue) lua.LValue { return g.member(Position(key)) }

// Set implements vm.Proxy.
func (*Group) Set(L *lua.LState, _, _ lua.LValue) {
	vm.Raise(L, "a group cannot be written to or sorted; give an entity the components to make it join, or copy the members to a table")
}

// Next implements vm.Proxy.
func (g *Group) Next(L *lua.LState, key lua.LValue) (lua.LValue, lua.LValue) {
	return nextElement(L, g, key)
}

// After implements vm.Walker: it is one step of `for ent in group`.
func (g *Group) After(_ *lua.LState, previous lua.LValue) lua.LValue {
	e, ok := As[*Entity](previous)
	if !ok {
		return g.member(0)
	}
	last := int(*e.lastMet())
	if g.Members.At(last) == e.Ref.Entity() {
		return g.member(last + 1)
	}
	if at := g.rt.World.Position(g.Members, e.Ref.Entity()); at >= 0 {
		return g.member(at + 1)
	}
	// A coroutine has waited through the flush that removed it.
	return g.member(last)
}

func (e *Entity) lastMet() *int32 {
	if e.rt.Drawing {
		return &e.drawnAt
	}
	return &e.position
}

func (g *Group) String() string {
	return fmt.Sprintf("group(%s)", strings.Join(g.Members.Names(), ", "))
}

func (rt *Runtime) newGroupMetatable() *lua.LTable {
	class := rt.classes[GroupClass.Name]
	self := func(L *lua.LState) *Group { return L.Get(1).(*lua.LUserData).Value.(*Group) }
	return rt.metatable(map[string]lua.LGFunction{
		"__index": func(L *lua.LState) int {
			key := L.Get(2)
			if key.Type() == lua.LTString {
				return push(L, class.method(L, key))
			}
			return push(L, self(L).Get(L, key))
		},
		"__call":     func(L *lua.LState) int { return push(L, self(L).After(L, L.Get(3))) },
		"__newindex": proxySet,
		"__len":      proxyLen,
		"__tostring": stringer,
	})
}
