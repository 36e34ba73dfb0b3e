package stdlib

import (
	"fmt"
	"math"
	"math/bits"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/lua/internal/tables"
)

func (lib *library) bit() functions {
	unary := func(f func(x uint32) uint32) lua.LGFunction {
		return func(L *lua.LState) int { return pushBits(L, f(lib.bits(L, 1))) }
	}
	shift := func(f func(x uint32, n int) uint32) lua.LGFunction {
		return func(L *lua.LState) int { return pushBits(L, f(lib.bits(L, 1), int(lib.bits(L, 2)&31))) }
	}
	fold := func(f func(a, b uint32) uint32) lua.LGFunction {
		return func(L *lua.LState) int {
			x := lib.bits(L, 1)
			for i := 2; i <= L.GetTop(); i++ {
				x = f(x, lib.bits(L, i))
			}
			return pushBits(L, x)
		}
	}
	return functions{
		"tobit":   unary(func(x uint32) uint32 { return x }),
		"bnot":    unary(func(x uint32) uint32 { return ^x }),
		"bswap":   unary(bits.ReverseBytes32),
		"band":    fold(func(a, b uint32) uint32 { return a & b }),
		"bor":     fold(func(a, b uint32) uint32 { return a | b }),
		"bxor":    fold(func(a, b uint32) uint32 { return a ^ b }),
		"lshift":  shift(func(x uint32, n int) uint32 { return x << n }),
		"rshift":  shift(func(x uint32, n int) uint32 { return x >> n }),
		"arshift": shift(func(x uint32, n int) uint32 { return uint32(int32(x) >> n) }),
		"rol":     shift(bits.RotateLeft32),
		"ror":     shift(func(x uint32, n int) uint32 { return bits.RotateLeft32(x, -n) }),
		"tohex":   lib.tohex,
	}
}

// bits rounds to the nearest whole number and wraps it: adding 1.5×2^52 leaves
// that in the low bits.
func (lib *library) bits(L *lua.LState, i int) uint32 {
	return uint32(math.Float64bits(lib.number(L, i) + (3 << 51)))
}

func pushBits(L *lua.LState, x uint32) int { return push(L, tables.Int(int(int32(x)))) }

func (lib *library) tohex(L *lua.LState) int {
	format, digits := "%08x", lib.integerOr(L, 2, 8)
	if digits < 0 {
		format, digits = "%08X", -digits
	}
	return pushString(L, fmt.Sprintf(format, lib.bits(L, 1))[8-min(digits, 8):])
}
