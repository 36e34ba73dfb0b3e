package gobind

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"unsafe"
	"weak"

	lua "github.com/yuin/gopher-lua"
	luar "layeh.com/gopher-luar"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

// objectType is a pointer type whose values Lua holds live, through gopher-luar.
//
// Left alone, gopher-luar reaches every exported member, lets ^ overwrite the
// whole struct, prints private fields in errors, truncates numbers, and makes a
// new userdata for each read. So mods get an [object] in front of its userdata, which
// admits only the listed members, passes values through codecs, and is one for each pointer.
type objectType struct {
	b       *Binding
	pointer reflect.Type
	class   *bind.Class
	fields  map[string]fieldCodec
	methods *vm.Table
	module  string
	saved   bool // see saved.go

	values  map[unsafe.Pointer]weak.Pointer[object]
	sweepAt int
}

// newObjectType makes the type known, so that members can refer to it.
func (b *Binding) newObjectType(module string, sample any) (*objectType, error) {
	t := reflect.TypeOf(sample)
	if t == nil || t.Kind() != reflect.Pointer || t.Elem().Kind() != reflect.Struct || b.codecs[t] != nil {
		return nil, fmt.Errorf("an object must be a pointer to a struct, registered once and before its use, not %T", sample)
	}
	o := &objectType{
		b: b, module: module, pointer: t, class: &bind.Class{Name: className(t.Elem()), Noun: "a " + t.Elem().Name()},
		fields: map[string]fieldCodec{}, methods: b.VM.NewTable(0, 0), values: map[unsafe.Pointer]weak.Pointer[object]{},
	}
	b.codecs[t] = &codec{luaType: o.class.Name, push: o.push, pull: o.pull}
	b.objects[t] = o
	b.GoClasses = append(b.GoClasses, o.class)
	return o, o.allowSaving()
}

func (o *objectType) open(exported sim.Object) error {
	for _, name := range exported.Members {
		if err := o.allow(name); err != nil {
			return err
		}
	}
	L := o.b.gopherState()
	config := luar.GetConfig(L)
	config.MethodNames = func(reflect.Type, reflect.Method) []string { return nil }
	config.FieldNames = func(_ reflect.Type, field reflect.StructField) []string {
		for name, f := range o.fields {
			if slices.Equal(f.index, field.Index) {
				return []string{name}
			}
		}
		return nil
	}
	luar.MT(L, reflect.Zero(o.pointer.Elem()).Interface()) // fixes the struct's fields while this allow-list holds
	luar.MT(L, exported.Sample)
	return nil
}

func (o *objectType) allow(name string) error {
	if method, ok := o.pointer.MethodByName(name); ok {
		f, err := o.b.goFunc(native.Func{Name: lowerFirst(name), Go: method.Func.Interface()}, func(c bind.Call, into unsafe.Pointer) {
			if o.pull(c.Arg(1), into) != nil {
				c.Fail("call it with a colon, not a dot")
			}
		})
		if err == nil {
			o.class.Methods = append(o.class.Methods, f)
			o.methods.SetString(f.Name, o.b.NewFunction(nil, f))
		}
		return err
	}
	field, ok := o.pointer.Elem().FieldByName(name)
	if !ok || !field.IsExported() {
		return fmt.Errorf("%v has no exported field or method %q", o.pointer, name)
	}
	f, err := o.b.fieldCodec(o.pointer, field)
	if err == nil {
		o.class.Fields = append(o.class.Fields, f.describe())
		o.fields[f.name] = f
	}
	return err
}

func (o *objectType) push(from unsafe.Pointer) vm.Value {
	target := *(*unsafe.Pointer)(from)
	if target == nil {
		return vm.Nil
	}
	live := o.values[target].Value()
	if live == nil {
		if len(o.values) >= o.sweepAt {
			maps.DeleteFunc(o.values, func(_ unsafe.Pointer, held weak.Pointer[object]) bool { return held.Value() == nil })
			o.sweepAt = 2*len(o.values) + 64
		}
		live = &object{objectType: o, target: reflect.NewAt(o.pointer.Elem(), target)}
		live.luar = luar.New(o.b.gopherState(), live.target.Interface())
		live.data.Data = live
		if o.saved {
			live.data.Data = savedObject{live}
		}
		o.values[target] = weak.Make(live)
	}
	return live.data.Value()
}

func (o *objectType) pull(v vm.Value, into unsafe.Pointer) error {
	live := asObject(v)
	if live == nil || live.objectType != o {
		return mustBe(o.class.Noun, v)
	}
	*(*unsafe.Pointer)(into) = live.target.UnsafePointer()
	return nil
}

// object is the Go side of a live object's Lua value.
type object struct {
	*objectType
	target reflect.Value // the pointer
	luar   lua.LValue
	data   vm.Userdata
}

// asObject returns the Go side of v, or nil if v is no live object.
func asObject(v vm.Value) *object {
	if saved, ok := vm.As[savedObject](v); ok {
		return saved.object
	}
	live, _ := vm.As[*object](v)
	return live
}

// Index implements vm.Indexer.
func (o *object) Index(key vm.Value) vm.Value {
	if method := o.methods.Get(key); !method.IsNil() {
		return method
	}
	f, field := o.field(key)
	switch f.luaType {
	case "number", "integer", "string", "boolean":
		return fromGopher(o.b.gopherState().GetField(o.luar, f.name))
	}
	return f.push(field.Addr().UnsafePointer()) // a copy, where gopher-luar would open up the original
}

// SetIndex implements vm.Indexer.
func (o *object) SetIndex(key, v vm.Value) {
	o.b.CheckWritable()
	f, field := o.field(key)
	checked := reflect.New(field.Type())
	o.b.RaiseIf(f.pullNamed(v, checked.UnsafePointer()))
	o.b.overwrite(field, checked.Elem())
}

func (o *object) String() string { return o.class.Name }

// field returns the listed field that a key names.
func (o *object) field(key vm.Value) (fieldCodec, reflect.Value) {
	f, listed := o.fields[key.Text()]
	if !listed {
		known := slices.AppendSeq(bind.Names(o.methods), maps.Keys(o.fields))
		slices.Sort(known)
		o.b.RaiseIf(bind.UnknownField(o.class.Name, key, known))
	}
	field, err := o.target.Elem().FieldByIndexErr(f.index)
	if err != nil {
		o.b.VM.Raise("%s.%s is not there in this object", o.class.Name, f.name)
	}
	return f, field
}
