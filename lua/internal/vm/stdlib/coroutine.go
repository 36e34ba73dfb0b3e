package stdlib

import (
	"github.com/umg/umg/lua/internal/vm"
)

func coroutineFunctions() functions {
	return functions{
		"create":      func(c vm.Call) int { return c.ReturnOne(create(c)) },
		"resume":      func(c vm.Call) int { return c.Resume(threadArg(c), 2, false) },
		"yield":       func(c vm.Call) int { return c.Yield(c.Args) },
		"wrap":        func(c vm.Call) int { return c.ReturnOne(Wrapped.Holding(create(c)).Value()) },
		"status":      func(c vm.Call) int { return c.ReturnOne(c.Intern(threadArg(c).Status().String())) },
		"isyieldable": func(c vm.Call) int { return c.ReturnOne(vm.Bool(c.Running() != nil)) },
		"running":     running,
	}
}

// Wrapped is the code of the functions from coroutine.wrap. Each holds its coroutine.
var Wrapped = &vm.Proto{Name: "wrapped", Go: func(c vm.Call) int {
	return c.Resume(c.Callee().Upvalues[0].Value.Thread(), 1, true)
}}

func create(c vm.Call) vm.Value { return c.NewCoroutine(functionArg(c, 1)).Value() }

func threadArg(c vm.Call) *vm.Thread {
	co := c.Arg(1).Thread()
	if co == nil {
		c.BadArgument(1, "coroutine expected")
	}
	return co
}

func running(c vm.Call) int {
	if co := c.Running(); co != nil {
		return c.ReturnOne(co.Value())
	}
	return c.ReturnOne(vm.Nil)
}
