package snapshot

import (
	"encoding/binary"
	"math"
	"reflect"
	"strconv"
	"strings"
	"sync"

	"github.com/x448/float16"
)

// pieceSize is about how much [Stream] hands over at a time.
const pieceSize = 64 << 10

// Stream gives emit the bytes of [Marshal] in pieces, each good until it returns.
// The library has no way to stop half way, and spends most of its time finding the
// types of values, so a state's bulk is written here and only the rest goes to it.
func Stream(data any, emit func(piece []byte)) {
	s := &stream{emit: emit}
	s.reflected(reflect.ValueOf(data))
	emit(s.pending)
}

type stream struct {
	emit    func([]byte)
	pending []byte
}

// The first bytes of CBOR's items (RFC 8949, section 3).
const (
	cborUnsigned, cborNegative, cborBytes, cborArray, cborMap = 0 << 5, 1 << 5, 2 << 5, 4 << 5, 5 << 5

	cborFalse, cborTrue, cborNull    = 0xf4, 0xf5, 0xf6
	cborHalf, cborSingle, cborDouble = 0xf9, 0xfa, 0xfb
	cborOneByte, cborHalfNaN         = 24, 0x7e00
)

func (s *stream) head(major byte, n uint64) {
	if len(s.pending) >= pieceSize {
		s.flush()
	}
	switch {
	case n < cborOneByte:
		s.pending = append(s.pending, major|byte(n))
	case n <= math.MaxUint8:
		s.pending = append(s.pending, major|cborOneByte, byte(n))
	case n <= math.MaxUint16:
		s.pending = binary.BigEndian.AppendUint16(append(s.pending, major|(cborOneByte+1)), uint16(n))
	case n <= math.MaxUint32:
		s.pending = binary.BigEndian.AppendUint32(append(s.pending, major|(cborOneByte+2)), uint32(n))
	default:
		s.pending = binary.BigEndian.AppendUint64(append(s.pending, major|(cborOneByte+3)), n)
	}
}

func (s *stream) flush() {
	s.emit(s.pending)
	s.pending = s.pending[:0]
}

func (s *stream) words(w Words) {
	s.head(cborBytes, uint64(len(w)))
	for len(w) > 0 {
		count := min(len(w), pieceSize)
		s.pending = append(s.pending, w[:count]...)
		w = w[count:]
		if len(s.pending) >= pieceSize {
			s.flush()
		}
	}
}

func (s *stream) values(values []Value) {
	s.head(cborArray, uint64(len(values)))
	for _, v := range values {
		s.value(v)
		if len(s.pending) >= pieceSize {
			s.flush()
		}
	}
}

func (s *stream) value(v Value) {
	switch v := v.(type) {
	case nil:
		s.pending = append(s.pending, cborNull)
	case bool:
		s.boolean(v)
	case float64:
		s.float(v)
	case string:
		s.head(cborBytes, uint64(len(v)))
		s.pending = append(s.pending, v...)
	case uint64:
		s.head(cborUnsigned, v)
	case int64:
		s.integer(v)
	case []any:
		if v == nil {
			s.value(nil)
		} else {
			s.values(v)
		}
	default:
		s.pending = append(s.pending, Marshal(v)...)
	}
}

func (s *stream) boolean(b bool) {
	if b {
		s.pending = append(s.pending, cborTrue)
	} else {
		s.pending = append(s.pending, cborFalse)
	}
}

func (s *stream) integer(n int64) {
	if n < 0 {
		s.head(cborNegative, uint64(-1-n))
	} else {
		s.head(cborUnsigned, uint64(n))
	}
}

// float takes the shortest form that loses nothing.
func (s *stream) float(x float64) {
	single := float32(x)
	switch half := float16.Fromfloat32(single); {
	case math.IsNaN(x):
		s.pending = binary.BigEndian.AppendUint16(append(s.pending, cborHalf), cborHalfNaN)
	case float64(single) != x:
		s.pending = binary.BigEndian.AppendUint64(append(s.pending, cborDouble), math.Float64bits(x))
	case half.Float32() != single:
		s.pending = binary.BigEndian.AppendUint32(append(s.pending, cborSingle), math.Float32bits(single))
	default:
		s.pending = binary.BigEndian.AppendUint16(append(s.pending, cborHalf), half.Bits())
	}
}

var (
	wordsType  = reflect.TypeFor[Words]()
	valuesType = reflect.TypeFor[[]Value]()
)

func (s *stream) reflected(v reflect.Value) {
	switch kind := v.Kind(); {
	case (kind == reflect.Pointer || kind == reflect.Slice) && v.IsNil():
		s.value(nil)
	case kind == reflect.Pointer:
		s.reflected(v.Elem())
	case v.Type() == wordsType:
		s.words(v.Bytes())
	case v.Type() == valuesType && v.CanAddr():
		s.values(*v.Addr().Interface().(*[]Value)) // the slice itself would be copied to the heap
	case kind == reflect.Slice && v.Type().Elem().Kind() != reflect.Uint8:
		s.head(cborArray, uint64(v.Len()))
		for i := range v.Len() {
			s.reflected(v.Index(i))
		}
	case kind == reflect.Struct:
		s.structure(v)
	case v.CanUint():
		s.head(cborUnsigned, v.Uint())
	case v.CanInt():
		s.integer(v.Int())
	default:
		s.value(v.Interface())
	}
}

func (s *stream) structure(v reflect.Value) {
	fields := fieldsOf(v.Type())
	if fields == nil {
		s.value(v.Interface())
		return
	}
	present := make([]*taggedField, 0, 16)
	for i := range fields {
		if !fields[i].optional || !isEmpty(v.Field(fields[i].index)) {
			present = append(present, &fields[i])
		}
	}
	s.head(cborMap, uint64(len(present)))
	for _, f := range present {
		s.pending = append(s.pending, f.key...)
		s.reflected(v.Field(f.index))
	}
}

func isEmpty(v reflect.Value) bool {
	if v.Kind() == reflect.Slice {
		return v.Len() == 0
	}
	return v.Kind() != reflect.Struct && v.IsZero()
}

type taggedField struct {
	index    int
	key      []byte
	optional bool
}

var fieldsByType sync.Map

// fieldsOf returns nil for a struct that is left to the library: one with an exported
// field that has no name in its tag.
func fieldsOf(t reflect.Type) []taggedField {
	if known, ok := fieldsByType.Load(t); ok {
		return known.([]taggedField)
	}
	var fields []taggedField
	for i := range t.NumField() {
		name, options, _ := strings.Cut(t.Field(i).Tag.Get("cbor"), ",")
		if name == "-" || !t.Field(i).IsExported() {
			continue
		}
		if name == "" {
			fields = nil
			break
		}
		key := must(textKeys.Marshal(name))
		if strings.Contains(options, "keyasint") {
			key = Marshal(must(strconv.Atoi(name)))
		}
		fields = append(fields, taggedField{i, key, strings.Contains(options, "omitempty")})
	}
	fieldsByType.Store(t, fields)
	return fields
}
