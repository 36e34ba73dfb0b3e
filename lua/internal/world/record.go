package world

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
	r.data = lua.LUserData{Value: r, Metatable: e.b.viewMetatable}
	e.records = append(e.records, r)
	return &r.data
}

// field returns a field that mods can see, or nil.
func (r *Record) field(key vm.Value) *ecs.Field {
	if name, ok := key.(lua.LString); ok {
		if f := r.Component.Field(string(name)); f != nil && !f.Spec().Hidden {
			return f
		}
	}
	return nil
}

func (r *Record) read(f *ecs.Field) vm.Value {
	return r.Entity.b.liveValue(f.Spec(), f.Spec().Name, r.Entity.Ref.Field(f))
}

// Get implements vm.Proxy.
func (r *Record) Get(key vm.Value) vm.Value {
	if f := r.field(key); f != nil {
		return r.read(f)
	}
	return vm.Nil
}

func (r *Record) index(key vm.Value) vm.Value {
	if f := r.field(key); f != nil {
		return r.read(f)
	}
	name, ok := key.(lua.LString)
	if !ok {
		return vm.Nil
	}
	known := r.Component.Spec().VisibleNames()
	for _, method := range r.Entity.b.RecordMethods[r.Component] {
		if method.Name == string(name) {
			return method.fn
		}
		known = append(known, method.Name)
	}
	raise(L, bind.UnknownField(r.Component.Name(), key, known))
	return nil
}

// Set implements vm.Proxy.
func (r *Record) Set(key, v vm.Value) {
	r.Entity.b.checkWritable(L)
	f := r.field(key)
	if f == nil {
		raise(L, bind.UnknownField(r.Component.Name(), key, r.Component.Spec().VisibleNames()))
	}
	value, err := ToValue(f.Spec(), f.Spec().Name, v)
	if err != nil {
		vm.Raise(L, "%s.%v", r.Component.Name(), err)
	}
	raise(L, r.Entity.Ref.SetField(f, value))
}

// Len implements vm.Proxy.
func (*Record) Len() int { return 0 }

// Next implements vm.Proxy.
func (r *Record) Next(key vm.Value) (vm.Value, vm.Value) {
	return nextField(L, r, r.Component.Spec(), key)
}

func (r *Record) String() string { return fmt.Sprintf("%s of %v", r.Component.Name(), r.Entity) }

// nextField steps through the fields of a record that are not nil.
func nextField(record vm.Proxy, spec *ecs.Spec, key vm.Value) (vm.Value, vm.Value) {
	for _, field := range spec.Fields[fieldIndex(spec, key)+1:] {
		if v := record.Get(L, vm.String(field.Name)); !v.IsNil() {
			return vm.String(field.Name), v
		}
	}
	return vm.Nil, vm.Nil
}

// view is a proxy that, unlike rawget, refuses a misspelt key.
type view interface {
	index(key vm.Value) vm.Value
}

func (b *Binding) newViewMetatable() *vm.Table {
	return b.metatable(map[string]lua.LGFunction{
		"__index": func(L *lua.LState) int {
			return push(L, L.Get(1).(*lua.LUserData).Value.(view).index(L, L.Get(2)))
		},
		"__newindex": proxySet,
		"__len":      proxyLen,
		"__tostring": stringer,
	})
}
