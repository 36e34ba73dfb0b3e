package wasmopt

import "encoding/binary"

// reader gives zeros once it has failed.
type reader struct {
	rest   []byte
	failed bool
}

func (r *reader) more() bool { return !r.failed && len(r.rest) > 0 }

func (r *reader) take(n int64) []byte {
	if r.failed || n < 0 || n > int64(len(r.rest)) {
		r.failed = true
		return nil
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *reader) byte() byte {
	if taken := r.take(1); taken != nil {
		return taken[0]
	}
	return 0
}

// sized reads a length, and then that many bytes.
func (r *reader) sized() []byte { return r.take(r.unsigned()) }

// unsigned and signed read LEB128.
func (r *reader) unsigned() int64 {
	value, _ := r.leb()
	return value
}

func (r *reader) signed() int64 {
	value, bits := r.leb()
	spare := max(64-bits, 0)
	return value << spare >> spare
}

func (r *reader) leb() (value int64, bits int) {
	for {
		b := r.byte()
		value |= int64(b&0x7f) << bits
		bits += 7
		if b < 0x80 {
			return value, bits
		}
	}
}

func appendSigned(out []byte, value int64) []byte {
	for ; value < -64 || value >= 64; value >>= 7 {
		out = append(out, byte(value)|0x80)
	}
	return append(out, byte(value)&0x7f)
}

func appendSized(out, data []byte) []byte {
	return append(binary.AppendUvarint(out, uint64(len(data))), data...)
}
