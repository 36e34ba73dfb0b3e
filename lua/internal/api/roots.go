package api

import (
	"cmp"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/engine/ecs"
)

// roots reports the Lua values that Go holds, with the mod to blame for each.
func (rt *Runtime) roots(visit func(mod string, value lua.LValue)) {
	for _, m := range rt.Mods {
		visit(m.Name, m.Storage)
		for _, file := range m.files {
			visit(m.Name, file.result)
		}
	}
	for callback := range rt.callbacks {
		visit(callback.Origin.Mod, callback.Fn)
	}
	for _, t := range rt.Types {
		visit(t.Type.Origin().Mod, t.definition)
	}
	rt.busRoots(visit)
	rt.World.EachBoxed(func(c *ecs.Component, v ecs.Value) {
		owner := cmp.Or(rt.firstUser[c], c.Origin().Mod)
		eachLuaValue(v, func(held lua.LValue) { visit(owner, held) })
	})
	for _, more := range rt.Roots {
		more(visit)
	}
}

func (rt *Runtime) busRoots(visit func(mod string, value lua.LValue)) {
	for _, t := range rt.Bus.Topics() {
		if info, ok := t.Script.(*TopicInfo); ok {
			visit(t.Mod(), info.Reducer)
		}
		for _, h := range t.Handlers() {
			if callback, ok := h.Script.(*Callback); ok {
				visit(h.Mod(), callback.Fn)
			}
		}
	}
	timers, _ := rt.Bus.Timers()
	for _, timer := range timers {
		if args, ok := timer.Payload.(*Arguments); ok {
			for _, v := range args.Values {
				visit(timer.Mod, v)
			}
		}
	}
}

// itemWeight stands in for an element of a list, which takes as much memory.
var itemWeight lua.LValue = lua.LString("sixteen bytes...")

func eachLuaValue(v ecs.Value, visit func(lua.LValue)) {
	if object, ok := v.Object().(lua.LValue); ok {
		visit(object)
	} else if v.Kind() == ecs.KindString {
		visit(lua.LString(v.Text()))
	}
	for _, item := range v.Items() {
		visit(itemWeight)
		eachLuaValue(item, visit)
	}
}
