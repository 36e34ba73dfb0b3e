package vm

import (
	"encoding/binary"
	"math/bits"
	"math/rand/v2"
	"unsafe"

	"github.com/umg/umg/internal/basics/number"
)

// A string is a pointer to its bytes, with its length and hash in the tag. So Go's
// strings become values without allocating, and unequal ones nearly always differ
// in their first word. They are not interned: equal strings may have two pointers.
const (
	lengthBits = 26
	hashBits   = 23
	tagString  = 0xfffc << 48
	stringTags = 1 << (lengthBits + hashBits)

	// A longer string has no hash in its tag, and is hashed when it is used as a key.
	shortString = 64
)

// MaxString is the most bytes that Lua may put in one string.
const MaxString = 16 << 20

// seed keeps a mod from choosing keys that collide. No result depends on a hash.
var seed = rand.Uint64()

// String returns s as a value.
func String(s string) Value {
	tag := tagString | uint64(len(s))
	switch {
	case len(s) == 0:
		return Value{bits: tag}
	case len(s) == 1:
		return Value{bits: tag | uint64(s[0])<<lengthBits, ref: unsafe.Pointer(&allBytes[s[0]])}
	case len(s) <= shortString:
		tag |= hashText(s) >> (64 - hashBits) << lengthBits
	case len(s) >= 1<<lengthBits:
		Throw(String("string too long for Lua"))
	}
	return Value{bits: tag, ref: unsafe.Pointer(unsafe.StringData(s))}
}

// allBytes gives equal strings of one byte the same pointer.
var allBytes = func() (all [256]byte) {
	for c := range all {
		all[c] = byte(c)
	}
	return all
}()

// hashText folds s, which is not empty, eight bytes at a time.
func hashText(s string) uint64 {
	b := unsafe.Slice(unsafe.StringData(s), len(s))
	switch n := len(b); {
	case n < 4:
		return mix(seed ^ (uint64(b[0]) | uint64(b[n/2])<<8 | uint64(b[n-1])<<16))
	case n < 8:
		return mix(seed ^ (uint64(binary.LittleEndian.Uint32(b)) | uint64(binary.LittleEndian.Uint32(b[n-4:]))<<32))
	}
	last := binary.LittleEndian.Uint64(b[len(b)-8:])
	hash := seed
	for ; len(b) > 8; b = b[8:] {
		hash = mix(hash ^ binary.LittleEndian.Uint64(b))
	}
	return mix(hash ^ last)
}

// golden is 2⁶⁴ over the golden ratio. A product with it has every bit of x in its top bits.
const golden = 0x9e3779b97f4a7c15

func mix(x uint64) uint64 {
	high, low := bits.Mul64(x, golden)
	return high ^ low
}

// IsString says whether v is a string.
func (v Value) IsString() bool { return v.bits-tagString < stringTags }

func (v Value) textLength() int { return int(v.bits & (1<<lengthBits - 1)) }

func (v Value) text() string { return unsafe.String((*byte)(v.ref), v.textLength()) }

// AsString returns v's string, if it is one.
func (v Value) AsString() (string, bool) {
	if v.IsString() {
		return v.text(), true
	}
	return "", false
}

// Text returns a string, and "" for anything else.
func (v Value) Text() string {
	text, _ := v.AsString()
	return text
}

// IsText says whether v is a string or a number, which Lua takes for one.
func (v Value) IsText() bool { return v.bits < tagString+stringTags }

// String writes v as tostring would, but gives only the type of an object. It runs no Lua.
func (v Value) String() string {
	switch {
	case v.IsString():
		return v.text()
	case v.IsNumber():
		return number.Format(v.Float())
	case v.bits == tagTrue:
		return "true"
	case v.bits == tagFalse:
		return "false"
	}
	return v.Type().String()
}

// Intern returns the copy of s that compiled code uses. Strings that share a
// pointer compare, and find their fields, without leaving the loop.
func (m *Machine) Intern(s string) Value {
	const most = 1 << 17
	v, known := m.interned[s]
	if known {
		return v
	}
	if len(s) > shortString || len(m.interned) >= most {
		return String(s)
	}
	s = string([]byte(s)) // it may be a slice of a whole file
	m.interned[s] = String(s)
	return m.interned[s]
}
