package world

import (
	"fmt"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

// maxListLength bounds a list, and the elements of all the lists in one assignment.
const maxListLength = 1_000_000

// Nested is the live view of a list, or of a record inside a component.
type Nested struct {
	b     *Binding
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
	if at := bind.Position(key); at >= 0 && at < n.Len() {
		return n.b.liveValue(n.Spec.Elem, n.name, n.Value.Items()[at])
	}
	return vm.Nil
}

// Index is `view[key]`. Unlike rawget, it refuses a misspelt key.
func (n *Nested) Index(key vm.Value) vm.Value {
	if n.Spec.Kind == ecs.KindRecord && key.IsString() && fieldIndex(n.Spec, key) < 0 {
		n.b.RaiseIf(bind.UnknownField(n.name, key, n.Spec.VisibleNames()))
	}
	return n.Get(key)
}

// Set implements vm.Proxy.
func (n *Nested) Set(key, v vm.Value) { n.SetIndex(key, v) }

// SetIndex is `view[key] = v`.
func (n *Nested) SetIndex(key, v vm.Value) {
	n.b.CheckWritable()
	if n.Spec.Kind == ecs.KindList {
		n.setElement(key, v)
		return
	}
	at := fieldIndex(n.Spec, key)
	if at < 0 {
		n.b.RaiseIf(bind.UnknownField(n.name, key, n.Spec.VisibleNames()))
	}
	n.Value.Items()[at] = n.checked(&n.Spec.Fields[at], "."+n.Spec.Fields[at].Name, v)
}

func (n *Nested) setElement(key, v vm.Value) {
	items, at := n.Value.Items(), bind.Position(key)
	switch {
	case at < 0 || at > len(items):
		n.b.VM.Raise("%s is a list of %d, so %s is no place in it; use a position from 1", n.name, len(items), bind.Describe(key))
	case at == len(items) && v.IsNil():
	case at < len(items) && (!v.IsNil() || at < len(items)-1):
		items[at] = n.checked(n.Spec.Elem, fmt.Sprintf("[%d]", at+1), v)
	case n.Spec.Fixed:
		n.b.VM.Raise("%s must keep its length of %d; assign the whole component to change it", n.name, len(items))
	case v.IsNil():
		n.Value.SetItems(items[:at])
	case len(items) >= maxListLength:
		n.b.VM.Raise("%s has more than %d elements; remove some", n.name, maxListLength)
	default:
		n.Value.SetItems(append(items, n.checked(n.Spec.Elem, fmt.Sprintf("[%d]", at+1), v)))
	}
}

func (n *Nested) checked(spec *ecs.Spec, step string, v vm.Value) ecs.Value {
	value, err := ToValue(spec, n.name+step, v)
	n.b.RaiseIf(err)
	value, err = n.b.World.Conform(spec, n.name+step, value)
	n.b.RaiseIf(err)
	return value
}

// Next implements vm.Proxy.
func (n *Nested) Next(key vm.Value) (vm.Value, vm.Value) {
	if n.Spec.Kind == ecs.KindRecord {
		return nextField(n, n.Spec, key)
	}
	return nextElement(n, key)
}

func (n *Nested) String() string { return fmt.Sprintf("%s %s", n.Spec.Kind, n.name) }

// EachValue implements vm.Holder, as a view may outlive its place in the world.
func (n *Nested) EachValue(visit func(vm.Value)) {
	for _, item := range n.Value.Items() {
		if object, ok := item.Object().(vm.Object); ok {
			visit(object.Value())
		}
	}
}

// nextElement steps through the elements of a list that are not nil.
func nextElement(list vm.Proxy, key vm.Value) (vm.Value, vm.Value) {
	for i := bind.Position(key) + 2; i <= list.Len(); i++ {
		if v := list.Get(vm.Int(i)); !v.IsNil() {
			return vm.Int(i), v
		}
	}
	return vm.Nil, vm.Nil
}
