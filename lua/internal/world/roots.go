package world

import (
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/lua/internal/vm"
)

// roots reports the Lua values that the world holds, with the mod to blame for each.
func (b *Binding) roots(visit func(mod string, value vm.Value)) {
	for _, t := range b.Types {
		visit(t.Type.Origin().Mod, t.definition.Value())
		visit(t.Type.Origin().Mod, t.kept.Value())
	}
	for _, v := range b.singletons {
		visit(sim.Engine, v)
	}
	blame := func(mod string, v ecs.Value) {
		eachLuaValue(v, func(held vm.Value) { visit(mod, held) })
	}
	b.World.EachBoxed(func(c *ecs.Component, v ecs.Value) { blame(b.UserOf(c), v) })
	for _, rule := range b.World.Rules() {
		blame(rule.Origin.Mod, rule.Value)
	}
	for _, c := range b.World.Components() {
		eachDefault(c.Spec(), func(v ecs.Value) { blame(c.Origin().Mod, v) })
	}
}

func eachDefault(spec *ecs.Spec, visit func(ecs.Value)) {
	if spec == nil {
		return
	}
	visit(spec.Default)
	eachDefault(spec.Elem, visit)
	for i := range spec.Fields {
		eachDefault(&spec.Fields[i], visit)
	}
}

// itemWeight stands in for an element of a list, which takes as much memory.
var itemWeight = vm.String("sixteen bytes...")

func eachLuaValue(v ecs.Value, visit func(vm.Value)) {
	if object, ok := v.Object().(vm.Object); ok {
		visit(object.Value())
	} else if v.Kind() == ecs.KindString {
		visit(vm.String(v.Text()))
	}
	for _, item := range v.Items() {
		visit(itemWeight)
		eachLuaValue(item, visit)
	}
}
