package api

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/vm"
)

// ToValue converts v for a place that spec declares, or for an undeclared one if
// spec is nil. It only finds unknown fields: the world makes the other checks.
// An error starts with name.
func ToValue(spec *ecs.Spec, name string, v lua.LValue) (ecs.Value, error) {
	room := maxListLength
	return toValue(spec, name, v, &room)
}

// toValue counts room down, as lists that share their inner lists multiply.
func toValue(spec *ecs.Spec, name string, v lua.LValue, room *int) (ecs.Value, error) {
	switch v := v.(type) {
	case lua.LNumber:
		return ecs.Number(float64(v)), nil
	case lua.LBool:
		return ecs.Bool(bool(v)), nil
	case lua.LString:
		return ecs.String(string(v)), nil
	case *lua.LNilType:
		return ecs.Value{}, nil
	}
	if spec == nil || spec.Kind == ecs.KindAny {
		return ecs.Any(v), nil
	}
	if e, ok := As[*Entity](v); ok {
		return e.Ref.Entity().Value(), nil
	}
	switch {
	case IsTable(v) && spec.Kind == ecs.KindRecord:
		return toRecord(spec, name, v, room)
	case IsTable(v) && spec.Kind == ecs.KindList:
		return toList(spec, name, v, room)
	}
	return ecs.Any(v), nil
}

func toRecord(spec *ecs.Spec, name string, table lua.LValue, room *int) (ecs.Value, error) {
	fields := make([]ecs.Value, len(spec.Fields))
	for key, v := range Pairs(table) {
		at := fieldIndex(spec, key)
		if at < 0 {
			return ecs.Value{}, unknownField(name, key, spec.VisibleNames())
		}
		var err error
		if fields[at], err = toValue(&spec.Fields[at], spec.Fields[at].Name, v, room); err != nil {
			return ecs.Value{}, fmt.Errorf("%s.%w", name, err)
		}
	}
	return ecs.Record(fields...), nil
}

func toList(spec *ecs.Spec, name string, table lua.LValue, room *int) (ecs.Value, error) {
	elements, err := ListOf(name, table)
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
func fieldIndex(spec *ecs.Spec, key lua.LValue) int {
	if name, ok := key.(lua.LString); ok {
		return spec.VisibleIndex(string(name))
	}
	return -1
}

// FromValue converts a value to Lua. Lists, and records that spec describes,
// become plain tables that share nothing with it.
func (rt *Runtime) FromValue(spec *ecs.Spec, v ecs.Value) lua.LValue {
	switch v.Kind() {
	case ecs.KindNumber:
		return vm.Number(v.Float())
	case ecs.KindBool:
		return lua.LBool(v.Truthy())
	case ecs.KindString:
		return lua.LString(v.Text())
	case ecs.KindEntity:
		return rt.EntityValue(v.Entity())
	case ecs.KindList, ecs.KindRecord:
		return TableOf(spec, v, rt.FromValue)
	}
	if object, ok := v.Object().(lua.LValue); ok {
		return object
	}
	return lua.LNil
}

// TableOf makes a plain table of a list or a record, converting each item.
func TableOf(spec *ecs.Spec, v ecs.Value, convert func(*ecs.Spec, ecs.Value) lua.LValue) *lua.LTable {
	table := vm.NewTable(0, 0)
	for i, item := range v.Items() {
		switch {
		case spec == nil || spec.Kind != v.Kind():
			vm.SetInt(table, i+1, convert(nil, item))
		case spec.Kind == ecs.KindList:
			vm.SetInt(table, i+1, convert(spec.Elem, item))
		case !spec.Fields[i].Hidden:
			table.RawSetString(spec.Fields[i].Name, convert(&spec.Fields[i], item))
		}
	}
	return table
}

// liveValue is FromValue, but lists and records become views that write through.
func (rt *Runtime) liveValue(spec *ecs.Spec, name string, v ecs.Value) lua.LValue {
	if spec != nil && spec.Kind == v.Kind() && (spec.Kind == ecs.KindList || spec.Kind == ecs.KindRecord) {
		return &lua.LUserData{Value: &Nested{rt, spec, name, v}, Metatable: rt.viewMetatable}
	}
	return rt.FromValue(spec, v)
}

// Assignments appends a table of components to values.
func (rt *Runtime) Assignments(table lua.LValue, values []ecs.Assignment) ([]ecs.Assignment, error) {
	for key, v := range Pairs(table) {
		c, err := rt.componentNamed(key)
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
func (rt *Runtime) componentNamed(key lua.LValue) (*ecs.Component, error) {
	name, ok := key.(lua.LString)
	if !ok {
		return nil, fmt.Errorf("a component's name must be a string, not %s; keep lists in a table inside one component", Describe(key))
	}
	if name == idKey {
		return nil, fmt.Errorf("%q is the entity's own number and cannot be a component; choose another name", idKey)
	}
	if c := rt.World.FindComponent(string(name)); c != nil {
		return c, nil
	}
	c, err := rt.World.Component(string(name))
	if err == nil {
		rt.firstUser[c] = rt.runningMod()
	}
	return c, err
}
