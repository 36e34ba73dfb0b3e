package lua_test

import (
	gopher "github.com/yuin/gopher-lua"

	"github.com/umg/umg/engine/native"
)

func preloadRoll(host native.Host) {
	host.Preload("roll", rollLoader)
}

type die struct{ sides int }

// rollLoader is a module as gopher-lua's own documentation would have it written.
func rollLoader(L *gopher.LState) int {
	meta := L.NewTypeMetatable("die")
	newDie := func(sides int) int {
		data := L.NewUserData()
		data.Value = &die{sides}
		L.SetMetatable(data, meta)
		L.Push(data)
		return 1
	}
	sides := func(at int) int { return L.CheckUserData(at).Value.(*die).sides }
	L.SetField(meta, "__add", L.NewFunction(func(*gopher.LState) int { return newDie(sides(1) + sides(2)) }))
	L.SetField(meta, "__index", L.SetFuncs(L.NewTable(), map[string]gopher.LGFunction{
		"sides": func(*gopher.LState) int { L.Push(gopher.LNumber(sides(1))); return 1 },
	}))
	module := L.SetFuncs(L.NewTable(), map[string]gopher.LGFunction{
		"die":   func(*gopher.LState) int { return newDie(L.CheckInt(1)) },
		"echo":  func(*gopher.LState) int { return L.GetTop() },
		"crash": func(*gopher.LState) int { panic("boom") },
	})
	L.SetGlobal("roll", module)
	if err := L.DoString(`
		function roll.map(list, change)
			for i, v in ipairs(list) do list[i] = change(v) end
			list.stale = nil
		end`); err != nil {
		L.RaiseError("%v", err)
	}
	L.SetField(module, "name", L.Get(1))
	L.Push(module)
	return 1
}
