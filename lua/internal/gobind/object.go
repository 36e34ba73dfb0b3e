package gobind

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"weak"

	lua "github.com/yuin/gopher-lua"
	luar "layeh.com/gopher-luar"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/lua/internal/vm"
)

// objectType is a pointer type whose values Lua holds live, through gopher-luar.
//
// Left alone, gopher-luar reaches every exported member, lets ^ overwrite the
// whole struct, prints private fields in errors, truncates numbers, and makes a
// new userdata for each read. So its metatable is cut down to the listed members,
// values pass through codecs first, and each pointer has one userdata.
type objectType struct {
	b *Binding
	pointer reflect.Type
	class   *bind.Class
	fields  map[string]fieldCodec
	methods map[string]*vm.Function

	values  map[any]weak.Pointer[lua.LUserData]
	sweepAt int
}

// newObjectType makes the type known, so that members can refer to it.
func (b *Binding) newObjectType(sample any) (*objectType, error) {
	t := reflect.TypeOf(sample)
	if t == nil || t.Kind() != reflect.Pointer || t.Elem().Kind() != reflect.Struct || b.codecs[t] != nil {
		return nil, fmt.Errorf("an object must be a pointer to a struct, registered once and before its use, not %T", sample)
	}
	o := &objectType{
		b: b, pointer: t, class: &bind.Class{Name: className(t.Elem()), Noun: "a " + t.Elem().Name()},
		fields: map[string]fieldCodec{}, methods: map[string]*vm.Function{}, values: map[any]weak.Pointer[lua.LUserData]{},
	}
	b.codecs[t] = &codec{luaType: o.class.Name, push: o.push, pull: o.pull}
	b.GoClasses = append(b.GoClasses, o.class)
	return o, nil
}

func (o *objectType) open(object sim.Object) error {
	for _, name := range object.Members {
		if err := o.allow(name); err != nil {
			return err
		}
	}
	L := o.b.VM.State()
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
	o.guard(luar.MT(L, object.Sample).LTable)
	return nil
}

func (o *objectType) allow(name string) error {
	if method, ok := o.pointer.MethodByName(name); ok {
		f, err := o.b.goFunc(native.Func{Name: lowerFirst(name), Go: method.Func.Interface()}, func(c bind.Call, into reflect.Value) {
			if o.pull(c.Arg(1), into) != nil {
				c.Fail("call it with a colon, not a dot")
			}
		})
		if err == nil {
			o.class.Methods, o.methods[f.Name] = append(o.class.Methods, f), o.b.bind(nil, f)
		}
		return err
	}
	field, ok := o.pointer.Elem().FieldByName(name)
	if !ok || !field.IsExported() {
		return fmt.Errorf("%v has no exported field or method %q", o.pointer, name)
	}
	f, err := o.b.fieldCodec(o.pointer, field)
	if err == nil {
		o.class.Fields, o.fields[f.name] = append(o.class.Fields, bind.Field{f.name, f.declaredType(), f.doc}), f
	}
	return err
}

func (o *objectType) guard(metatable *vm.Table) {
	read := metatable.GetString("__index").(*vm.Function).GFunction
	guards := o.b.metatable(map[string]lua.LGFunction{
		"__index": func(L *lua.LState) int {
			if method := o.methods[lua.LVAsString(L.Get(2))]; method != nil {
				return push(L, method)
			}
			f, field := o.field(L)
			if f.codec == &floatCodec || f.codec == &stringCodec || f.codec == &boolCodec || f.luaType == "integer" {
				return read(L)
			}
			return push(L, f.push(field)) // a copy, where gopher-luar would open up the original
		},
		"__newindex": func(L *lua.LState) int {
			o.b.checkWritable(L)
			f, field := o.field(L)
			checked := reflect.New(field.Type()).Elem()
			raise(L, f.pullNamed(L.Get(3), checked))
			field.Set(checked)
			return 0
		},
		"__tostring": func(L *lua.LState) int { return push(L, vm.String(o.class.Name)) },
	})
	for _, event := range []string{"__index", "__newindex", "__tostring", "__metatable", "__pow", "__unm", "__eq"} {
		metatable.SetString(event, guards.GetString(event))
	}
}

// field returns the listed field that a metamethod was asked for.
func (o *objectType) field(L *lua.LState) (fieldCodec, reflect.Value) {
	f, listed := o.fields[lua.LVAsString(L.Get(2))]
	if !listed {
		known := slices.AppendSeq(slices.Collect(maps.Keys(o.fields)), maps.Keys(o.methods))
		slices.Sort(known)
		raise(L, bind.UnknownField(o.class.Name, L.Get(2), known))
	}
	field, err := reflect.ValueOf(L.Get(1).(*lua.LUserData).Value).Elem().FieldByIndexErr(f.index)
	if err != nil {
		vm.Raise(L, "%s.%s is not there in this object", o.class.Name, f.name)
	}
	return f, field
}

func (o *objectType) push(v reflect.Value) vm.Value {
	if v.IsNil() {
		return vm.Nil
	}
	data := o.values[v.Interface()].Value()
	if data == nil {
		if len(o.values) >= o.sweepAt {
			maps.DeleteFunc(o.values, func(_ any, held weak.Pointer[lua.LUserData]) bool { return held.Value() == nil })
			o.sweepAt = 2*len(o.values) + 64
		}
		data = luar.New(o.b.VM.State(), v.Interface()).(*lua.LUserData)
		o.values[v.Interface()] = weak.Make(data)
	}
	return data
}

func (o *objectType) pull(v vm.Value, into reflect.Value) error {
	data, ok := v.(*lua.LUserData)
	if !ok || reflect.TypeOf(data.Value) != o.pointer {
		return mustBe(o.class.Noun, v)
	}
	into.Set(reflect.ValueOf(data.Value))
	return nil
}
