package api

import (
	"fmt"
	"iter"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/lua/internal/vm"
)

// IsTable says whether v is a table, or poses as one.
func IsTable(v lua.LValue) bool {
	return v.Type() == lua.LTTable || vm.AsProxy(v) != nil
}

// Pairs walks a table, or what poses as one, in the order of Lua's pairs.
// Anything else has no pairs.
func Pairs(v lua.LValue) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(key, value lua.LValue) bool) {
		table, _ := v.(*lua.LTable)
		proxy := vm.AsProxy(v)
		var value lua.LValue
		for key := lua.LNil; table != nil || proxy != nil; {
			if table != nil {
				key, value = vm.Next(table, key)
			} else {
				key, value = proxy.Next(nil, key)
			}
			if key == lua.LNil || !yield(key, value) {
				return
			}
		}
	}
}

// ListOf returns the elements of a table that must have no gaps and no named
// fields. An error starts with name.
func ListOf(name string, table lua.LValue) ([]lua.LValue, error) {
	var elements []lua.LValue
	inOrder := true
	for key, v := range Pairs(table) {
		inOrder, elements = inOrder && Position(key) == len(elements), append(elements, v)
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

// NewList returns a table of elements.
func NewList(elements ...lua.LValue) *lua.LTable {
	table := vm.NewTable(len(elements), 0)
	for i, v := range elements {
		vm.SetInt(table, i+1, v)
	}
	return table
}
