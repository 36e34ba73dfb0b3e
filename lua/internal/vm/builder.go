package vm

import (
	"slices"
	"unsafe"

	"github.com/umg/umg/internal/basics/number"
)

// scratchBytes is the size of the buffer in which short strings are put together.
const scratchBytes = 1024

// A Builder makes a string within the limits, and bills for it.
type Builder struct {
	m *Machine
	// Bytes may be appended to directly, a few at a time.
	Bytes   []byte
	scratch []byte
}

// NewBuilder returns an empty Builder. It borrows the machine's buffer until Value.
func (m *Machine) NewBuilder() Builder {
	scratch := m.scratch
	m.scratch = nil
	if scratch == nil {
		scratch = make([]byte, 0, scratchBytes)
	}
	return Builder{m: m, Bytes: scratch, scratch: scratch}
}

// Grow makes room for so many more bytes, if a string may have them.
func (b *Builder) Grow(bytes int) {
	if len(b.Bytes)+bytes > cap(b.Bytes) {
		b.Bytes = slices.Grow(b.Bytes, min(bytes, MaxString))
	}
}

// Add appends s.
func (b *Builder) Add(s string) {
	if len(b.Bytes)+len(s) > scratchBytes {
		b.m.CheckLength(len(b.Bytes) + len(s))
		b.m.ChargeBytes(len(s) + bytesPerUnit)
	}
	b.Bytes = append(b.Bytes, s...)
}

// AddText appends a string or a number.
func (b *Builder) AddText(v Value) {
	if v.IsString() {
		b.Add(v.text())
		return
	}
	b.m.fuel -= 10
	b.Bytes = number.Append(b.Bytes, v.Float())
}

// Value returns the string, and ends the Builder.
func (b *Builder) Value() Value {
	b.m.scratch = b.scratch
	b.m.CheckLength(len(b.Bytes))
	b.m.ChargeBytes(min(len(b.Bytes), scratchBytes)) // Add has billed the rest
	if len(b.Bytes) > scratchBytes && cap(b.Bytes) < len(b.Bytes)*3/2 {
		return String(unsafe.String(&b.Bytes[0], len(b.Bytes)))
	}
	return String(string(b.Bytes))
}
