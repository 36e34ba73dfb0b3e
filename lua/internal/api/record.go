package api

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/vm"
)

// Record is the live view of one entity's record component.
type Record struct {
	Entity    *Entity
	Component *ecs.Component

	data lua.LUserData
}

// Record returns the view of a record component, which is the same each time.
func (e *Entity) Record(c *ecs.Component) *lua.LUserData {
	for _, r := range e.records {
		if r.Component == c {
			return &r.data
		}
	}
	r := &Record{Entity: e, Component: c}
	r.data = lua.LUserData{Value: r, Metatable: e.rt.viewMetatable}
	e.records = append(e.records, r)
	return &r.data
}

// field returns a field that mods can see, or nil.
func (r *Record) field(key lua.LValue) *ecs.Field {
	if name, ok := key.(lua.LString); ok {
		if f := r.Component.Field(string(name)); f != nil && !f.Spec().Hidden {
			return f
		}
	}
	return nil
}

func (r *Record) read(f *ecs.Field) lua.LValue {
	return r.Entity.rt.liveValue(f.Spec(), f.Spec().Name, r.Entity.Ref.Field(f))
}

// Get implements vm.Proxy.
func (r *Record) Get(_ *lua.LState, key lua.LValue) lua.LValue {
	if f := r.field(key); f != nil {
		return r.read(f)
	}
	return lua.LNil
}

func (r *Record) index(L *lua.LState, key lua.LValue) lua.LValue {
	if f := r.field(key); f != nil {
		return r.read(f)
	}
	name, ok := key.(lua.LString)
	if !ok {
		return lua.LNil
	}
	known := r.Component.Spec().VisibleNames()
	for _, method := range r.Entity.rt.RecordMethods[r.Component] {
		if method.Name == string(name) {
			return method.fn
		}
		known = append(known, method.Name)
	}
	raise(L, unknownField(r.Component.Name(), key, known))
	return nil
}

// Set implements vm.Proxy.
func (r *Record) Set(L *lua.LState, key, v lua.LValue) {
	r.Entity.rt.checkWritable(L)
	f := r.field(key)
	if f == nil {
		raise(L, unknownField(r.Component.Name(), key, r.Component.Spec().VisibleNames()))
	}
	value, err := ToValue(f.Spec(), f.Spec().Name, v)
	if err != nil {
		vm.Raise(L, "%s.%v", r.Component.Name(), err)
	}
	raise(L, r.Entity.Ref.SetField(f, value))
}

// Len implements vm.Proxy.
func (*Record) Len(*lua.LState) int { return 0 }

// Next implements vm.Proxy.
func (r *Record) Next(L *lua.LState, key lua.LValue) (lua.LValue, lua.LValue) {
	return nextField(L, r, r.Component.Spec(), key)
}

func (r *Record) String() string { return fmt.Sprintf("%s of %v", r.Component.Name(), r.Entity) }

// nextField steps through the fields of a record that are not nil.
func nextField(L *lua.LState, record vm.Proxy, spec *ecs.Spec, key lua.LValue) (lua.LValue, lua.LValue) {
	for _, field := range spec.Fields[fieldIndex(spec, key)+1:] {
		if v := record.Get(L, lua.LString(field.Name)); v != lua.LNil {
			return lua.LString(field.Name), v
		}
	}
	return lua.LNil, lua.LNil
}

// view is a proxy that, unlike rawget, refuses a misspelt key.
type view interface {
	index(L *lua.LState, key lua.LValue) lua.LValue
}

func (rt *Runtime) newViewMetatable() *lua.LTable {
	return rt.metatable(map[string]lua.LGFunction{
		"__index": func(L *lua.LState) int {
			return push(L, L.Get(1).(*lua.LUserData).Value.(view).index(L, L.Get(2)))
		},
		"__newindex": proxySet,
		"__len":      proxyLen,
		"__tostring": stringer,
	})
}
