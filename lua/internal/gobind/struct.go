package gobind

import (
	"cmp"
	"fmt"
	"path"
	"reflect"
	"strings"
	"unsafe"

	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

// structCodec carries a struct as a table, or as the arguments of an event.
type structCodec struct {
	b        *Binding
	machine  *vm.Machine
	goType   reflect.Type
	fields   []fieldCodec
	template *vm.Template
	named    *bind.Index[*fieldCodec]
	required int           // how many fields may not be nil
	scratch  reflect.Value // a pointer to a struct that Check may fill
}

// fieldCodec is a struct's field or a function's parameter.
type fieldCodec struct {
	codec
	name, doc string
	key       vm.Value // the name
	index     []int
	offset    uintptr
	optional  bool
}

func (b *Binding) structCodec(t reflect.Type) (*structCodec, error) {
	c, err := b.codec(t)
	if err != nil {
		return nil, err
	}
	if c.fields == nil {
		return nil, fmt.Errorf("%v is no list of arguments; make it a field of a struct", t)
	}
	return c.fields, nil
}

func (b *Binding) fieldCodec(owner reflect.Type, field reflect.StructField) (fieldCodec, error) {
	name, options, _ := strings.Cut(field.Tag.Get("lua"), ",")
	c, err := b.codec(field.Type)
	if err != nil {
		return fieldCodec{}, fmt.Errorf("field %s of %v: %w", field.Name, owner, err)
	}
	name = cmp.Or(name, lowerFirst(field.Name))
	return fieldCodec{codec: *c, name: name, key: b.VM.Intern(name), doc: field.Tag.Get("doc"), index: field.Index, optional: options == "optional"}, nil
}

func lowerFirst(name string) string { return strings.ToLower(name[:1]) + name[1:] }

func (f *fieldCodec) declaredType() string {
	if f.optional {
		return optionalType(f.luaType)
	}
	return f.luaType
}

// isRequired says whether nil is refused.
func (f *fieldCodec) isRequired() bool {
	return !f.optional && !f.takesNil
}

func (f *fieldCodec) describe() bind.Field {
	return bind.Field{Name: f.name, Type: f.declaredType(), Doc: f.doc}
}

func (f *fieldCodec) pullNamed(v vm.Value, into unsafe.Pointer) error {
	if f.optional && v.IsNil() {
		return nil
	}
	if err := f.pull(v, into); err != nil {
		return fmt.Errorf("%s%w", f.name, err)
	}
	return nil
}

func (b *Binding) tableCodec(t reflect.Type) (*codec, error) {
	s := &structCodec{b: b, machine: b.VM, goType: t, named: bind.NewIndex[*fieldCodec](b.VM), scratch: reflect.New(t)}
	for _, field := range reflect.VisibleFields(t) {
		if !field.IsExported() || field.Anonymous || field.Tag.Get("lua") == "-" {
			continue
		}
		place, err := s.scratch.Elem().FieldByIndexErr(field.Index)
		if err != nil {
			return nil, fmt.Errorf("field %s of %v is behind an embedded pointer, which may be nil; embed it by value, or give the pointer a name", field.Name, t)
		}
		f, err := b.fieldCodec(t, field)
		if err != nil {
			return nil, err
		}
		f.offset = place.UnsafeAddr() - s.scratch.Pointer()
		s.fields = append(s.fields, f)
		if s.named.Get(f.key) != nil {
			s.required++ // pullGiven would fill only one of the two, so it must never succeed
			continue
		}
		s.named.Add(f.name, &f)
		if f.isRequired() {
			s.required++
		}
	}
	s.template = b.VM.NewTemplate(s.names()...)
	return &codec{luaType: b.describeStruct(s), push: s.pushTable, pull: s.pullTable, fields: s}, nil
}

// describeStruct returns a struct's type for editors, noting a class if it has a name.
func (b *Binding) describeStruct(s *structCodec) string {
	class := &bind.Class{Name: className(s.goType), Noun: "a table", Plain: true}
	var inline []string
	for _, f := range s.fields {
		class.Fields = append(class.Fields, f.describe())
		inline = append(inline, f.name+": "+f.declaredType())
	}
	if s.goType.Name() == "" {
		return "{ " + strings.Join(inline, ", ") + " }"
	}
	b.GoClasses = append(b.GoClasses, class)
	return class.Name
}

func className(t reflect.Type) string {
	name, _, _ := strings.Cut(t.Name()+" ", "[")
	return path.Base(t.PkgPath()) + "." + strings.TrimSpace(strings.ToUpper(name[:1])+name[1:])
}

func (s *structCodec) pushTable(from unsafe.Pointer) vm.Value {
	var buffer [8]vm.Value
	return s.machine.NewRecord(s.template, pushFields(s.fields, from, buffer[:0])).Value()
}

func pushFields(fields []fieldCodec, from unsafe.Pointer, values []vm.Value) []vm.Value {
	for i := range fields {
		values = append(values, fields[i].push(unsafe.Add(from, fields[i].offset)))
	}
	return values
}

// pullTable also reads an entity or a record, so that `from = ent` works for a
// point. Only a plain table is checked for unknown fields.
func (s *structCodec) pullTable(v vm.Value, into unsafe.Pointer) error {
	table := v.Table()
	if table == nil && v.Proxy() == nil {
		return mustBe("a table", v)
	}
	if table == nil {
		return s.pullEach(v.Proxy().Get, into)
	}
	if s.pullGiven(table, into) {
		return nil
	}
	for key := range table.All() {
		if s.named.Get(key) == nil {
			return bind.UnknownField("", key, s.names())
		}
	}
	return s.pullEach(table.Get, into)
}

// pullGiven visits only the keys that a table has, which are few in a table of options.
// It is false if anything is wrong.
func (s *structCodec) pullGiven(table *vm.Table, into unsafe.Pointer) bool {
	missing := s.required
	for key, v := range table.All() {
		f := s.named.Get(key)
		if f == nil || f.pull(v, unsafe.Add(into, f.offset)) != nil {
			return false
		}
		if f.isRequired() {
			missing--
		}
	}
	return missing == 0
}

// pullEach goes by the struct's order, so its error is that of the first wrong field.
func (s *structCodec) pullEach(get func(key vm.Value) vm.Value, into unsafe.Pointer) error {
	for i := range s.fields {
		f := &s.fields[i]
		if err := f.pullNamed(get(f.key), unsafe.Add(into, f.offset)); err != nil {
			return fmt.Errorf(".%w", err)
		}
	}
	return nil
}

func (s *structCodec) names() []string {
	var names []string
	for _, f := range s.fields {
		names = append(names, f.name)
	}
	return names
}

// Params implements bind.GoPayload. Checking them is left to Check.
func (s *structCodec) Params() []bind.Param {
	params := []bind.Param{}
	for _, f := range s.fields {
		params = append(params, bind.UncheckedParam(f.name, f.declaredType(), f.doc))
	}
	return params
}

// Push implements bind.GoPayload.
func (s *structCodec) Push(payload any, values []vm.Value) []vm.Value {
	return pushFields(s.fields, s.address(payload), values)
}

// Pull implements bind.GoPayload.
func (s *structCodec) Pull(values []vm.Value, payload any) error {
	into := s.address(payload)
	for i := range s.fields {
		f, v := &s.fields[i], vm.Nil
		if i < len(values) {
			v = values[i]
		}
		if err := f.pullNamed(v, unsafe.Add(into, f.offset)); err != nil {
			return fmt.Errorf("argument %d: %w", i+1, err)
		}
	}
	return nil
}

// Check implements bind.GoPayload.
func (s *structCodec) Check(values []vm.Value) error { return s.Pull(values, s.scratch.Interface()) }

func (s *structCodec) address(payload any) unsafe.Pointer {
	if reflect.TypeOf(payload) != s.scratch.Type() {
		panic(fmt.Sprintf("the payload is a %T, not a *%v", payload, s.goType))
	}
	return reflect.ValueOf(payload).UnsafePointer()
}
