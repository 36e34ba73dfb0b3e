package bind

import (
	"fmt"
	"iter"
	"strings"

	"github.com/umg/umg/lua/internal/vm"
)

// IsTable says whether v is a table, or poses as one.
func IsTable(v vm.Value) bool { return v.Type() == vm.KindTable }

// Pairs walks a table, or what poses as one, in the order of Lua's pairs.
// Anything else has no pairs.
func Pairs(v vm.Value) iter.Seq2[vm.Value, vm.Value] {
	return func(yield func(key, value vm.Value) bool) {
		if table := v.Table(); table != nil {
			table.All()(yield)
		} else if proxy := v.Proxy(); proxy != nil {
			key, value := proxy.Next(vm.Nil)
			for !key.IsNil() && yield(key, value) {
				key, value = proxy.Next(key)
			}
		}
	}
}

// ListOf returns the elements of a table that must have no gaps and no named
// fields. An error starts with name.
func ListOf(name string, table vm.Value) ([]vm.Value, error) {
	var elements []vm.Value
	inOrder := true
	for key, v := range Pairs(table) {
		inOrder = inOrder && Position(key) == len(elements)
		elements = append(elements, v)
	}
	if inOrder {
		return elements, nil
	}
	count := len(elements)
	for key, v := range Pairs(table) {
		at := Position(key)
		if at < 0 || at >= count {
			return nil, fmt.Errorf("%s must be a list with no gaps, but has %s as a key", name, Describe(key))
		}
		elements[at] = v
	}
	return elements, nil
}

// Position turns a Lua index into one from 0, and anything else into a negative number.
func Position(key vm.Value) int {
	if x := key.Float(); x >= 1 && x < 1<<31 && float64(int(x)) == x {
		return int(x) - 1
	}
	return -1
}

// NewList returns a table of elements.
func (rt *Runtime) NewList(elements ...vm.Value) *vm.Table { return rt.VM.NewList(elements...) }

// Names returns the keys of a table that are strings.
func Names(table *vm.Table) (names []string) {
	for key := range table.All() {
		if key.IsString() {
			names = append(names, key.Text())
		}
	}
	return names
}

// Lookup returns the value at a dotted path, or nil. It calls no metamethod.
func Lookup(table *vm.Table, path string) vm.Value {
	value := table.Value()
	for key := range strings.SplitSeq(path, ".") {
		if value.Table() == nil {
			return vm.Nil
		}
		value = value.Table().GetString(key)
	}
	return value
}

// SetPath stores value at a dotted path, making tables on the way.
func (rt *Runtime) SetPath(table *vm.Table, path string, value vm.Value) {
	name, rest, nested := strings.Cut(path, ".")
	key := rt.VM.Intern(name)
	if !nested {
		table.Set(key, value)
		return
	}
	if table.Get(key).Table() == nil {
		table.Set(key, rt.VM.NewTable(0, 0).Value())
	}
	rt.SetPath(table.Get(key).Table(), rest, value)
}
