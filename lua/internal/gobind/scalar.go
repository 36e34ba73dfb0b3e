package gobind

import (
	"math"
	"reflect"
	"unsafe"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/vm"
)

var boolCodec = codec{
	luaType: "boolean",
	push:    func(from unsafe.Pointer) vm.Value { return vm.Bool(*(*bool)(from)) },
	pull: func(v vm.Value, into unsafe.Pointer) error {
		if v.Kind() != vm.KindBool {
			return mustBe("true or false", v)
		}
		*(*bool)(into) = v.Truthy()
		return nil
	},
}

var stringCodec = codec{
	luaType: "string",
	push:    func(from unsafe.Pointer) vm.Value { return vm.String(*(*string)(from)) },
	pull: func(v vm.Value, into unsafe.Pointer) error {
		if !v.IsString() {
			return mustBe("a string", v)
		}
		*(*string)(into) = v.Text()
		return nil
	},
}

var floatCodec = codec{
	isFloat: true,
	luaType: "number",
	push:    func(from unsafe.Pointer) vm.Value { return vm.Number(*(*float64)(from)) },
	pull: func(v vm.Value, into unsafe.Pointer) error {
		if math.IsNaN(v.Float()) {
			return mustBe("a number", v)
		}
		*(*float64)(into) = v.Float()
		return nil
	},
}

var float32Codec = codec{
	luaType: "number",
	push:    func(from unsafe.Pointer) vm.Value { return vm.Number(float64(*(*float32)(from))) },
	pull: func(v vm.Value, into unsafe.Pointer) error {
		x := v.Float()
		if math.IsNaN(x) {
			return mustBe("a number", v)
		}
		if math.Abs(x) > math.MaxFloat32 && !math.IsInf(x, 0) {
			return mustBe("a number that fits in 32 bits", v)
		}
		*(*float32)(into) = float32(x)
		return nil
	},
}

func integerCodec(t reflect.Type) *codec {
	signed := reflect.Zero(t).CanInt()
	switch t.Bits() {
	case 8:
		return integerOf[int8, uint8](signed, 8)
	case 16:
		return integerOf[int16, uint16](signed, 16)
	case 32:
		return integerOf[int32, uint32](signed, 32)
	}
	return integerOf[int64, uint64](signed, 64)
}

type integer interface {
	int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64
}

func integerOf[Signed, Unsigned integer](signed bool, bits int) *codec {
	if signed {
		half := math.Ldexp(1, bits-1)
		return integerWithin[Signed](-half, half-1)
	}
	return integerWithin[Unsigned](0, math.Ldexp(1, bits)-1)
}

func integerWithin[T integer](low, high float64) *codec {
	const exact = 1 << 53 // beyond this a Lua number skips integers
	allowed := ecs.Range{Min: max(low, -exact), Max: min(high, exact), Whole: true}
	return &codec{
		luaType: "integer",
		push:    func(from unsafe.Pointer) vm.Value { return vm.Number(float64(*(*T)(from))) },
		pull: func(v vm.Value, into unsafe.Pointer) error {
			switch {
			case allowed.Holds(v.Float()):
				*(*T)(into) = T(v.Float())
				return nil
			case allowed.Min == -exact:
				return mustBe("a whole number", v)
			}
			return mustBe(allowed.String(), v)
		},
	}
}
