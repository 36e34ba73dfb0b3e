package stdlib

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/lua/internal/machine"
)

const createCost = 10

func (lib *library) coroutine() functions {
	return functions{
		"create":      func(L *lua.LState) int { return push(L, lib.create(L)) },
		"status":      func(L *lua.LState) int { return pushString(L, lib.thread(L).Status) },
		"isyieldable": func(L *lua.LState) int { return push(L, lua.LBool(lib.m.Running() != nil)) },
		"resume":      lib.resume, "running": lib.running, "wrap": lib.wrap, "yield": lib.m.Yield,
	}
}

func (lib *library) create(L *lua.LState) *machine.Coroutine {
	lib.m.Charge(createCost)
	return machine.NewCoroutine(lib.mod, lib.function(L, 1))
}

func (lib *library) thread(L *lua.LState) *machine.Coroutine {
	co, ok := L.Get(1).(*machine.Coroutine)
	if !ok {
		lib.bad(1, "coroutine expected")
	}
	return co
}

func (lib *library) resume(L *lua.LState) int {
	co := lib.thread(L)
	results, failure := lib.m.Resume(L, co, 2)
	if failure != nil {
		return push(L, lua.LFalse, failure)
	}
	L.Replace(-results-1, lua.LTrue)
	return results + 1
}

func (lib *library) running(L *lua.LState) int {
	if co := lib.m.Running(); co != nil {
		return push(L, co)
	}
	return push(L, lua.LNil)
}

func (lib *library) wrap(L *lua.LState) int {
	co := lib.create(L)
	// The upvalue shows a census that the function holds the coroutine.
	return push(L, L.NewClosure(func(L *lua.LState) int {
		results, failure := lib.m.Resume(L, co, 1)
		if _, ok := failure.(lua.LString); ok {
			lib.throw(failure, 1)
		} else if failure != nil {
			machine.Throw(failure)
		}
		return results
	}, co))
}
