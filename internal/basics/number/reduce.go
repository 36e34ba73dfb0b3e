package number

import (
	"math"
	"math/bits"
)

// twoOverPi is 2/π in binary. The point comes after the first two words.
var twoOverPi = [...]uint64{
	0x0000000000000000, 0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
	0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4,
	0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b,
	0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab,
}

// reduce writes a finite angle that is not negative as some quarter turns, of
// which the low two bits are right, plus a rest of at most π/4 either way.
func reduce(angle float64) (quarters uint64, rest wide) {
	if angle < MaxAngle {
		rounded := float64(angle*(2/math.Pi)) + Rounder
		turns := rounded - Rounder
		rest = sum(angle-float64(turns*QuarterTurn[0]), -float64(turns*QuarterTurn[1]))
		rest = rest.add(wide{-float64(turns * QuarterTurn[2]), 0})
		// QuarterTurn is out by about 2^-101, which must not show in a rest that is small.
		if math.Abs(rest.hi) >= turns*0x1p-40 {
			return math.Float64bits(rounded), rest
		}
	}
	return reduceExactly(angle)
}

// reduceExactly is reduce for an angle from π/4 up, by Payne and Hanek's method: it multiplies
// by only those 192 bits of 2/π that give neither whole turns nor too little to matter.
func reduceExactly(angle float64) (quarters uint64, rest wide) {
	mantissa, exponent := unpack(angle)
	start := uint(exponent + 128 - 2)
	window := func(i uint) uint64 {
		word, shift := start/64+i, start%64
		return twoOverPi[word]<<shift | twoOverPi[word+1]>>(64-shift)
	}
	fromLow, _ := bits.Mul64(mantissa, window(2))
	high, low := bits.Mul64(mantissa, window(1))
	low, carry := bits.Add64(low, fromLow, 0)
	high += mantissa*window(0) + carry

	// high and low are now a fraction of a whole turn. Without its top two bits, it is a signed fraction of a quarter.
	quarters = (high + 1<<61) >> 62
	const pieceBits, pieceMask = 42, 1<<42 - 1
	top := float64(int64(high<<2) >> (64 - pieceBits))
	middle := float64((high<<22 | low>>pieceBits) & pieceMask)
	bottom := float64(low & pieceMask)
	fraction := sum(float64(top*0x1p-42), float64(middle*0x1p-84)).add(wide{float64(bottom * 0x1p-126), 0})
	return quarters, fraction.mul(halfPi)
}
