package world

import (
	"fmt"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

// Record is the live view of one entity's record component.
type Record struct {
	Entity    *Entity
	Component *ecs.Component
}

// RecordMethod is a native method on a record component.
type RecordMethod struct {
	bind.Func
	Value vm.Value
}

// Record implements vm.EntityScript. It returns the same *Record each time.
func (e *Entity) Record(c *ecs.Component) vm.Object {
	for _, r := range e.records {
		if r.Component == c {
			return r
		}
	}
	r := &Record{Entity: e, Component: c}
	e.records = append(e.records, r)
	return r
}

// Value implements vm.Object.
func (r *Record) Value() vm.Value { return vm.Record(r.Entity.Ref, r.Component) }

// field returns a field that mods can see, or nil.
func (r *Record) field(key vm.Value) *ecs.Field {
	if name, ok := key.AsString(); ok {
		if f := r.Component.Field(name); f != nil && !f.Spec().Hidden {
			return f
		}
	}
	return nil
}

func (r *Record) read(f *ecs.Field) vm.Value {
	return r.Entity.b.liveValue(f.Spec(), f.Spec().Name, r.Entity.Ref.Field(f))
}

// Index is `record[key]`. Unlike rawget, it refuses a misspelt key.
func (r *Record) Index(key vm.Value) vm.Value {
	if f := r.field(key); f != nil {
		return r.read(f)
	}
	if !key.IsString() {
		return vm.Nil
	}
	methods := r.Entity.b.RecordMethods[r.Component]
	for i := range methods {
		if methods[i].Name == key.Text() {
			return methods[i].Value
		}
	}
	known := r.Component.Spec().VisibleNames()
	for _, method := range methods {
		known = append(known, method.Name)
	}
	r.Entity.b.RaiseIf(bind.UnknownField(r.Component.Name(), key, known))
	return vm.Nil
}

// SetIndex is `record[key] = v`.
func (r *Record) SetIndex(key, v vm.Value) {
	b := r.Entity.b
	b.CheckWritable()
	f := r.field(key)
	if f == nil {
		b.RaiseIf(bind.UnknownField(r.Component.Name(), key, r.Component.Spec().VisibleNames()))
	}
	value, err := ToValue(f.Spec(), f.Spec().Name, v)
	if err != nil {
		b.VM.Raise("%s.%v", r.Component.Name(), err)
	}
	b.RaiseIf(r.Entity.Ref.SetField(f, value))
}

// Get implements vm.Proxy.
func (r *Record) Get(key vm.Value) vm.Value {
	if f := r.field(key); f != nil {
		return r.read(f)
	}
	return vm.Nil
}

// Set implements vm.Proxy.
func (r *Record) Set(key, v vm.Value) { r.SetIndex(key, v) }

// Len implements vm.Proxy.
func (*Record) Len() int { return 0 }

// Next implements vm.Proxy.
func (r *Record) Next(key vm.Value) (vm.Value, vm.Value) {
	return nextField(r, r.Component.Spec(), key)
}

func (r *Record) String() string { return fmt.Sprintf("%s of %v", r.Component.Name(), r.Entity) }

// nextField steps through the fields of a record that are not nil.
func nextField(record vm.Proxy, spec *ecs.Spec, key vm.Value) (vm.Value, vm.Value) {
	for i := fieldIndex(spec, key) + 1; i < len(spec.Fields); i++ {
		name := vm.String(spec.Fields[i].Name)
		if v := record.Get(name); !v.IsNil() {
			return name, v
		}
	}
	return vm.Nil, vm.Nil
}
