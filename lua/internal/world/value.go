package world

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/engine/ecs"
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
	switch v := v.(type) {
	case lua.LNumber:
		return ecs.Number(float64(v)), nil
	case lua.LBool:
		return ecs.Bool(bool(v)), nil
	case lua.LString:
		return ecs.String(string(v)), nil
	case *vm.NilType:
		return ecs.Value{}, nil
	}
	if spec == nil || spec.Kind == ecs.KindAny {
		return ecs.Any(v), nil
	}
	if e, ok := vm.As[*Entity](v); ok {
		return e.Ref.Entity().Value(), nil
	}
	switch {
	case bind.IsTable(v) && spec.Kind == ecs.KindRecord:
		return toRecord(spec, name, v, room)
	case bind.IsTable(v) && spec.Kind == ecs.KindList:
		return toList(spec, name, v, room)
	}
	return ecs.Any(v), nil
}

func toRecord(spec *ecs.Spec, name string, table vm.Value, room *int) (ecs.Value, error) {
	fields := make([]ecs.Value, len(spec.Fields))
	for key, v := range bind.Pairs(table) {
		at := fieldIndex(spec, key)
		if at < 0 {
			return ecs.Value{}, bind.UnknownField(name, key, spec.VisibleNames())
		}
		var err error
		if fields[at], err = toValue(&spec.Fields[at], spec.Fields[at].Name, v, room); err != nil {
			return ecs.Value{}, fmt.Errorf("%s.%w", name, err)
		}
	}
	return ecs.Record(fields...), nil
}

func toList(spec *ecs.Spec, name string, table vm.Value, room *int) (ecs.Value, error) {
	elements, err := bind.ListOf(name, table)
	if *room -= len(elements) * max(1, len(spec.Elem.Fields)); *room < 0 {
		return ecs.Value{}, fmt.Errorf("%s makes more than %d elements in all; declare it as \"table\" instead", name, maxListLength)
	}
	items := make([]ecs.Value, len(elements))
	for i := 0; i < len(elements) && err == nil; i++ {
		if items[i], err = toValue(spec.Elem, "", elements[i], room); err != nil {
			err = fmt.Errorf("%s[%d]%w", name, i+1, err)
		}
	}
	return ecs.List(items...), err
}

// fieldIndex returns the position of a field that mods can see, or -1.
func fieldIndex(spec *ecs.Spec, key vm.Value) int {
	if name, ok := key.(lua.LString); ok {
		return spec.VisibleIndex(string(name))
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
		return TableOf(spec, v, b.FromValue)
	}
	if object, ok := v.Object().(vm.Value); ok {
		return object
	}
	return vm.Nil
}

// TableOf makes a plain table of a list or a record, converting each item.
func TableOf(spec *ecs.Spec, v ecs.Value, convert func(*ecs.Spec, ecs.Value) vm.Value) *vm.Table {
	table := b.VM.NewTable(0, 0)
	for i, item := range v.Items() {
		switch {
		case spec == nil || spec.Kind != v.Kind():
			vm.SetInt(table, i+1, convert(nil, item))
		case spec.Kind == ecs.KindList:
			vm.SetInt(table, i+1, convert(spec.Elem, item))
		case !spec.Fields[i].Hidden:
			table.SetString(spec.Fields[i].Name, convert(&spec.Fields[i], item))
		}
	}
	return table
}

// liveValue is FromValue, but lists and records become views that write through.
func (b *Binding) liveValue(spec *ecs.Spec, name string, v ecs.Value) vm.Value {
	if spec != nil && spec.Kind == v.Kind() && (spec.Kind == ecs.KindList || spec.Kind == ecs.KindRecord) {
		return &lua.LUserData{Value: &Nested{b, spec, name, v}, Metatable: b.viewMetatable}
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

// componentNamed returns the component that a mod may write under key.
func (b *Binding) componentNamed(key vm.Value) (*ecs.Component, error) {
	name, ok := key.(lua.LString)
	if !ok {
		return nil, fmt.Errorf("a component's name must be a string, not %s; keep lists in a table inside one component", bind.Describe(key))
	}
	if name == idKey {
		return nil, fmt.Errorf("%q is the entity's own number and cannot be a component; choose another name", idKey)
	}
	if c := b.World.FindComponent(string(name)); c != nil {
		return c, nil
	}
	c, err := b.World.Component(string(name))
	if err == nil {
		b.firstUser[c] = b.runningMod()
	}
	return c, err
}
