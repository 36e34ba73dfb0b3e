package world

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

// Bounds on a declaration, which a table that contains itself would otherwise escape.
const (
	maxSpecDepth = 8
	maxSpecParts = 2000
)

// stockSpecTypes are the type names that declarations start with.
var stockSpecTypes = map[string]ecs.Spec{
	"number":   {Kind: ecs.KindNumber},
	"integer":  {Kind: ecs.KindNumber, Range: &ecs.Range{Min: -math.MaxFloat64, Max: math.MaxFloat64, Whole: true}},
	"boolean":  {Kind: ecs.KindBool},
	"string":   {Kind: ecs.KindString},
	"entity":   {Kind: ecs.KindEntity},
	"table":    {Kind: ecs.KindAny, Only: "table"},
	"function": {Kind: ecs.KindAny, Only: "function"},
	"any":      {Kind: ecs.KindAny, Optional: true},
}

var specOptions = []string{"default", "min", "max", "optional", "description"}

// specReader turns what components.define was given into a spec.
type specReader struct {
	types map[string]ecs.Spec
	parts int
}

// read takes a type's name, a table of { type, options... }, or a table of fields.
func (r *specReader) read(path string, v vm.Value, depth int) (ecs.Spec, error) {
	r.parts++
	if depth > maxSpecDepth || r.parts > maxSpecParts {
		return ecs.Spec{}, fmt.Errorf("%s nests more than %d deep, or is too large; declare that part as \"table\"", path, maxSpecDepth)
	}
	switch table := v.Table(); {
	case v.IsString():
		return r.named(path, v.Text(), depth)
	case table != nil && !table.GetInt(1).IsNil():
		return r.withOptions(path, table.GetInt(1), table, depth)
	case table != nil:
		return r.record(path, table, depth)
	}
	return ecs.Spec{}, fmt.Errorf(`%s needs a type, not %s; write "number", or { "number", default = 1 }`, path, bind.Describe(v))
}

func (r *specReader) named(path, name string, depth int) (ecs.Spec, error) {
	name, optional := strings.CutSuffix(strings.TrimSpace(name), "?")
	spec, known := r.types[name]
	if element, isList := strings.CutSuffix(name, "[]"); isList {
		elem, err := r.read(path, vm.String(element), depth+1)
		return listOf(elem, optional), err
	} else if !known {
		return spec, fmt.Errorf("%s has the unknown type %q%s", path, name, hint.TryOrList(name, slices.Sorted(maps.Keys(r.types))))
	}
	spec.Optional = spec.Optional || optional
	return spec, nil
}

// listOf starts a list empty, unless it may be nil.
func listOf(elem ecs.Spec, optional bool) ecs.Spec {
	spec := ecs.Spec{Kind: ecs.KindList, Elem: &elem, Optional: optional}
	if !optional {
		spec.Default = ecs.List()
	}
	return spec
}

func (r *specReader) record(path string, fields *vm.Table, depth int) (ecs.Spec, error) {
	spec := ecs.Spec{Kind: ecs.KindRecord}
	for key, v := range fields.All() {
		name, ok := key.AsString()
		if !ok {
			return spec, fmt.Errorf("%s has %s as a field's name; use strings", path, bind.Describe(key))
		}
		field, err := r.read(path+"."+name, v, depth+1)
		if err != nil {
			return spec, err
		}
		field.Name = name
		spec.Fields = append(spec.Fields, field)
	}
	return spec, nil
}

func (r *specReader) withOptions(path string, kind vm.Value, options *vm.Table, depth int) (spec ecs.Spec, err error) {
	known := specOptions
	if kind.Text() == "list" {
		known = append(slices.Clone(known), "of")
		spec, err = r.read(path+".of", options.GetString("of"), depth+1)
		spec = listOf(spec, options.GetString("optional").Equals(vm.True))
	} else {
		spec, err = r.read(path, kind, depth+1)
	}
	if err != nil {
		return spec, err
	}
	for key, v := range options.All() {
		name := key.Text()
		if !key.Equals(vm.Int(1)) && !slices.Contains(known, name) {
			return spec, bind.UnknownField("the declaration of "+path, key, known)
		}
		if err := applyOption(&spec, name, v); err != nil {
			return spec, fmt.Errorf("%s: %w", path, err)
		}
	}
	return spec, nil
}

func applyOption(spec *ecs.Spec, name string, v vm.Value) (err error) {
	switch name {
	case "default":
		spec.Default, err = ToValue(spec, name, v)
	case "optional":
		spec.Optional = v.Truthy()
	case "description":
		if v.IsText() {
			spec.Doc = v.String()
		}
	case "min", "max":
		bound, ok := v.AsNumber()
		if !ok || spec.Kind != ecs.KindNumber {
			return errors.New("min and max must be numbers, and are only for numbers")
		}
		allowed := ecs.Range{Min: math.Inf(-1), Max: math.Inf(1)}
		if spec.Range != nil {
			allowed = *spec.Range
		}
		spec.Range = &allowed
		if name == "min" {
			allowed.Min = bound
		} else {
			allowed.Max = bound
		}
	}
	return err
}

// SpecTypeName returns the name, such as "image", of the type with a check of its
// own that a spec was declared as, or "".
func (b *Binding) SpecTypeName(spec *ecs.Spec) string {
	for name, known := range b.SpecTypes {
		if known.Check != nil && reflect.ValueOf(known.Check).Pointer() == reflect.ValueOf(spec.Check).Pointer() {
			return name
		}
	}
	return ""
}
