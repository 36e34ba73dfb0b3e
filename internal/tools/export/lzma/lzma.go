// Package lzma compresses as xz does, in the .lzma format of the LZMA specification.
// A web runtime comes out a third smaller than with gzip, but only if each match is
// chosen by its price, which the Go libraries for the format do not do.
//
// Start at lzma.go. matches.go finds what could be copied, parse.go chooses the
// cheapest way through, model.go turns each step into bits, and coder.go writes those.
package lzma

import (
	"encoding/binary"
	"math/bits"
)

// literalContext is how many bits of a byte predict the next. The position predicts nothing.
const literalContext = 4

// Compress returns a whole .lzma file. It needs some ten times the data's size in memory.
func Compress(data []byte) []byte {
	window := uint32(1) << max(bits.Len(uint(len(data))), 12) // xz takes only round sizes
	header := binary.LittleEndian.AppendUint32([]byte{literalContext}, window)
	header = binary.LittleEndian.AppendUint64(header, uint64(len(data)))
	coder := newRangeCoder(header)
	p := newParser(data)
	var now history
	for at := 0; at < len(data); {
		for _, s := range p.plan(at, now) {
			p.code(coder, now, s, data, at)
			now = now.after(s)
			at += int(s.length)
		}
	}
	return coder.finish()
}
