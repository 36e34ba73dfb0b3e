package snapshot

import (
	"math"
	"reflect"

	"github.com/fxamacker/cbor/v2"
)

const maxNesting = 128

// Lua's strings are any bytes, so all strings but the names of fields go as CBOR's byte strings.
var (
	encoding = must(cbor.EncOptions{
		ShortestFloat: cbor.ShortestFloat16,
		String:        cbor.StringToByteString,
		OmitEmpty:     cbor.OmitEmptyGoValue,
	}.EncMode())
	textKeys = must(cbor.EncOptions{}.EncMode())
	decoding = must(cbor.DecOptions{
		MaxNestedLevels:       maxNesting,
		MaxArrayElements:      math.MaxInt32,
		IndefLength:           cbor.IndefLengthForbidden,
		TagsMd:                cbor.TagsForbidden,
		ByteStringToString:    cbor.ByteStringToStringAllowed,
		DefaultByteStringType: reflect.TypeFor[string](),
	}.DecMode())
)

// Marshal returns plain data as CBOR.
func Marshal(data any) []byte { return must(encoding.Marshal(data)) }

// Unmarshal reads what [Marshal] wrote. It checks the syntax alone: a [Value]
// may come out as anything, and a reference may lead nowhere.
func Unmarshal(encoded []byte, into any) error { return decoding.Unmarshal(encoded, into) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
