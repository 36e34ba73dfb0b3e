package vm

import (
	"unsafe"

	"github.com/umg/umg/engine/ecs"
)

// A Userdata is a Go value in Lua. What can be done with it depends on which of
// the interfaces below Data has, and failing those on its metatable.
type Userdata struct {
	Data any
	Meta *Table // may be nil

	mark uint8
}

// Value returns u as a value.
func (u *Userdata) Value() Value { return Value{bits: tagUserdata, ref: unsafe.Pointer(u)} }

// NewUserdata returns a value for data, with no metatable.
func NewUserdata(data any) Value { return (&Userdata{Data: data}).Value() }

// Userdata returns v's Userdata, or nil if it has none, as an entity does not.
func (v Value) Userdata() *Userdata {
	if v.bits == tagUserdata {
		return (*Userdata)(v.ref)
	}
	return nil
}

// Data returns the Go side of userdata, an entity or a record, and otherwise nil.
func (v Value) Data() any {
	switch {
	case v.bits == tagUserdata:
		return (*Userdata)(v.ref).Data
	case v.bits == tagEntity:
		return (*ecs.Ref)(v.ref).Script
	case v.isRow():
		return v.rowObject()
	}
	return nil
}

// As returns the Go side of v, if it is a T.
func As[T any](v Value) (T, bool) {
	data, ok := v.Data().(T)
	return data, ok
}

// An Indexer answers x[key] and x[key] = value. Its methods may raise errors.
type Indexer interface {
	Index(key Value) Value
	SetIndex(key, value Value)
}

// A Proxy poses as a table. Its methods stand in for raw access, in the length
// operator and the library (pairs, ipairs, next, unpack, rawget, rawset, table.*).
// It may also have Names() []string, to offer spelling hints more than Next gives.
type Proxy interface {
	Len() int
	Get(key Value) Value
	Set(key, value Value)
	// Next starts at Nil and ends with it.
	Next(key Value) (nextKey, value Value)
}

// Proxy returns the Proxy behind v, or nil.
func (v Value) Proxy() Proxy {
	proxy, _ := v.Data().(Proxy)
	return proxy
}

// A Sequence is a Proxy with a quick way to its items, which ipairs and x[i] then
// take. At counts from 1, and gives Nil out of range.
type Sequence interface{ At(i int) Value }

// A Walker can be looped over as "for v in x". After gives what calling it would: Nil comes
// first and last. The loop keeps the place that it returns as its state, for the next step.
type Walker interface {
	After(previous, place Value) (next, nextPlace Value)
}

// A Callable can be called. It is its own first argument.
type Callable interface{ Call(Call) int }

// A Holder keeps Lua values alive, which a census must know of.
type Holder interface{ EachValue(visit func(Value)) }
