// Package synth makes the sounds of the bundled games from arithmetic.
package synth

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"os"
)

// Rate is in samples a second.
const Rate = 22050

// Signal gives a value at a time in seconds. It is asked once for each sample, in order.
type Signal func(t float64) float64

// Steady is a signal that never changes.
func Steady(x float64) Signal { return func(float64) float64 { return x } }

// Glide moves from one value to another, covering most of the way in the given time.
func Glide(from, to, seconds float64) Signal {
	return func(t float64) float64 { return to + (from-to)*math.Exp(-3*t/seconds) }
}

// Tone is a wave at a frequency in hertz, with this many overtones; none is a sine.
func Tone(hertz Signal, overtones int) Signal {
	phase := 0.0
	return func(t float64) (sum float64) {
		phase += 2 * math.Pi * hertz(t) / Rate
		for k := 1.0; k <= float64(1+overtones); k++ {
			sum += math.Sin(k*phase) / k
		}
		return sum
	}
}

// Noise is a hiss with little above a frequency in hertz. It is the same every time.
func Noise(hertz Signal) Signal {
	dice, first, second := rand.New(rand.NewPCG(1, 1)), 0.0, 0.0
	return func(t float64) float64 {
		share := 1 - math.Exp(-2*math.Pi*hertz(t)/Rate)
		first += share * (2*dice.Float64() - 1 - first)
		second += share * (first - second)
		return 1.5 * second / math.Sqrt(share)
	}
}

// Struck starts s at a time and a volume, and lets it die away over some seconds.
func (s Signal) Struck(at, volume, seconds float64) Signal {
	return func(t float64) float64 {
		if t -= at; t < 0 {
			return 0
		}
		return s(t) * volume * min(1, t/0.003) * math.Exp(-5*t/seconds)
	}
}

// Times multiplies s by another signal.
func (s Signal) Times(other Signal) Signal {
	return func(t float64) float64 { return s(t) * other(t) }
}

// Mix adds signals together.
func Mix(signals ...Signal) Signal {
	return func(t float64) (sum float64) {
		for _, s := range signals {
			sum += s(t)
		}
		return sum
	}
}

// Once records a signal, fading it out at the very end so that it does not click.
func Once(seconds float64, s Signal) []float64 {
	return record(seconds, s.Times(func(t float64) float64 { return min(1, (seconds-t)/0.02) }))
}

// Loop records a signal so that its end runs on into its start.
func Loop(seconds float64, s Signal) []float64 {
	samples, length := record(1.25*seconds, s), int(seconds*Rate)
	overlap := samples[length:]
	for i, x := range overlap {
		share := float64(i) / float64(len(overlap))
		samples[i] = samples[i]*share + x*(1-share)
	}
	return samples[:length]
}

func record(seconds float64, s Signal) []float64 {
	samples := make([]float64, int(seconds*Rate))
	for i := range samples {
		samples[i] = s(float64(i) / Rate)
	}
	return samples
}

// WriteWAV saves samples as 16-bit mono, rounding off the peaks that would clip.
func WriteWAV(path string, samples []float64) error {
	le, size := binary.LittleEndian, uint32(2*len(samples))
	data := append(le.AppendUint32([]byte("RIFF"), 36+size), "WAVEfmt "...)
	const formatSize, monoPCM, sixteenBits = 16, 1<<16 | 1, 16<<16 | 2
	for _, word := range []uint32{formatSize, monoPCM, Rate, 2 * Rate, sixteenBits} {
		data = le.AppendUint32(data, word)
	}
	data = le.AppendUint32(append(data, "data"...), size)
	for _, x := range samples {
		data = le.AppendUint16(data, uint16(int16(0.8*math.MaxInt16*math.Tanh(x))))
	}
	return os.WriteFile(path, data, 0o666)
}
