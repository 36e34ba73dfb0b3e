// Package lanes applies one operation to a chunk of numbers at a time. Every
// kernel is written in plain Go, and most have an AVX2 twin that gives the same bits.
package lanes

import "math/bits"

const (
	// Rows is the size of a chunk: few enough that a loop's vectors stay in the cache.
	Rows = 64 * len(Mask{})
	// Block is how many lanes a kernel takes at a step. It may run over N to finish one.
	Block = 8
)

// Vector is a number for each row of a chunk.
type Vector [Rows]float64

// Operand is a vector, or one number that stands for all the lanes.
type Operand struct {
	vector *Vector
	wrap   int // is ANDed with an index: all ones, or 0 to stay on the first block
}

// Varying returns all of v as an operand.
func Varying(v *Vector) Operand { return Operand{v, Rows - 1} }

// Uniform returns x as an operand, using the start of v to hold it.
func Uniform(v *Vector, x float64) Operand {
	*(*[Block]float64)(v[:]) = [Block]float64{x, x, x, x, x, x, x, x}
	return Operand{vector: v}
}

// IsUniform says whether the operand is one number. The zero Operand is.
func (o Operand) IsUniform() bool { return o.wrap == 0 }

// IsIn says whether the operand is held in v.
func (o Operand) IsIn(v *Vector) bool { return o.vector == v }

// At returns one lane.
func (o Operand) At(lane int) float64 { return o.vector[lane&o.wrap&(Rows-1)] }

// CopyTo fills out with the operand's first lanes.
func (o Operand) CopyTo(out []float64) {
	if !o.IsUniform() {
		copy(out, o.vector[:])
		return
	}
	Fill(out, o.vector[0])
}

// Fill sets all of out to x.
func Fill(out []float64, x float64) {
	const byHand = 32
	for i := range out[:min(len(out), byHand)] {
		out[i] = x
	}
	for filled := byHand; filled < len(out); filled *= 2 {
		copy(out[filled:], out[:filled])
	}
}

// Mask is a set of lanes. Its operations are written out, which is quicker than a loop.
type Mask [8]uint64

// SetFirst makes m the first n lanes.
func (m *Mask) SetFirst(n int) {
	*m = Mask{}
	for i := 0; 64*i < n; i++ {
		m[i] = 1<<uint(n-64*i) - 1
	}
}

// And makes m the lanes that are in both a and b.
func (m *Mask) And(a, b *Mask) {
	m[0], m[1], m[2], m[3] = a[0]&b[0], a[1]&b[1], a[2]&b[2], a[3]&b[3]
	m[4], m[5], m[6], m[7] = a[4]&b[4], a[5]&b[5], a[6]&b[6], a[7]&b[7]
}

// Or makes m the lanes that are in a or b.
func (m *Mask) Or(a, b *Mask) {
	m[0], m[1], m[2], m[3] = a[0]|b[0], a[1]|b[1], a[2]|b[2], a[3]|b[3]
	m[4], m[5], m[6], m[7] = a[4]|b[4], a[5]|b[5], a[6]|b[6], a[7]|b[7]
}

// AndNot makes m the lanes that are in a but not b.
func (m *Mask) AndNot(a, b *Mask) {
	m[0], m[1], m[2], m[3] = a[0]&^b[0], a[1]&^b[1], a[2]&^b[2], a[3]&^b[3]
	m[4], m[5], m[6], m[7] = a[4]&^b[4], a[5]&^b[5], a[6]&^b[6], a[7]&^b[7]
}

// Add puts a lane in m.
func (m *Mask) Add(lane int) { m[lane>>6] |= 1 << (lane & 63) }

// Remove takes a lane out of m.
func (m *Mask) Remove(lane int) { m[lane>>6] &^= 1 << (lane & 63) }

// IsEmpty says whether m has no lanes.
func (m *Mask) IsEmpty() bool { return m[0]|m[1]|m[2]|m[3]|m[4]|m[5]|m[6]|m[7] == 0 }

// Has says whether a lane is in m.
func (m *Mask) Has(lane int) bool { return m[lane>>6]&(1<<(lane&63)) != 0 }

// Next returns the first lane in m that is not before from, or Rows.
func (m *Mask) Next(from int) int {
	for ; from < Rows; from = from | 63 + 1 {
		if rest := m[from>>6] >> (from & 63); rest != 0 {
			return from + bits.TrailingZeros64(rest)
		}
	}
	return Rows
}

// Each yields the lanes in m, in order.
func (m *Mask) Each(yield func(int) bool) {
	for i, word := range m {
		for ; word != 0; word &= word - 1 {
			if !yield(64*i + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// Args is what a kernel works on. Out is never one of the operands, but for
// a varying B in Select.
type Args struct {
	Out     *Vector
	Mask    *Mask // a comparison's result, Select's choice, or the lanes that matter
	A, B, C Operand
	N       int
	missed  int // not 0 if vector code left lanes as NaN, for Go to work out
}

// IsUniform says whether all the operands are.
func (k *Args) IsUniform() bool { return k.A.wrap|k.B.wrap|k.C.wrap == 0 }

// Kernel is one operation on N lanes.
type Kernel func(*Args)

// Run applies a kernel that gives numbers. If the operands are uniform, so is
// the result, and it is worked out just once.
func (k Kernel) Run(args *Args) Operand {
	if !args.IsUniform() {
		k(args)
		return Varying(args.Out)
	}
	n, mask := args.N, args.Mask
	args.N, args.Mask = 1, &firstLane
	k(args)
	args.N, args.Mask = n, mask
	return Uniform(args.Out, args.Out[0])
}

var firstLane = Mask{1}

// Op names a kernel.
type Op uint8

// Operations on every lane.
const (
	Copy Op = iota
	Add
	Subtract
	Multiply
	Divide
	MultiplyAdd // A*B + C, rounded twice
	Negate
	Abs
	Floor
	Ceil
	Sqrt
	Min // A if it is less than B, else B
	Max // A if it is greater than B, else B
	// Select takes A for the lanes in Mask, and B for the rest.
	Select

	// Comparisons, which set Mask. Lanes from N on are left with any value.
	Less
	LessOrEqual
	Equal
	Within // B <= A <= C, where B and C are uniform

	// Costly functions, which may skip the lanes that are not in Mask.
	Sin
	Cos
	Atan2

	ops
)

// Kernels holds the fastest kernel for each operation on this processor.
var Kernels = accelerated(portable)
