package columns

import (
	"math/rand/v2"

	"github.com/umg/umg/lua/internal/columns/lanes"
)

// random is math.random. The count of numbers that a chunk has drawn is carried like any
// other sum, so each call takes the number that the interpreter's would have.
func (b *builder) random(generator func() *rand.PCG, args []value) []value {
	switch first := b.generator; {
	case first == nil:
		b.generator = generator
	case first() != generator():
		b.exit("draws random numbers for two mods")
		return nil
	default:
		b.assume(func() bool { return first() == generator() })
	}
	b.spend(2 * interpretedCall)
	low, high := b.constant(1), none
	if len(args) == 1 {
		high = b.number(args[0])
	} else if len(args) > 1 {
		low, high = b.number(args[0]), b.number(args[1])
	}
	drawn := b.draws.value[0].number
	fraction := b.add(node{op: opDraw, a: drawn, mask: b.active})
	next := b.pick(b.active, b.kernel(lanes.Add, drawn, b.constant(1)), drawn)
	b.set(b.draws, variable{value: numberValue(next)})
	if high == none {
		return []value{numberValue(fraction)}
	}
	width := b.apply(lanes.Add, b.apply(lanes.Subtract, high, low), b.constant(1))
	whole := b.apply(lanes.Floor, b.apply(lanes.Multiply, fraction, width), none)
	return []value{numberValue(b.apply(lanes.Add, whole, low))}
}

// draws are a chunk's random numbers, made a batch at a time from a copy of the generator.
type draws struct {
	fractions []float64
	// generators has the copy as it was before each batch, and after the last.
	generators []rand.PCG
}

const drawBatch = 32

func (d *draws) startDraws(generator *rand.PCG) {
	d.fractions = d.fractions[:0]
	d.generators = append(d.generators[:0], *generator)
}

// fraction returns the number at an index, as math.random() would give it.
func (d *draws) fraction(index float64) float64 {
	if !(index >= 0 && index < float64(maxNodes*lanes.Rows)) { // the chance value of a trapped row
		return 0
	}
	for len(d.fractions) <= int(index) {
		generator := d.generators[len(d.generators)-1]
		var batch [drawBatch]float64
		for i := range batch {
			batch[i] = float64(int64(generator.Uint64()>>11)) / (1 << 53)
		}
		d.fractions = append(d.fractions, batch[:]...)
		d.generators = append(d.generators, generator)
	}
	return d.fractions[int(index)]
}

// advance moves the real generator past so many numbers.
func (d *draws) advance(generator *rand.PCG, drawn int) {
	batch := min(drawn/drawBatch, len(d.generators)-1)
	*generator = d.generators[batch]
	for range drawn - batch*drawBatch {
		generator.Uint64()
	}
}

func (m *machine) draw(s *step, out *lanes.Vector) lanes.Operand {
	indexes := m.numbers[s.a]
	for lane := range m.masks[s.mask].Each {
		if index := indexes.At(lane); index >= 0 && index < float64(len(m.fractions)) {
			out[lane] = m.fractions[int(index)]
		} else {
			out[lane] = m.fraction(index)
		}
	}
	return lanes.Varying(out)
}
