package gobind

import (
	"errors"
	"maps"
	"strings"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/internal/basics/crash"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

const loadCost, foreignCallCost = 50_000, 100

// A foreignModule is an ordinary gopher-lua module, as one mod has loaded it. It runs in
// a gopher-lua state of its own, and crossing.go converts what passes to and from it.
type foreignModule struct {
	mod   *bind.Mod
	m     *vm.Machine
	state *lua.LState
	// locator is callLocating, as a function of that state.
	locator *lua.LFunction

	// Userdata and metatables keep their identity, for as long as the other side has them.
	userdata        twins[lua.LUserData, vm.Userdata]
	ourMetatables   twins[lua.LTable, vm.Table]
	theirMetatables twins[vm.Table, lua.LTable]
}

// preload returns what loads a gopher-lua module for a mod that requires it.
func (b *Binding) preload(name string, loader lua.LGFunction) func(*bind.Mod) vm.Value {
	return func(mod *bind.Mod) vm.Value {
		b.VM.Charge(loadCost)
		f := &foreignModule{mod: mod, m: b.VM, state: lua.NewState(lua.Options{SkipOpenLibs: true})}
		f.locator = f.state.NewFunction(callLocating)
		// A module may be partly written in Lua. It gets no library that reaches outside.
		for _, open := range []lua.LGFunction{lua.OpenPackage, lua.OpenBase, lua.OpenTable, lua.OpenString, lua.OpenMath} {
			f.state.Push(f.state.NewFunction(open))
			f.state.Call(0, 0)
		}
		return b.VM.Apply(f.ourFunction(f.state.NewFunction(loader)), vm.String(name))
	}
}

// ourFunction lets a mod call a function of the module's.
func (f *foreignModule) ourFunction(fn *lua.LFunction) vm.Value {
	return vm.NewNative("?", func(c vm.Call) int {
		c.Charge(foreignCallCost)
		L, x := f.state, f.cross()
		args := x.allTheirs(c.Args)
		base := L.GetTop()
		defer L.SetTop(base)
		if err := L.CallByParam(lua.P{Fn: f.locator, NRet: lua.MultRet, Protect: true}, append([]lua.LValue{fn}, args...)...); err != nil {
			c.Raise("%s", messageOf(err))
		}
		x.writeBack()
		for i := base + 1; i <= L.GetTop(); i++ {
			c.Push(x.ours(L.Get(i)))
		}
		return L.GetTop() - base
	}).Value()
}

// callLocating calls its first argument with the rest. It gives a Go panic its place,
// of which gopher-lua would keep nothing.
func callLocating(L *lua.LState) int {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *lua.ApiError:
			panic(cause)
		default:
			panic(crash.Recovered(cause))
		}
	}()
	L.Call(L.GetTop()-1, lua.MultRet)
	return L.GetTop()
}

// messageOf leaves out gopher-lua's traceback, and the blank that it puts for a place.
func messageOf(err error) string {
	if raised, ok := errors.AsType[*lua.ApiError](err); ok {
		return strings.TrimSpace(raised.Object.String())
	}
	return err.Error()
}

// theirFunction lets the module call a function of the mod's, within the mod's budget.
func (f *foreignModule) theirFunction(fn vm.Value) *lua.LFunction {
	return f.state.NewFunction(func(L *lua.LState) int {
		x := f.cross()
		args := make([]vm.Value, L.GetTop())
		for i := range args {
			args[i] = x.ours(L.Get(i + 1))
		}
		results, err := f.m.Call(f.mod.Sandbox.Mod, fn, args, nil)
		if err != nil {
			L.Error(lua.LString(err.Error()), 0)
		}
		for _, result := range f.cross().allTheirs(results) {
			L.Push(result)
		}
		return len(results)
	})
}

// twins pairs objects of one side with those of the other, and keeps neither alive.
type twins[From, To any] struct {
	pairs   map[weak.Pointer[From]]weak.Pointer[To]
	sweepAt int
}

func (t *twins[From, To]) get(from *From) *To { return t.pairs[weak.Make(from)].Value() }

func (t *twins[From, To]) set(from *From, to *To) {
	if t.pairs == nil {
		t.pairs = map[weak.Pointer[From]]weak.Pointer[To]{}
	}
	if len(t.pairs) >= t.sweepAt {
		maps.DeleteFunc(t.pairs, func(from weak.Pointer[From], to weak.Pointer[To]) bool {
			return from.Value() == nil || to.Value() == nil
		})
		t.sweepAt = 2*len(t.pairs) + 64
	}
	t.pairs[weak.Make(from)] = weak.Make(to)
}
