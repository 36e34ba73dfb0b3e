package vm

import (
	"math"
	"unsafe"
)

// This file has the loop's helpers. Each must stay small enough for Go to inline.

// registers points at register 0 of the running function. The compiler keeps operands
// below Proto.Registers, and a call makes sure of that much stack, so nothing is checked.
type registers struct{ first *Value }

func (th *Thread) registers(base int32) registers {
	return registers{unsafe.SliceData(th.stack).plus(int(base))}
}

func (r registers) at(operand uint16) *Value {
	return (*Value)(unsafe.Add(unsafe.Pointer(r.first), operand))
}

// float is NaN for anything but a number.
func (r registers) float(operand uint16) float64 { return r.at(operand).float() }

// function returns the running function, which is in the slot below its registers.
func (r registers) function() *Function { return (*Function)(r.first.plus(-1).ref) }

func (r registers) upvalue(number uint16) *Value {
	cells := unsafe.Pointer(unsafe.SliceData(r.function().Upvalues))
	return &(*(**Cell)(unsafe.Add(cells, uintptr(number)*unsafe.Sizeof(cells)))).Value
}

func (v *Value) float() float64 { return *(*float64)(unsafe.Pointer(&v.bits)) }

// setFloat stores a number that is not NaN.
func (v *Value) setFloat(x float64) {
	*(*float64)(unsafe.Pointer(&v.bits)) = x
	if v.ref != nil { // cheaper than the write barrier's own test
		v.ref = nil
	}
}

func (v *Value) setTag(tag uint64) {
	v.bits = tag
	v.ref = nil
}

// set copies a word at a time, as the value was most likely just stored that way, and
// a wider load would have to wait for it.
func (v *Value) set(from *Value) {
	v.bits = from.bits
	v.ref = from.ref
}

// copyTo copies count values from v on, the first one first.
func (v *Value) copyTo(to *Value, count int) {
	for k := range count {
		to.plus(k).set(v.plus(k))
	}
}

// plainTypeName is type(v) for the commonest types, and otherwise nil.
func (v *Value) plainTypeName() *Value {
	switch {
	case v.bits == tagTable:
		return &typeNames[KindTable]
	case v.bits < tagString:
		return &typeNames[KindNumber]
	case v.IsString():
		return &typeNames[KindString]
	case v.bits <= tagLua && v.bits > tagEntity:
		return &typeNames[KindFunction]
	}
	return nil
}

// hash is hashKey for a key that isProbed.
func (v *Value) hash() uint64 {
	if v.bits < tagString {
		return wordHash(v.bits)
	}
	return nameHash(v.bits)
}

// push appends to a list that canAppend.
func (t *Table) push(v *Value) {
	t.items.plus(int(t.length)).set(v)
	t.length++
}

// is says whether two values have the same words, which equal strings need not.
func (v *Value) is(other *Value) bool { return v.bits == other.bits && v.ref == other.ref }

// miss remembers that an object lacked an instruction's name, for a spelling hint.
func (m *Machine) miss(object *Value, i *Instruction) {
	m.missed.set(object)
	m.missedName = i.K.bits
}

func (v *Value) table() *Table { return (*Table)(v.ref) }

// notNaN says whether a result can be stored. A NaN may mean that an operand was no number.
// This form takes one branch on x86, where x == x takes two.
func notNaN(x float64) bool { return x >= x } //nolint:staticcheck // false for NaN

// wholeRange bounds the numbers that are rounded by converting them to integers.
const wholeRange = 1 << 62

// floor is math.Floor, which on x86 has a call in it, or NaN if it is not sure.
func floor(x float64) float64 {
	whole := float64(int64(x))
	switch {
	case !(x < wholeRange && x > -wholeRange):
		return notANumber
	case whole > x:
		return whole - 1
	case x == 0:
		return x // with its sign
	}
	return whole
}

// lesser is number.Min, or NaN if either is.
func lesser(a, b float64) float64 {
	if a < b || a != a {
		return a
	}
	return b
}

// modulo is number.Mod, or NaN if it is not sure.
func modulo(a, b float64) float64 {
	quotient := a / b
	whole := float64(int64(quotient))
	if whole > quotient {
		whole--
	}
	// This also leaves out -0, whose sign the conversion has lost.
	if quotient < wholeRange && quotient > -wholeRange && math.Float64bits(a) != negativeZero {
		return a - float64(whole*b)
	}
	return notANumber
}

var notANumber = Value{bits: canonicalNaN}.Float()

// item returns the place in t's list for a number, or nil if it has none.
func (t *Table) item(x float64) *Value {
	if n := int(x); float64(n) == x && uint(n-1) < uint(t.length) {
		return t.items.plus(n - 1)
	}
	return nil
}

// canAppend says whether the list can grow by one with no more to do than store the item.
func (t *Table) canAppend() bool {
	return t.length < t.itemRoom && t.removed <= slack && !t.shape.hasSparse
}

// isProbed says whether a key is one for shape.probe.
func (v *Value) isProbed() bool {
	return v.bits < tagString || v.bits-tagString < stringTags && v.bits&(1<<lengthBits-1) <= shortString
}

// inherited returns a metatable's __index if that is a table, and otherwise nil.
func (t *Table) inherited() *Table {
	if slot := t.shape.indexSlot; slot != absent && t.fields.plus(int(slot)).bits == tagTable {
		return t.fields.plus(int(slot)).table()
	}
	return nil
}

func (p *Proto) entry() *Instruction { return unsafe.SliceData(p.Code) }

// within says whether a numeric loop's index has not passed its limit.
func within(index, limit, step float64) bool {
	if int64(math.Float64bits(step)) < 0 {
		return index >= limit
	}
	return index <= limit
}

// maxQuickResults is how many values the loop copies in one instruction. Those are not billed.
const maxQuickResults = 16

// chargeValues bills the copying of count values, as the loop would.
func (m *Machine) chargeValues(count int) {
	if count > maxQuickResults {
		m.fuel -= int64(count / valuesPerUnit)
	}
}

// endResults follows so many results with nils, or marks their end if all are wanted.
func (th *Thread) endResults(f *frame, count int) {
	if f.wanted == All {
		th.top = int(f.result) + count
	}
	for ; count < int(f.wanted); count++ {
		th.stack[int(f.result)+count] = Value{bits: tagNil}
	}
}
