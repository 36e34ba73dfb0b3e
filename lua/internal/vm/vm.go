// Package vm is the Lua that mods get: Lua 5.1 as LuaJIT runs it, on gopher-lua,
// with limits. It joins the correction packages beside it into one interface
// for the bindings.
//
//   - To run a mod: New, VM.NewSandbox, Sandbox.Compile, VM.Load, VM.Call.
//   - To fail in a binding: Raise, Rethrow. To bill its work: VM.Charge.
//   - To read or write a table whose keys may be numbers: Len, Get, Set, All.
//     LTable's own RawGet, RawSet, Len, Next and ForEach give wrong answers.
//   - To pose as a table: Proxy, and for speed Record, Sequence and Walker.
//
// Lua code runs only on the current thread, which is the state a binding was
// called with. A binding may use L.Call on it, but never PCall, NewThread or Resume.
package vm

import (
	"cmp"
	"time"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/machine"
)

// Limits are the bounds that a player may raise. A zero field takes its default.
type Limits = machine.Limits

// DefaultLimits leave honest mods plenty of room.
var DefaultLimits = Limits{
	Instructions:     100_000_000,
	LoadInstructions: 200_000_000,
	Timeout:          6 * time.Second,
	Memory:           512 << 20,
}

// Options configure a VM. Every field is optional.
type Options struct {
	Limits Limits
	// Print gets each line that a mod prints, raw and without its newline.
	Print func(mod, text string)
	// Now is the simulated clock, in seconds.
	Now func() float64
	// Drawing reports whether the running code is for a frame and not a tick.
	Drawing func() bool
	// Transform sees each chunk before it is compiled, and returns the statements
	// to compile. "local function f" arrives as "local f; f = function". It may
	// use Constant, and give its own locals names that Lua cannot spell.
	Transform func(s *Sandbox, chunkName string, chunk []ast.Stmt) []ast.Stmt
	// Substitute may give the end of the error for a field or a global that an
	// object lacks, in place of the nearest spelling.
	Substitute func(globals *lua.LTable, object lua.LValue, name string) string
	// Roots reports every Lua value that the host holds, with the mod to blame
	// for its memory. A suspended coroutine that no root leads to may be ended.
	Roots func(visit func(mod string, value lua.LValue))
}

// A VM is one Lua world. It is not safe for concurrent use.
type VM struct {
	machine   *machine.Machine
	options   Options
	sandboxes []*Sandbox
	exposed   []exposed
}

// New returns a world with no mods.
func New(options Options) *VM {
	limits := &options.Limits
	limits.Instructions = cmp.Or(limits.Instructions, DefaultLimits.Instructions)
	limits.LoadInstructions = cmp.Or(limits.LoadInstructions, max(limits.Instructions, DefaultLimits.LoadInstructions))
	limits.Timeout = cmp.Or(limits.Timeout, DefaultLimits.Timeout)
	limits.Memory = cmp.Or(limits.Memory, DefaultLimits.Memory)
	if options.Print == nil {
		options.Print = func(string, string) {}
	}
	if options.Now == nil {
		options.Now = func() float64 { return 0 }
	}
	v := &VM{machine: machine.New(*limits), options: options}
	v.machine.Roots, v.machine.Drawing, v.machine.Substitute = v.roots, options.Drawing, options.Substitute
	return v
}

func (v *VM) roots(visit func(mod string, value lua.LValue)) {
	for _, e := range v.exposed {
		visit(e.mod, e.value)
	}
	for _, s := range v.sandboxes {
		visit(s.Name, s.modules)
	}
	if v.options.Roots != nil {
		v.options.Roots(visit)
	}
}

// Close ends the coroutines that are still suspended.
func (v *VM) Close() { v.machine.Close() }

// State returns the current thread. Do not keep it: it changes with each call.
func (v *VM) State() *lua.LState { return v.machine.L }

// Call runs fn for a mod, protected and with a fresh budget, and appends its
// results to results. The error, if any, is an *Error. Calls may nest: what the
// inner one uses is also billed to the outer, unless it exhausted its budget.
func (v *VM) Call(s *Sandbox, fn lua.LValue, args, results []lua.LValue) ([]lua.LValue, error) {
	return v.call(s, v.options.Limits.Instructions, fn, args, results)
}

// Load is Call with the larger budget for loading.
func (v *VM) Load(s *Sandbox, fn lua.LValue, args, results []lua.LValue) ([]lua.LValue, error) {
	return v.call(s, v.options.Limits.LoadInstructions, fn, args, results)
}

func (v *VM) call(s *Sandbox, budget int64, fn lua.LValue, args, results []lua.LValue) ([]lua.LValue, error) {
	results, err := v.machine.Call(s.mod, budget, fn, args, results)
	if err != nil {
		return results, err
	}
	return results, nil
}

// Watch puts all calls until the matching Unwatch under one timeout.
func (v *VM) Watch() { v.machine.Watch() }

// Unwatch ends a Watch.
func (v *VM) Unwatch() { v.machine.Unwatch() }

// TimeNative counts a native module's work toward the timeout. If that ends the
// run, and there is no call into Lua to report it, it returns the error.
func (v *VM) TimeNative() error {
	if err := v.machine.TimeNative(); err != nil {
		return err
	}
	return nil
}

// Charge bills Go work to the running call, at about 10 ns an instruction. Like
// Raise it does not return if a limit is broken, so call it before changing
// anything. Outside a call it always returns.
func (v *VM) Charge(instructions int) { v.machine.Charge(instructions) }

// Fatal returns the *Error that ended this world, or nil. Every later Call
// returns it too.
func (v *VM) Fatal() error {
	if err := v.machine.Fatal(); err != nil {
		return err
	}
	return nil
}
