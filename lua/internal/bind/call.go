package bind

import (
	"fmt"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/vm"
)

// Call is one call of a [Func]. Its arguments, counted from 1, have already been
// checked, so the getters only unwrap them; nil gives the zero value.
type Call struct {
	vm.Call
	*Runtime
	// Mod is the mod whose copy of the function this is, or nil in a method.
	Mod *Mod
	fn  *Func
}

// bindingCost is the instructions billed for any call of a [Func], beside CallCost.
const bindingCost = 20

// NewFunction makes the Lua function for f. The mod is nil unless it is one mod's copy.
func (rt *Runtime) NewFunction(m *Mod, f Func) vm.Value {
	var params []Param
	if !f.SelfChecked {
		params = rt.mustParse(f.Params)
	}
	if f.Declares {
		f.Go = rt.watched(f.Go)
	}
	fn := vm.NewNative(f.Name, func(call vm.Call) int {
		rt.Bill(bindingCost + CallCost)
		if !plainlyFit(params, call.Args) {
			Call{call, rt, m, &f}.checkArguments(params)
		}
		if f.Writes && rt.Drawing {
			rt.refuseWrite()
		}
		return f.Go(Call{call, rt, m, &f})
	}).Value()
	if f.Declares {
		rt.declarers[declarer{m, f.Name}] = fn
	}
	return fn
}

func (c Call) checkArguments(params []Param) {
	for i := range params {
		last := i + 1
		if params[i].variadic {
			last = len(c.Args)
		}
		for at := i + 1; at <= last; at++ {
			err := params[i].check(c.Arg(at))
			if err != nil && c.fn.Cure != "" {
				c.Fail("%v; %s", err, c.fn.Cure)
			}
			c.Check(err)
		}
	}
}

// Fail raises an error at the mod's line, naming the function.
func (c Call) Fail(format string, args ...any) {
	if c.hasStrayColon() {
		c.Raise("%s: call it with a dot, not a colon", c.fn.Name)
	}
	c.Raise("%s: %s", c.fn.Name, fmt.Sprintf(format, args...))
}

// Check fails if err is not nil.
func (c Call) Check(err error) {
	if err != nil {
		c.Fail("%v", err)
	}
}

// String returns a string argument.
func (c Call) String(i int) string { return c.Arg(i).Text() }

// Number returns a number argument.
func (c Call) Number(i int) float64 { return NumberOr(c.Arg(i), 0) }

// Function returns a function argument.
func (c Call) Function(i int) *vm.Function { return c.Arg(i).Function() }

// Option returns a field of an argument that is a table of options, or nil.
func (c Call) Option(i int, name string) vm.Value {
	if table := c.Arg(i).Table(); table != nil {
		return table.GetString(name)
	}
	return vm.Nil
}

// Origin returns the line that made the call.
func (c Call) Origin() ecs.Origin {
	if c.redeclaring != nil {
		return *c.redeclaring
	}
	file, line := c.VM.Where()
	return ecs.Origin{Mod: c.owner(file).Name, File: file, Line: line}
}

// Asker is Origin, unless a library is acting for the mod that is loading: then
// it is that mod's line.
func (c Call) Asker() ecs.Origin {
	if c.Loading == nil {
		return c.Origin()
	}
	file, line := c.VM.WhereIn(func(file string) bool { return c.ModOfFile(file) == c.Loading })
	if file == "" {
		return c.Origin()
	}
	return ecs.Origin{Mod: c.Loading.Name, File: file, Line: line}
}

// owner returns the mod that a call from file is on behalf of.
func (c Call) owner(file string) *Mod {
	if c.Mod != nil {
		return c.Mod
	}
	return c.ModOfFile(file)
}

// ReturnNumbers is Return for numbers.
func (c Call) ReturnNumbers(numbers ...float64) int {
	for _, x := range numbers {
		c.Push(vm.Number(x))
	}
	return len(numbers)
}

// Self returns the Go side of a method's receiver.
func Self[T any](c Call) T { return c.Args[0].Data().(T) }

// NumberOr returns v if it is a number, and otherwise fallback.
func NumberOr(v vm.Value, fallback float64) float64 {
	if v.IsNumber() {
		return v.Float()
	}
	return fallback
}

// Raise raises an error at the mod's line, and bills it. It is for use outside a [Func].
func (rt *Runtime) Raise(format string, args ...any) {
	rt.VM.Charge(failureCost)
	rt.VM.Raise(format, args...)
}

// RaiseIf raises err, unless it is nil.
func (rt *Runtime) RaiseIf(err error) {
	if err != nil {
		rt.Raise("%v", err)
	}
}

// CheckWritable goes before each change to the world.
func (rt *Runtime) CheckWritable() {
	rt.Bill(0)
	if rt.Drawing {
		rt.refuseWrite()
	}
}

func (rt *Runtime) refuseWrite() {
	rt.Raise("the world is read-only while drawing; make this change in @tick or @update")
}
