package api

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/lua/internal/vm"
)

// Library is one section of what mods can call. The bindings, their argument
// checks, the editor types and the reference all come from it.
type Library struct {
	Title, Doc string
	Funcs      []Func
	Values     []Value
	Classes    []*Class
	Extensions []Extension
}

// Extension adds methods to a class of an earlier library.
type Extension struct {
	Class   *Class
	Methods []Func
}

// Func is a function or a method.
type Func struct {
	// Name is the dotted path from a mod's globals, or a method's bare name.
	Name string
	// Params is in LuaLS form, "name: type, other: type?, ...: any", and is checked
	// before Go runs. A method's receiver is argument 1, and is left out.
	Params  string
	Returns string
	Doc     string
	// Overloads are further parameter lists, for editors and docs only.
	Overloads []string
	// Writes marks a function that is refused during @draw.
	Writes bool
	// Cure follows an error in the arguments, where one mistake is likely.
	Cure string
	// SelfChecked skips the check of Params, which Go then does itself.
	SelfChecked bool
	Go          func(Call) int
}

// Value is something other than a function that each mod gets its own of.
type Value struct {
	Name, Type, Doc string
	Make            func(*Mod) lua.LValue
}

// Class is a named type: userdata with methods or, if Plain, a table of options
// whose fields are checked wherever a parameter has its type.
type Class struct {
	// Name is for editors, as in "umg.Entity"; Noun is for errors, as in "an entity".
	Name, Noun, Doc string
	Plain           bool
	Fields          []Field
	Methods         []Func
	// Multiply names the method that the * operator calls, if any.
	Multiply string
}

// Field is a member of a class.
type Field struct{ Name, Type, Doc string }

// Object is the Go side of userdata that belongs to a class.
type Object interface{ Class() *Class }

// shortestSlip keeps a word such as "hash" from being taken for a misspelt "has".
const shortestSlip = 5

// class is a Class bound to one runtime.
type class struct {
	*Class
	fields    []Param
	methods   map[string]*lua.LFunction
	metatable *lua.LTable
}

// Declare adds a library. Mods that are loaded from then on get its names.
func (rt *Runtime) Declare(lib Library) {
	rt.Libraries = append(rt.Libraries, lib)
	for _, c := range lib.Classes {
		rt.classes[c.Name] = &class{Class: c, methods: map[string]*lua.LFunction{}}
	}
	for _, c := range lib.Classes {
		for _, field := range c.Fields {
			rt.classes[c.Name].fields = append(rt.classes[c.Name].fields, rt.mustParse(field.Name+": "+field.Type)...)
		}
		rt.addMethods(c, c.Methods)
	}
	for _, extension := range lib.Extensions {
		rt.addMethods(extension.Class, extension.Methods)
	}
}

func (rt *Runtime) addMethods(c *Class, methods []Func) {
	for _, method := range methods {
		method.Params = strings.TrimSuffix("self: "+c.Name+", "+method.Params, ", ")
		rt.classes[c.Name].methods[method.Name] = rt.bind(nil, method)
	}
}

// NewObject returns userdata on which Lua can call the class's methods.
func (rt *Runtime) NewObject(value Object) *lua.LUserData {
	c := rt.classes[value.Class().Name]
	if c.metatable == nil {
		c.metatable = rt.metatable(map[string]lua.LGFunction{
			"__index":    func(L *lua.LState) int { return push(L, c.method(L, L.Get(2))) },
			"__newindex": readOnly(c.Noun),
			"__tostring": func(L *lua.LState) int { return push(L, lua.LString(c.Name)) },
		})
		if c.Multiply != "" {
			c.metatable.RawSetString("__mul", c.methods[c.Multiply])
		}
	}
	return &lua.LUserData{Value: value, Metatable: c.metatable}
}

// method returns a method, or nil: libraries probe values for fields. Only what
// looks like a slip is an error.
func (c *class) method(L *lua.LState, key lua.LValue) lua.LValue {
	name, ok := key.(lua.LString)
	if !ok {
		return lua.LNil
	}
	if method := c.methods[string(name)]; method != nil {
		return method
	}
	if len(name) < shortestSlip {
		return lua.LNil
	}
	vm.ChargeTo(L, len(c.methods)*hintCost)
	if try := tryKey(string(name), c.methods); try != "" {
		raisef(L, "%s has no method %q%s", c.Noun, string(name), try)
	}
	return lua.LNil
}

// metatable returns one that mods can neither read nor replace.
func (rt *Runtime) metatable(events map[string]lua.LGFunction) *lua.LTable {
	table := vm.NewTable(0, len(events)+1)
	for name, fn := range events {
		table.RawSetString(name, &lua.LFunction{IsG: true, GFunction: fn})
	}
	table.RawSetString("__metatable", lua.LFalse)
	return table
}

func readOnly(noun string) lua.LGFunction {
	return func(L *lua.LState) int {
		vm.Raise(L, "%s cannot be written to; keep your data in a table of your own", noun)
		return 0
	}
}

// bindingCost is the instructions billed for any call of a [Func].
const bindingCost = 20

// bind makes the Lua function for f. The mod is nil for methods.
func (rt *Runtime) bind(m *Mod, f Func) *lua.LFunction {
	var params []Param
	if !f.SelfChecked {
		params = rt.mustParse(f.Params)
	}
	return &lua.LFunction{IsG: true, GFunction: func(L *lua.LState) int {
		c := Call{rt, L, m, &f}
		rt.VM.Charge(bindingCost)
		rt.Bill(CallCost)
		c.checkArguments(params)
		if f.Writes {
			rt.checkWritable(L)
		}
		return f.Go(c)
	}}
}

// Install gives a mod its own copy of a library.
func (m *Mod) Install(lib Library) {
	for _, value := range lib.Values {
		setPath(m.Sandbox.Globals, value.Name, value.Make(m))
	}
	for _, f := range lib.Funcs {
		setPath(m.Sandbox.Globals, f.Name, m.rt.bind(m, f))
	}
}

// setPath stores value at a dotted path, making tables on the way.
func setPath(table *lua.LTable, path string, value lua.LValue) {
	first, rest, nested := strings.Cut(path, ".")
	if !nested {
		table.RawSetString(path, value)
		return
	}
	inner, ok := table.RawGetString(first).(*lua.LTable)
	if !ok {
		inner = vm.NewTable(0, 0)
		table.RawSetString(first, inner)
	}
	setPath(inner, rest, value)
}
