// Package wasmopt makes the WebAssembly that Go writes faster and smaller, and
// leaves what it computes alone.
//
// So that a goroutine can be resumed after any call, Go compiles each function
// to one loop round one jump table, and sends every branch through the table.
// Browsers cannot allocate registers well for that. This package gives the
// branches back their own blocks and loops, and keeps the table for resuming.
// Whatever does not have the shape that it expects is left as it is.
//
// Start at wasmopt.go. peephole.go mends short runs of instructions, graph.go
// finds a function's branches, nest.go its loops, and emit.go writes it anew.
package wasmopt

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"slices"
)

// Magic starts every module.
const Magic = "\x00asm\x01\x00\x00\x00"

const (
	customSection = 0
	codeSection   = 10
	dataSection   = 11
)

var errDamaged = errors.New("it is not a WebAssembly module, or it is cut short")

type section struct {
	id   byte
	body []byte
}

// Optimize rewrites a module that Go linked. It drops the names of functions.
func Optimize(module []byte) ([]byte, error) {
	sections, err := split(module)
	if err != nil {
		return nil, err
	}
	names := functionNames(sections)
	out := []byte(Magic)
	for _, s := range sections {
		switch s.id {
		case customSection:
			continue
		case codeSection:
			s.body, err = optimizeCode(s.body, names)
		case dataSection:
			s.body = joinSegments(s.body)
		}
		if err != nil {
			return nil, err
		}
		out = appendSized(append(out, s.id), s.body)
	}
	return out, nil
}

func split(module []byte) (sections []section, err error) {
	rest, ok := bytes.CutPrefix(module, []byte(Magic))
	r := &reader{rest: rest, failed: !ok}
	for r.more() {
		sections = append(sections, section{r.byte(), r.sized()})
	}
	if r.failed {
		return nil, errDamaged
	}
	return sections, nil
}

// functionNames is empty for a module that was linked with -s.
func functionNames(sections []section) map[int64]string {
	const functionsPart = 1
	names := map[int64]string{}
	for _, s := range sections {
		r := &reader{rest: s.body}
		if s.id != customSection || string(r.sized()) != "name" || r.byte() != functionsPart {
			continue
		}
		r = &reader{rest: r.sized()}
		for r.unsigned(); r.more(); {
			index := r.unsigned()
			names[index] = string(r.sized())
		}
	}
	return names
}

func optimizeCode(body []byte, names map[int64]string) ([]byte, error) {
	r := &reader{rest: body}
	out := binary.AppendUvarint(nil, uint64(r.unsigned()))
	for r.more() {
		out = appendSized(out, optimizeFunction(r.sized(), names))
	}
	if r.failed {
		return nil, errDamaged
	}
	return out, nil
}

// prologue starts each function that keeps Go's calling convention.
var prologue = []instruction{{op: globalGet, arg: spGlobal}, {op: localSet, arg: spLocal}}

func optimizeFunction(body []byte, names map[int64]string) []byte {
	f, ok := decode(body)
	if !ok || !startsWith(f.code, prologue) {
		return body
	}
	f.peephole(names)
	if g, ok := findGraph(f.code[len(prologue):]); ok {
		f.code = slices.Concat(prologue, g.emit())
	}
	return f.encode()
}

type segment struct {
	address int64
	data    []byte
}

// joinSegments makes a few of the 100,000 that Go cuts its data into at runs of
// zeros. The zeros compress better than the addresses do.
func joinSegments(body []byte) []byte {
	const maxGap = 4096
	var all, joined []segment
	r := &reader{rest: body}
	for r.unsigned(); r.more(); {
		r.expect(string([]byte{0, byte(i32Const)}))
		address := r.signed()
		r.expect(string([]byte{byte(end)}))
		all = append(all, segment{address, r.sized()})
	}
	if r.failed {
		return body
	}
	// Out of order, the zeros of one gap could cover another segment.
	slices.SortStableFunc(all, func(a, b segment) int { return cmp.Compare(a.address, b.address) })
	for _, s := range all {
		if len(joined) > 0 {
			last := &joined[len(joined)-1]
			if gap := s.address - last.address - int64(len(last.data)); 0 <= gap && gap <= maxGap {
				last.data = append(append(last.data, make([]byte, gap)...), s.data...)
				continue
			}
		}
		joined = append(joined, segment{s.address, slices.Clone(s.data)})
	}
	out := binary.AppendUvarint(nil, uint64(len(joined)))
	for _, s := range joined {
		out = appendSigned(append(out, 0, byte(i32Const)), s.address)
		out = appendSized(append(out, byte(end)), s.data)
	}
	return out
}
