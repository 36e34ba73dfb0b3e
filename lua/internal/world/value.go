package world

import (
	"fmt"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

// ToValue converts v for a place that spec declares, or for an undeclared one if
// spec is nil. It only finds unknown fields: the world makes the other checks.
// An error starts with name.
func ToValue(spec *ecs.Spec, name string, v vm.Value) (ecs.Value, error) {
	room := maxListLength
	return toValue(spec, name, v, &room)
}

// toValue counts room down, as lists that share their inner lists multiply.
func toValue(spec *ecs.Spec, name string, v vm.Value, room *int) (ecs.Value, error) {
	switch v.Kind() {
	case vm.KindNumber:
		return ecs.Number(v.Float()), nil
	case vm.KindBool:
		return ecs.Bool(v.Truthy()), nil
	case vm.KindString:
		return ecs.String(v.Text()), nil
	case vm.KindNil:
		return ecs.Value{}, nil
	}
	switch {
	case spec == nil || spec.Kind == ecs.KindAny:
	case v.Entity() != nil:
		return v.Entity().Entity().Value(), nil
	case bind.IsTable(v) && spec.Kind == ecs.KindRecord:
		return toRecord(spec, name, v, room)
	case bind.IsTable(v) && spec.Kind == ecs.KindList:
		return toList(spec, name, v, room)
	}
	return ecs.Any(v.Object()), nil
}

func toRecord(spec *ecs.Spec, name string, table vm.Value, room *int) (ecs.Value, error) {
	fields := make([]ecs.Value, len(spec.Fields))
	for key, v := range bind.Pairs(table) {
		at := fieldIndex(spec, key)
		if at < 0 {
			return ecs.Value{}, bind.UnknownField(name, key, spec.VisibleNames())
		}
		var err error
		fields[at], err = toValue(&spec.Fields[at], spec.Fields[at].Name, v, room)
		if err != nil {
			return ecs.Value{}, fmt.Errorf("%s.%w", name, err)
		}
	}
	record := ecs.Record(fields...)
	if view, ok := vm.As[*Nested](table); ok && view.Spec == spec {
		keepHidden(spec, record, view.Value)
	}
	return record, nil
}

// keepHidden gives a record that a mod has copied the fields that it could not see.
func keepHidden(spec *ecs.Spec, copied, original ecs.Value) {
	for i, v := range original.Items() {
		if spec.Fields[i].Hidden {
			copied.Items()[i] = v
		}
	}
}

func toList(spec *ecs.Spec, name string, table vm.Value, room *int) (ecs.Value, error) {
	elements, err := bind.ListOf(name, table)
	*room -= len(elements) * max(1, len(spec.Elem.Fields))
	if *room < 0 {
		return ecs.Value{}, fmt.Errorf("%s makes more than %d elements in all; declare it as \"table\" instead", name, maxListLength)
	}
	items := make([]ecs.Value, len(elements))
	for i := 0; i < len(elements) && err == nil; i++ {
		items[i], err = toValue(spec.Elem, "", elements[i], room)
		if err != nil {
			err = fmt.Errorf("%s[%d]%w", name, i+1, err)
		}
	}
	return ecs.List(items...), err
}

// fieldIndex returns the position of a field that mods can see, or -1.
func fieldIndex(spec *ecs.Spec, key vm.Value) int {
	if name, ok := key.AsString(); ok {
		return spec.VisibleIndex(name)
	}
	return -1
}

// FromValue converts a value to Lua. Lists, and records that spec describes,
// become plain tables that share nothing with it.
func (b *Binding) FromValue(spec *ecs.Spec, v ecs.Value) vm.Value {
	switch v.Kind() {
	case ecs.KindNumber:
		return vm.Number(v.Float())
	case ecs.KindBool:
		return vm.Bool(v.Truthy())
	case ecs.KindString:
		return vm.String(v.Text())
	case ecs.KindEntity:
		return b.EntityValue(v.Entity())
	case ecs.KindList, ecs.KindRecord:
		return b.TableOf(spec, v, b.FromValue).Value()
	}
	if object, ok := v.Object().(vm.Object); ok {
		return object.Value()
	}
	return vm.Nil
}

// TableOf makes a plain table of a list or a record, converting each item.
func (b *Binding) TableOf(spec *ecs.Spec, v ecs.Value, convert func(*ecs.Spec, ecs.Value) vm.Value) *vm.Table {
	table := b.VM.NewTable(0, 0)
	for i, item := range v.Items() {
		switch {
		case spec == nil || spec.Kind != v.Kind():
			table.SetInt(i+1, convert(nil, item))
		case spec.Kind == ecs.KindList:
			table.SetInt(i+1, convert(spec.Elem, item))
		case !spec.Fields[i].Hidden:
			table.Set(b.VM.Intern(spec.Fields[i].Name), convert(&spec.Fields[i], item))
		}
	}
	return table
}

// liveValue is FromValue, but lists and records become views that write through.
func (b *Binding) liveValue(spec *ecs.Spec, name string, v ecs.Value) vm.Value {
	if spec != nil && spec.Kind == v.Kind() && (spec.Kind == ecs.KindList || spec.Kind == ecs.KindRecord) {
		return vm.NewUserdata(&Nested{b, spec, name, v})
	}
	return b.FromValue(spec, v)
}

// Assignments appends a table of components to values.
func (b *Binding) Assignments(table vm.Value, values []ecs.Assignment) ([]ecs.Assignment, error) {
	for key, v := range bind.Pairs(table) {
		c, err := b.componentNamed(key)
		if err != nil {
			return values, err
		}
		value, err := ToValue(c.Spec(), c.Name(), v)
		if err != nil {
			return values, err
		}
		values = append(values, ecs.Assignment{Component: c, Value: value})
	}
	return values, nil
}
