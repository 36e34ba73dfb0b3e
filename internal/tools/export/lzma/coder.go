package lzma

import "math"

// chance is that of a 0, out of certain.
type chance = uint16

const certain = 1 << 11

// sink takes bits: to write them, or to add up their price.
type sink interface {
	bit(c *chance, bit uint32)
	// plain takes bits that are as often 0 as 1, highest first.
	plain(value uint32, count int)
}

type rangeCoder struct {
	out   []byte
	low   uint64
	width uint32
}

func newRangeCoder(header []byte) *rangeCoder {
	return &rangeCoder{out: append(header, 0), width: math.MaxUint32}
}

func (r *rangeCoder) bit(c *chance, bit uint32) {
	const adaptation = 5
	bound := r.width / certain * uint32(*c)
	if bit == 0 {
		r.width = bound
		*c += (certain - *c) >> adaptation
	} else {
		r.low += uint64(bound)
		r.width -= bound
		*c -= *c >> adaptation
	}
	r.widen()
}

func (r *rangeCoder) plain(value uint32, count int) {
	for i := count - 1; i >= 0; i-- {
		r.width /= 2
		r.low += uint64(value >> i & 1 * r.width)
		r.widen()
	}
}

func (r *rangeCoder) widen() {
	if r.width < 1<<24 {
		r.width <<= 8
		r.shift()
	}
}

// shift writes the top byte of low, after carrying into those before it.
func (r *rangeCoder) shift() {
	for i, carry := len(r.out)-1, r.low>>32 != 0; carry; i-- {
		r.out[i]++
		carry = r.out[i] == 0
	}
	r.out = append(r.out, byte(r.low>>24))
	r.low = r.low & 0xffffff << 8
}

func (r *rangeCoder) finish() []byte {
	for range 4 {
		r.shift()
	}
	return r.out
}

// price is in 64ths of a bit.
type price uint32

const oneBit = 64

var prices = func() (table [certain]price) {
	for c := 1; c < certain; c++ {
		table[c] = price(math.Round(-math.Log2(float64(c)/certain) * oneBit))
	}
	return table
}()

func priceOf(c chance, bit uint32) price {
	if bit != 0 {
		c = certain - c
	}
	return prices[c%certain]
}

func (p *price) bit(c *chance, bit uint32) { *p += priceOf(*c, bit) }
func (p *price) plain(_ uint32, count int) { *p += price(count) * oneBit }
