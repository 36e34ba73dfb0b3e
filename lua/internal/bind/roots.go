package bind

import "github.com/umg/umg/lua/internal/vm"

// roots reports the Lua values that Go holds, with the mod to blame for each.
func (rt *Runtime) roots(visit func(mod string, value vm.Value)) {
	for _, m := range rt.Mods {
		visit(m.Name, m.Storage.Value())
		visit(m.Name, m.Entities.Value())
		visit(m.Name, m.Players.Value())
		visit(m.Name, m.ownComponents)
		visit(m.Name, m.packages.table.Value())
		for _, file := range m.files {
			visit(m.Name, file.result)
		}
	}
	for callback := range rt.callbacks {
		visit(callback.Origin.Mod, callback.Fn.Value())
	}
	for _, e := range rt.exports {
		e.roots(visit)
	}
	rt.sandboxes.Roots(visit)
	rt.busRoots(visit)
	for _, more := range rt.Roots {
		more(visit)
	}
}

func (rt *Runtime) busRoots(visit func(mod string, value vm.Value)) {
	for _, t := range rt.Bus.Topics() {
		if info, ok := t.Script.(*TopicInfo); ok {
			visit(t.Mod(), info.Reducer)
		}
		for _, h := range t.Handlers() {
			if callback, ok := h.Script.(*Callback); ok {
				visit(h.Mod(), callback.Fn.Value())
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
