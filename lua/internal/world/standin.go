package world

import (
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/vm"
)

// StandIn gives mods other numbers for some components than the world holds, without changing it.
type StandIn struct {
	Components []*ecs.Component
	Read       func(ecs.Entity, *ecs.Component) float64
}

// SetStandIn returns the one that it replaces. Nil is none.
func (b *Binding) SetStandIn(next *StandIn) (was *StandIn) {
	was, b.standIn = b.standIn, next
	if next != nil {
		b.World.Divert(next.Components)
	} else if was != nil {
		b.World.Divert(nil)
	}
	return was
}

// HasStandIn says whether there is one.
func (b *Binding) HasStandIn() bool { return b.standIn != nil }

// shown returns what a mod reads of a component whose value is v.
func (e *Entity) shown(c *ecs.Component, v vm.Value) vm.Value {
	s := e.b.standIn
	if s == nil || v.Type() != vm.KindNumber || e.Ref.Gone() || !slices.Contains(s.Components, c) {
		return v
	}
	return vm.Number(s.Read(e.Ref.Entity(), c))
}
