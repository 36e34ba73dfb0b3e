// Package gopher is the reference back end: it runs mods on gopher-lua's interpreter,
// through its public API. It shares no instruction with the machine's own loop, so a
// game that gives one hash on both is a test of both.
//
// Each function is lowered by itself to a few kinds of statement that gopher-lua gets
// right. gopher-lua keeps the locals, takes the branches and loops, and does + - * and /.
// All else is an operation: a call of Go, which uses the machine's tables, library and
// limits. That steps round these faults of gopher-lua:
//
//   - A multiple assignment or an and/or chain overwrites a local that is still to be
//     read. So each statement here assigns one value.
//   - goto, break and a caught error detach locals from closures. So it makes no
//     closures, and a captured local is a [vm.Cell].
//   - A jump back to a jump goes astray. So every loop and label starts with an operation.
//   - It has 200 registers. So later locals go in a table, and lists of values stay in Go.
//   - Constants take quadratic time, and -0 becomes 0. So a constant is an operation.
//   - A yield cannot cross a call of Go. So each running function has a state of its own,
//     and a coroutine is a goroutine.
//
// Read function.go for the lowering, and activation.go for how the result runs.
package gopher

import (
	"errors"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"

	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/resolve"
	"github.com/umg/umg/lua/internal/vm/source"
)

// A Backend runs the functions of one machine.
type Backend struct {
	machine *vm.Machine
	root    *lua.LState
	// inert makes gopher-lua's arithmetic give 0 for what is no number; see function.compute.
	inert *lua.LTable
	idle  []*activation
}

// New returns a back end for a machine.
func New(machine *vm.Machine) *Backend {
	// A state holds one lowered function, and the operation that it is calling.
	root := lua.NewState(lua.Options{SkipOpenLibs: true, CallStackSize: 4, RegistrySize: 128})
	b := &Backend{machine: machine, root: root, inert: root.NewTable()}
	zero := root.NewFunction(func(state *lua.LState) int {
		state.Push(lua.LNumber(0))
		return 1
	})
	for _, event := range []string{"__add", "__sub", "__mul", "__div"} {
		b.inert.RawSetString(event, zero)
	}
	root.SetMetatable(lua.LNil, b.inert)
	root.SetMetatable(lua.LFalse, b.inert)
	return b
}

// Adopt takes over a chunk that package codegen has compiled, and so checked. Its
// functions lose their bytecode, and keep all that a save or an error knows them by.
func (b *Backend) Adopt(chunk *vm.Proto) (err *source.Error) {
	defer source.Catch(&err)
	b.adopt(chunk, resolve.Resolve(chunk.Syntax))
	return nil
}

func (b *Backend) adopt(p *vm.Proto, names *resolve.Names) {
	f := lower(b.machine, p, names)
	chunk, parseErr := parse.Parse(strings.NewReader(f.source()), p.File)
	compiled, compileErr := lua.Compile(chunk, p.File)
	if errors.Join(parseErr, compileErr) != nil {
		source.Fail(max(p.Line, 1), "function too long for gopher-lua; split it, or run without --lua gopher")
	}
	p.Code[0].K = vm.NewUserdata(&program{b.root.NewFunctionFromProto(compiled), f.operations})
	p.Go = func(c vm.Call) int { return c.Host(b.run) }
	for _, inner := range p.Protos {
		b.adopt(inner, names)
	}
}

// A program is a lowered function. Its Proto holds it in the first instruction.
type program struct {
	compiled *lua.LFunction
	// operations are by the index of the instruction that describes each.
	operations []operation
}

func (b *Backend) toGopher(v vm.Value) lua.LValue {
	switch v.Kind() {
	case vm.KindNil:
		return lua.LNil
	case vm.KindBool:
		return lua.LBool(v.Truthy())
	case vm.KindNumber:
		return lua.LNumber(v.Float())
	}
	return &lua.LUserData{Value: v, Metatable: b.inert}
}

func fromGopher(v lua.LValue) vm.Value {
	switch v := v.(type) {
	case lua.LBool:
		return vm.Bool(bool(v))
	case lua.LNumber:
		return vm.Number(float64(v))
	case *lua.LUserData:
		return v.Value.(vm.Value)
	}
	return vm.Nil
}
