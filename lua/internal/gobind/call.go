package gobind

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

// The limits on what one call from Go passes, each way. Tables may share their
// parts, so the number of values can grow far faster than the memory that they take.
const maxCallDepth, maxCallValues = 200, 1_000_000

// CallExposed calls a function that a mod has exposed, such as "arena.score", as a handler would be.
func (b *Binding) CallExposed(name string, args []any) (results []any, err error) {
	m, fn, err := b.findExposed(name)
	if err != nil {
		return nil, err
	}
	task, err := m.Bus.Callback(bus.Options{Name: name}, func(any) (bus.Reply, error) {
		results, err = b.callWithPlainValues(m, fn, args)
		return nil, nil
	})
	if err != nil {
		return nil, err
	}
	defer task.Cancel()
	if _, ran := task.Run(nil); !ran {
		return nil, fmt.Errorf("%s could not be run; the log says why", name)
	}
	return results, err
}

func (b *Binding) findExposed(name string) (*bind.Mod, *vm.Function, error) {
	steps := strings.Split(name, ".")
	origin, exposed := b.Exposed[steps[0]]
	if !exposed {
		return nil, nil, fmt.Errorf("no mod has called umg.expose(%q, ...)%s", steps[0], hint.Try(steps[0], slices.Sorted(maps.Keys(b.Exposed))))
	}
	m := b.Mod(origin.Mod)
	v := m.Sandbox.Globals.GetString(steps[0])
	for i, step := range steps[1:] {
		table, path := v.Table(), strings.Join(steps[:i+1], ".")
		if table == nil {
			return nil, nil, fmt.Errorf("%s is %s, not a table", path, bind.Describe(v))
		}
		v = table.GetString(step)
		if v.IsNil() {
			return nil, nil, bind.UnknownField(path, vm.String(step), bind.Names(table))
		}
	}
	if v.Function() == nil {
		return nil, nil, fmt.Errorf("%s is %s, not a function", name, bind.Describe(v))
	}
	return m, v.Function(), nil
}

func (b *Binding) callWithPlainValues(m *bind.Mod, fn *vm.Function, args []any) ([]any, error) {
	c := converter{b: b, room: maxCallValues}
	values := make([]vm.Value, len(args))
	for i, arg := range args {
		values[i] = c.toLua(arg, 0)
		if c.err != nil {
			return nil, fmt.Errorf("argument %d: %w", i+1, c.err)
		}
	}
	values, err := m.Call(fn, values)
	if err != nil {
		return nil, b.Problem(m.Name, err)
	}
	c.room = maxCallValues
	results := make([]any, len(values))
	for i, v := range values {
		results[i] = c.toGo(v, 0)
		if c.err != nil {
			return nil, fmt.Errorf("result %d: %w", i+1, c.err)
		}
	}
	return results, nil
}

// converter copies values whose types are known only as it meets them. It stops at its first error.
type converter struct {
	b    *Binding
	room int
	err  error
}

func (c *converter) goesOn(depth int) bool {
	c.room--
	if c.err == nil && (c.room < 0 || depth > maxCallDepth) {
		c.err = fmt.Errorf("it contains itself, nests more than %d deep, or has more than %d values", maxCallDepth, maxCallValues)
	}
	return c.err == nil
}

func (c *converter) toLua(value any, depth int) vm.Value {
	if !c.goesOn(depth) || value == nil {
		return vm.Nil
	}
	switch value := value.(type) {
	case []any:
		table := c.b.VM.NewTable(len(value), 0)
		for i, item := range value {
			table.SetInt(i+1, c.toLua(item, depth+1))
		}
		return table.Value()
	case map[string]any:
		table := c.b.VM.NewTable(0, len(value))
		for _, key := range slices.Sorted(maps.Keys(value)) {
			table.SetString(key, c.toLua(value[key], depth+1))
		}
		return table.Value()
	}
	v := reflect.ValueOf(value)
	if v.Kind() == reflect.Func {
		c.err = errors.New("a Go function cannot be passed; give it to mods with a module's Func")
		return vm.Nil
	}
	codec, err := c.b.codec(v.Type())
	if err != nil {
		c.err = err
		return vm.Nil
	}
	return codec.push(addressOfCopy(v))
}

func (c *converter) toGo(v vm.Value, depth int) any {
	if !c.goesOn(depth) {
		return nil
	}
	if live := asObject(v); live != nil {
		return live.target.Interface()
	}
	switch {
	case v.IsNil():
		return nil
	case v.Kind() == vm.KindBool:
		return v.Truthy()
	case v.IsNumber():
		return v.Float()
	case v.IsString():
		return v.Text()
	case v.Entity() != nil:
		return v.Entity().Entity()
	case bind.IsTable(v):
		return c.tableToGo(v, depth)
	}
	c.err = fmt.Errorf("%s cannot cross into Go; return numbers, strings, booleans, entities or tables of them", bind.Describe(v))
	return nil
}

// tableToGo makes a list of a table whose keys run from 1, and a map of one whose keys are strings.
func (c *converter) tableToGo(table vm.Value, depth int) any {
	fields, numbered := map[string]any{}, map[int]any{}
	for key, v := range bind.Pairs(table) {
		if key.IsString() {
			fields[key.Text()] = c.toGo(v, depth+1)
		} else {
			numbered[bind.Position(key)] = c.toGo(v, depth+1)
		}
		if c.err != nil {
			return nil
		}
	}
	if len(fields) > 0 && len(numbered) == 0 {
		return fields
	}
	list := make([]any, len(numbered))
	for at, item := range numbered {
		if at < 0 || at >= len(list) || len(fields) > 0 {
			c.err = errors.New("a table must be a list with no gaps, or have only strings for keys")
			return nil
		}
		list[at] = item
	}
	return list
}
