package bind

import (
	"strings"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/lua/internal/vm"
)

// Object is the Go side of userdata that belongs to a class.
type Object interface{ Class() *Class }

// shortestSlip keeps a word such as "hash" from being taken for a misspelt "has".
const shortestSlip = 5

// class is a Class bound to one runtime.
type class struct {
	*Class
	fields    []Param
	methods   *vm.Table
	metatable *vm.Table // of its objects, once there is one
}

func (rt *Runtime) addMethods(c *Class, methods []Func) {
	for _, method := range methods {
		method.Params = strings.TrimSuffix("self: "+c.Name+", "+method.Params, ", ")
		rt.Methods(c).Set(rt.VM.Intern(method.Name), rt.NewFunction(nil, method))
	}
}

// Methods returns a declared class's own table of methods, which no mod may be given.
func (rt *Runtime) Methods(c *Class) *vm.Table { return rt.classes[c.Name].methods }

// Method returns a method of a declared class, or nil.
func (rt *Runtime) Method(c *Class, name string) vm.Value { return rt.Methods(c).GetString(name) }

// RefuseSlip raises an error if a name that is no method of the class looks like a
// misspelling of one. Any other name is fair: libraries probe values for fields.
func (rt *Runtime) RefuseSlip(c *Class, name string) {
	if len(name) < shortestSlip {
		return
	}
	known := Names(rt.Methods(c))
	rt.VM.Charge(len(known) * hintCost)
	if try := hint.Try(name, known); try != "" {
		rt.Raise("%s has no method %q%s", c.Noun, name, try)
	}
}

// NewObject returns userdata on which Lua can call the class's methods.
func (rt *Runtime) NewObject(value Object) vm.Value {
	c := rt.classes[value.Class().Name]
	if c.metatable == nil {
		c.metatable = rt.newMetatable(c)
	}
	return (&vm.Userdata{Data: value, Meta: c.metatable}).Value()
}

func (rt *Runtime) newMetatable(c *class) *vm.Table {
	rt.VM.SetMetatable(c.methods, rt.onMiss(func(name string) { rt.RefuseSlip(c.Class, name) }))
	meta := rt.VM.NewTable(0, 5)
	meta.SetString("__metatable", vm.False)
	meta.SetString("__index", c.methods.Value())
	setNative(meta, "__tostring", func(call vm.Call) int { return call.Return(vm.String(c.Name)) })
	setNative(meta, "__newindex", func(call vm.Call) int {
		call.Raise("%s cannot be written to; keep your data in a table of your own", c.Noun)
		return 0
	})
	if c.Multiply != "" {
		meta.SetString("__mul", c.methods.GetString(c.Multiply))
	}
	return meta
}

// onMiss returns a metatable, which mods can neither read nor replace, that tells of
// each name that its table is asked for and lacks.
func (rt *Runtime) onMiss(missed func(name string)) *vm.Table {
	meta := rt.VM.NewTable(0, 2)
	meta.SetString("__metatable", vm.False)
	setNative(meta, "__index", func(call vm.Call) int {
		if name, ok := call.Arg(2).AsString(); ok {
			missed(name)
		}
		return 0
	})
	return meta
}

func setNative(table *vm.Table, name string, body vm.Native) {
	table.SetString(name, vm.NewNative(name, body).Value())
}
