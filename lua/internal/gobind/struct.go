package gobind

import (
	"cmp"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/lua/internal/vm"
)

// structCodec carries a struct as a table, or as the arguments of an event.
type structCodec struct {
	goType reflect.Type
	fields []fieldCodec
}

// fieldCodec is a struct's field or a function's parameter.
type fieldCodec struct {
	*codec
	name, doc string
	index     []int
	optional  bool
}

func (b *Binding) structCodec(t reflect.Type) (*structCodec, error) {
	c, err := b.codec(t)
	if err != nil {
		return nil, err
	}
	return c.fields, nil
}

func (b *Binding) fieldCodec(owner reflect.Type, field reflect.StructField) (fieldCodec, error) {
	name, options, _ := strings.Cut(field.Tag.Get("lua"), ",")
	c, err := b.codec(field.Type)
	if err != nil {
		return fieldCodec{}, fmt.Errorf("field %s of %v: %w", field.Name, owner, err)
	}
	return fieldCodec{c, cmp.Or(name, lowerFirst(field.Name)), field.Tag.Get("doc"), field.Index, options == "optional"}, nil
}

func lowerFirst(name string) string { return strings.ToLower(name[:1]) + name[1:] }

func (f *fieldCodec) declaredType() string {
	if f.optional {
		return optionalType(f.luaType)
	}
	return f.luaType
}

func (f *fieldCodec) pullNamed(v vm.Value, into reflect.Value) error {
	if f.optional && v.IsNil() {
		return nil
	}
	if err := f.pull(v, into); err != nil {
		return fmt.Errorf("%s%w", f.name, err)
	}
	return nil
}

func (b *Binding) tableCodec(t reflect.Type) (*codec, error) {
	s := &structCodec{goType: t}
	for _, field := range reflect.VisibleFields(t) {
		if field.IsExported() && !field.Anonymous && field.Tag.Get("lua") != "-" {
			if _, err := reflect.Zero(t).FieldByIndexErr(field.Index); err != nil {
				return nil, fmt.Errorf("field %s of %v is behind an embedded pointer, which may be nil; embed it by value, or give the pointer a name", field.Name, t)
			}
			f, err := b.fieldCodec(t, field)
			if err != nil {
				return nil, err
			}
			s.fields = append(s.fields, f)
		}
	}
	return &codec{luaType: b.describeStruct(s), push: s.pushTable, pull: s.pullTable, fields: s}, nil
}

// describeStruct returns a struct's type for editors, noting a class if it has a name.
func (b *Binding) describeStruct(s *structCodec) string {
	class := &bind.Class{Name: className(s.goType), Noun: "a table", Plain: true}
	var inline []string
	for _, f := range s.fields {
		class.Fields = append(class.Fields, bind.Field{f.name, f.declaredType(), f.doc})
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

func (s *structCodec) pushTable(v reflect.Value) vm.Value {
	table := b.VM.NewTable(0, len(s.fields))
	for _, f := range s.fields {
		table.SetString(f.name, f.push(v.FieldByIndex(f.index)))
	}
	return table
}

// pullTable also reads an entity or a record, so that `from = ent` works for a
// point. Only a plain table is checked for unknown fields.
func (s *structCodec) pullTable(v vm.Value, into reflect.Value) error {
	table, plain := v.(*vm.Table)
	proxy := vm.AsProxy(v)
	if !plain && proxy == nil {
		return mustBe("a table", v)
	}
	if plain {
		for key := range vm.All(table) {
			if !slices.ContainsFunc(s.fields, func(f fieldCodec) bool { return key == vm.String(f.name) }) {
				return bind.UnknownField("", key, s.names())
			}
		}
	}
	for i := range s.fields {
		f := &s.fields[i]
		if plain {
			v = table.GetString(f.name)
		} else {
			v = proxy.Get(nil, vm.String(f.name))
		}
		if err := f.pullNamed(v, into.FieldByIndex(f.index)); err != nil {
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

// params describes an event's arguments. Checking them is left to pullArguments.
func (s *structCodec) params() []bind.Param {
	params := []bind.Param{}
	for _, f := range s.fields {
		params = append(params, bind.Param{Name: f.name, Type: f.declaredType(), Doc: f.doc, kinds: anyKind})
	}
	return params
}

func (s *structCodec) pushArguments(v reflect.Value, values []vm.Value) []vm.Value {
	for i := range s.fields {
		values = append(values, s.fields[i].push(v.FieldByIndex(s.fields[i].index)))
	}
	return values
}

func (s *structCodec) pullArguments(values []vm.Value, into reflect.Value) error {
	for i := range s.fields {
		v := vm.Nil
		if i < len(values) {
			v = values[i]
		}
		if err := s.fields[i].pullNamed(v, into.FieldByIndex(s.fields[i].index)); err != nil {
			return fmt.Errorf("argument %d: %w", i+1, err)
		}
	}
	return nil
}
