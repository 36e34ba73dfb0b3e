package number

import (
	"math"
	"math/rand/v2"
)

const (
	// The ziggurat covers half the bell curve with strips of equal area. The lowest
	// also stands for the tail, which begins at tailStart.
	stripCount = 128
	stripArea  = 9.91256303526217e-3
	tailStart  = 3.442619855899
)

// strip is one layer of the ziggurat. An int32 times scale is a point across it,
// and is under the curve for sure if its size is below inside.
type strip struct {
	inside        uint32
	scale, height float32
}

var strips = func() (table [stripCount]strip) {
	edge := tailStart
	width := stripArea / bell(edge)
	table[0] = strip{uint32(edge / width * (1 << 31)), float32(width / (1 << 31)), 1}
	for i := stripCount - 1; i >= 1; i-- {
		narrower := 0.0
		if i > 1 {
			narrower = math.Sqrt(-2 * Log(stripArea/edge+bell(edge)))
		}
		table[i] = strip{uint32(narrower / edge * (1 << 31)), float32(edge / (1 << 31)), float32(bell(edge))}
		edge = narrower
	}
	return table
}()

func bell(x float64) float64 { return Exp(-0.5 * x * x) }

// Normal draws a normally distributed number by Marsaglia and Tsang's ziggurat. It follows
// the same sequence as [rand.Rand.NormFloat64], whose rare slow cases differ by processor.
func Normal(random *rand.Rand) float64 {
	for {
		drawn := random.Uint64()
		across, i := float64(int32(drawn)), drawn>>32%stripCount
		s := &strips[i]
		x := float64(across * float64(s.scale))
		switch {
		case math.Abs(across) < float64(s.inside):
			return x
		case i == 0:
			return math.Copysign(normalTail(random), across)
		case s.height+float32(float32(random.Float64())*(strips[i-1].height-s.height)) < float32(bell(x)):
			return x
		}
	}
}

func normalTail(random *rand.Rand) float64 {
	for {
		x := float64(-Log(random.Float64()) * (1 / tailStart))
		if -2*Log(random.Float64()) >= x*x {
			return tailStart + x
		}
	}
}
