package stdlib

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/umg/umg/lua/internal/vm"
)

func bitFunctions() functions {
	unary := func(f func(x uint32) uint32) vm.Native {
		return func(c vm.Call) int { return returnBits(c, f(bitsArg(c, 1))) }
	}
	shift := func(f func(x uint32, n int) uint32) vm.Native {
		return func(c vm.Call) int { return returnBits(c, f(bitsArg(c, 1), int(bitsArg(c, 2)&31))) }
	}
	fold := func(f func(a, b uint32) uint32) vm.Native {
		return func(c vm.Call) int {
			x := bitsArg(c, 1)
			for i := 2; i <= len(c.Args); i++ {
				x = f(x, bitsArg(c, i))
			}
			return returnBits(c, x)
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
		"tohex":   tohex,
	}
}

// bitsArg rounds to the nearest whole number and wraps it: adding 1.5×2^52 leaves that
// in the low bits.
func bitsArg(c vm.Call, i int) uint32 { return uint32(math.Float64bits(numberArg(c, i) + (3 << 51))) }

func returnBits(c vm.Call, x uint32) int { return c.ReturnOne(vm.Int(int(int32(x)))) }

func tohex(c vm.Call) int {
	format, digits := "%08x", integerOr(c, 2, 8)
	if digits < 0 {
		format, digits = "%08X", -digits
	}
	c.Charge(directiveCost)
	return returnString(c, fmt.Sprintf(format, bitsArg(c, 1))[8-min(digits, 8):])
}
