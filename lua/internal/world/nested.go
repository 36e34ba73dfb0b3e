package world

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/vm"
)

// maxListLength bounds a list, and the elements of all the lists in one assignment.
const maxListLength = 1_000_000

// Nested is the live view of a list, or of a record inside a component.
type Nested struct {
	b *Binding
	Spec  *ecs.Spec
	name  string
	Value ecs.Value
}

// Len implements vm.Proxy.
func (n *Nested) Len() int {
	if n.Spec.Kind != ecs.KindList {
		return 0
	}
	return len(n.Value.Items())
}

// Get implements vm.Proxy.
func (n *Nested) Get(key vm.Value) vm.Value {
	if at := fieldIndex(n.Spec, key); at >= 0 {
		return n.b.liveValue(&n.Spec.Fields[at], n.Spec.Fields[at].Name, n.Value.Items()[at])
	}
	if at := bind.Position(key); at >= 0 && at < n.Len(L) {
		return n.b.liveValue(n.Spec.Elem, n.name, n.Value.Items()[at])
	}
	return vm.Nil
}

func (n *Nested) index(key vm.Value) vm.Value {
	if n.Spec.Kind == ecs.KindRecord && key.Type() == lua.LTString && fieldIndex(n.Spec, key) < 0 {
		raise(L, bind.UnknownField(n.name, key, n.Spec.VisibleNames()))
	}
	return n.Get(L, key)
}

// Set implements vm.Proxy.
func (n *Nested) Set(key, v vm.Value) {
	n.b.checkWritable(L)
	if n.Spec.Kind == ecs.KindList {
		n.setElement(L, key, v)
		return
	}
	at := fieldIndex(n.Spec, key)
	if at < 0 {
		raise(L, bind.UnknownField(n.name, key, n.Spec.VisibleNames()))
	}
	n.Value.Items()[at] = n.checked(L, &n.Spec.Fields[at], "."+n.Spec.Fields[at].Name, v)
}

func (n *Nested) setElement(key, v vm.Value) {
	items, at := n.Value.Items(), bind.Position(key)
	switch {
	case at < 0 || at > len(items):
		vm.Raise(L, "%s is a list of %d, so %s is no place in it; use a position from 1", n.name, len(items), bind.Describe(key))
	case at == len(items) && v.IsNil():
	case at < len(items) && (!v.IsNil() || at < len(items)-1):
		items[at] = n.checked(L, n.Spec.Elem, fmt.Sprintf("[%d]", at+1), v)
	case n.Spec.Fixed:
		vm.Raise(L, "%s must keep its length of %d; assign the whole component to change it", n.name, len(items))
	case v.IsNil():
		n.Value.SetItems(items[:at])
	case len(items) >= maxListLength:
		vm.Raise(L, "%s has more than %d elements; remove some", n.name, maxListLength)
	default:
		n.Value.SetItems(append(items, n.checked(L, n.Spec.Elem, fmt.Sprintf("[%d]", at+1), v)))
	}
}

func (n *Nested) checked(spec *ecs.Spec, step string, v vm.Value) ecs.Value {
	value, err := ToValue(spec, n.name+step, v)
	raise(L, err)
	value, err = n.b.World.Conform(spec, n.name+step, value)
	raise(L, err)
	return value
}

// Next implements vm.Proxy.
func (n *Nested) Next(key vm.Value) (vm.Value, vm.Value) {
	if n.Spec.Kind == ecs.KindRecord {
		return nextField(L, n, n.Spec, key)
	}
	return nextElement(L, n, key)
}

func (n *Nested) String() string { return fmt.Sprintf("%s %s", n.Spec.Kind, n.name) }
