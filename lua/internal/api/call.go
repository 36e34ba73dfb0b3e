package api

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/vm"
)

// Call is one call of a [Func]. Its arguments, counted from 1, have already been
// checked, so the getters only unwrap them; nil gives the zero value.
type Call struct {
	*Runtime
	L *lua.LState
	// Mod is the mod whose copy of the function this is, or nil in a method.
	Mod *Mod
	fn  *Func
}

func (c Call) checkArguments(params []Param) {
	for i := range params {
		last := i + 1
		if params[i].Name == "..." {
			last = c.L.GetTop()
		}
		for at := i + 1; at <= last; at++ {
			if err := params[i].check(c.L.Get(at)); err != nil && c.fn.Cure != "" {
				c.Fail("%v; %s", err, c.fn.Cure)
			} else if err != nil {
				c.Fail("%v", err)
			}
		}
	}
}

// Fail raises an error at the mod's line, naming the function.
func (c Call) Fail(format string, args ...any) {
	if c.hasStrayColon() {
		raisef(c.L, "%s: call it with a dot, not a colon", c.fn.Name)
	}
	raisef(c.L, "%s: %s", c.fn.Name, fmt.Sprintf(format, args...))
}

// Check fails if err is not nil.
func (c Call) Check(err error) {
	if err != nil {
		c.Fail("%v", err)
	}
}

// Arg returns an argument as it is.
func (c Call) Arg(i int) lua.LValue { return c.L.Get(i) }

// Rest appends the arguments from first on to values.
func (c Call) Rest(first int, values []lua.LValue) []lua.LValue {
	for i, top := first, c.L.GetTop(); i <= top; i++ {
		values = append(values, c.L.Get(i))
	}
	return values
}

// String returns a string argument.
func (c Call) String(i int) string {
	text, _ := c.L.Get(i).(lua.LString)
	return string(text)
}

// Number returns a number argument.
func (c Call) Number(i int) float64 { return NumberOr(c.L.Get(i), 0) }

// Function returns a function argument.
func (c Call) Function(i int) *lua.LFunction {
	fn, _ := c.L.Get(i).(*lua.LFunction)
	return fn
}

// Option returns a field of an argument that is a table of options, or nil.
func (c Call) Option(i int, name string) lua.LValue {
	if table, ok := c.L.Get(i).(*lua.LTable); ok {
		return table.RawGetString(name)
	}
	return lua.LNil
}

// Origin returns the line that made the call.
func (c Call) Origin() ecs.Origin {
	origin := ecs.Origin{}
	origin.File, origin.Line = vm.Where(c.L)
	origin.Mod = c.owner(origin.File).Name
	return origin
}

// asker is Origin, unless a library is acting for the mod that is loading: then
// it is that mod's line.
func (c Call) asker() ecs.Origin {
	if c.Loading != nil {
		if file, line := vm.WhereIn(c.L, func(file string) bool { return c.ModOfFile(file) == c.Loading }); file != "" {
			return ecs.Origin{Mod: c.Loading.Name, File: file, Line: line}
		}
	}
	return c.Origin()
}

// owner returns the mod that a call from file is on behalf of.
func (c Call) owner(file string) *Mod {
	if c.Mod != nil {
		return c.Mod
	}
	return c.ModOfFile(file)
}

// Return pushes results and counts them.
func (c Call) Return(values ...lua.LValue) int {
	for _, v := range values {
		c.L.Push(v)
	}
	return len(values)
}

// ReturnNumbers is [Call.Return] for numbers.
func (c Call) ReturnNumbers(numbers ...float64) int {
	for _, x := range numbers {
		c.L.Push(vm.Number(x))
	}
	return len(numbers)
}

// As returns the Go side of userdata, if it is a T.
func As[T any](v lua.LValue) (value T, ok bool) {
	if data, isUserData := v.(*lua.LUserData); isUserData {
		value, ok = data.Value.(T)
	}
	return value, ok
}

// Self returns the Go side of a method's receiver.
func Self[T any](c Call) T { return c.L.Get(1).(*lua.LUserData).Value.(T) }

// NumberOr returns v if it is a number, and otherwise fallback.
func NumberOr(v lua.LValue, fallback float64) float64 {
	if n, ok := v.(lua.LNumber); ok {
		return float64(n)
	}
	return fallback
}

func push(L *lua.LState, v lua.LValue) int {
	L.Push(v)
	return 1
}

// raise fails outside a Func, in a metamethod say, if err is not nil.
func raise(L *lua.LState, err error) {
	if err != nil {
		raisef(L, "%v", err)
	}
}

// checkWritable goes before each change to the world.
func (rt *Runtime) checkWritable(L *lua.LState) {
	rt.Bill(0)
	if rt.Drawing {
		raisef(L, "the world is read-only while drawing; make this change in @tick or @update")
	}
}
