package vm

import (
	"math"
	"unsafe"
)

// A Value is any Lua value, in two words. A number is its own bits. Everything
// else has a tag that is a NaN, so arithmetic need test only its result.
//
// The zero Value is the number 0, not nil. Compare values with [Value.Equals].
type Value struct {
	_    [0]func()
	bits uint64
	ref  unsafe.Pointer // nil in a number or a boolean
}

// Tags are small negative integers, which fit in an instruction's operand. Strings
// have a range below them; see string.go. No processor makes such a NaN by itself.
const (
	tagNil = math.MaxUint64 - iota
	tagFalse
	tagTrue
	tagTable
	tagUserdata
	tagThread
	tagCell
	tagLua    // a Lua function with a fixed list of parameters
	tagVararg // one that takes ...
	tagNative // a Go function; each Intrinsic has a tag that much lower

	// The view of an entity's record is lower by 1 plus the component's number.
	tagEntity = tagNative - uint64(intrinsicCount)
	lowestTag = math.MaxUint64 - math.MaxInt16
)

// canonicalNaN is the only NaN that is a number. Any other might read as a tag.
const canonicalNaN = 0x7ff8 << 48

const negativeZero = 1 << 63

// The values that have no content.
var (
	Nil   = Value{bits: tagNil}
	False = Value{bits: tagFalse}
	True  = Value{bits: tagTrue}
)

// Number returns x as a value.
func Number(x float64) Value {
	if x != x {
		return Value{bits: canonicalNaN}
	}
	return Value{bits: math.Float64bits(x)}
}

// Int returns n as a value.
func Int(n int) Value { return Value{bits: math.Float64bits(float64(n))} }

// Bool returns b as a value.
func Bool(b bool) Value {
	if b {
		return Value{bits: tagTrue}
	}
	return Value{bits: tagFalse}
}

// IsNil is v == nil.
func (v Value) IsNil() bool { return v.bits == tagNil }

// Truthy says whether v is neither nil nor false.
func (v Value) Truthy() bool { return v.bits < tagFalse }

// IsNumber says whether v is a number, NaN included.
func (v Value) IsNumber() bool { return v.bits < tagString }

// Float returns a number, and NaN for anything else.
func (v Value) Float() float64 { return math.Float64frombits(v.bits) }

// AsNumber returns v's number, if it is one.
func (v Value) AsNumber() (float64, bool) {
	if v.IsNumber() {
		return v.Float(), true
	}
	return 0, false
}

// Table returns v's table, or nil if it is none. What only poses as one is none.
func (v Value) Table() *Table {
	if v.bits == tagTable {
		return (*Table)(v.ref)
	}
	return nil
}

// Function returns v's function, or nil if it is none.
func (v Value) Function() *Function {
	if v.bits <= tagLua && v.bits > tagEntity {
		return (*Function)(v.ref)
	}
	return nil
}

// Thread returns v's coroutine, or nil if it is none.
func (v Value) Thread() *Thread {
	if v.bits == tagThread {
		return (*Thread)(v.ref)
	}
	return nil
}

// Equals is rawequal(v, other).
func (v Value) Equals(other Value) bool {
	switch {
	case v.IsNumber():
		return v.Float() == other.Float()
	case v.bits != other.bits:
		return false
	}
	return v.ref == other.ref || v.IsString() && v.text() == other.text()
}

// A Kind is a type of value.
type Kind uint8

// The kinds. Entities and their records are userdata.
const (
	KindNil Kind = iota
	KindBool
	KindNumber
	KindString
	KindFunction
	KindUserdata
	KindThread
	KindTable
)

var kindNames = [...]string{"nil", "boolean", "number", "string", "function", "userdata", "thread", "table"}

func (k Kind) String() string { return kindNames[k] }

// Kind returns what v really is.
func (v Value) Kind() Kind {
	switch {
	case v.IsNumber():
		return KindNumber
	case v.IsString():
		return KindString
	case v.bits == tagTable:
		return KindTable
	case v.bits == tagNil:
		return KindNil
	case v.bits >= tagTrue:
		return KindBool
	case v.bits == tagThread:
		return KindThread
	case v.Function() != nil:
		return KindFunction
	}
	return KindUserdata
}

// Type returns what v is to Lua, for which a [Proxy] is a table.
func (v Value) Type() Kind {
	kind := v.Kind()
	if kind == KindUserdata && v.Proxy() != nil {
		return KindTable
	}
	return kind
}

// An Object is the pointer behind a value that has an identity. It can be a map's
// key, or be kept where only an `any` fits.
type Object interface{ Value() Value }

// Object returns nil for nil, a boolean, a number or a string.
func (v Value) Object() Object {
	switch v.Kind() {
	case KindTable:
		return (*Table)(v.ref)
	case KindFunction:
		return (*Function)(v.ref)
	case KindThread:
		return (*Thread)(v.ref)
	case KindUserdata:
		if v.isRow() {
			return v.rowObject()
		}
		return (*Userdata)(v.ref)
	}
	return nil
}
