package main

import (
	"bytes"
	"encoding/binary"
	"math"
)

const sampleRate = 16000

// wave gives a level from -1 to 1 after so many cycles.
type wave func(cycles float64) float64

func sine(cycles float64) float64     { return math.Sin(2 * math.Pi * cycles) }
func triangle(cycles float64) float64 { return 4*math.Abs(cycles-math.Floor(cycles)-0.5) - 1 }
func square(cycles float64) float64   { return math.Copysign(0.6, sine(cycles)) }
func hiss(cycles float64) float64     { return 2*noise(int(cycles), 1) - 1 }

// tone slides from one pitch to another, in hertz, as it dies away.
type tone struct {
	wave            wave
	start, seconds  float64
	from, to, level float64
}

// sound is tones played together.
type sound []tone

// notes plays semitones above the A at 440 Hz one after another.
func notes(w wave, step, ring, level float64, semitones ...float64) sound {
	var s sound
	for i, semitone := range semitones {
		pitch := 440 * math.Exp2(semitone/12)
		s = append(s, tone{w, float64(i) * step, ring, pitch, pitch, level})
	}
	return s
}

// later returns the sound delayed.
func (s sound) later(seconds float64) sound {
	delayed := make(sound, len(s))
	for i, t := range s {
		t.start += seconds
		delayed[i] = t
	}
	return delayed
}

func (s sound) mix() []float64 {
	const attack = 40 // samples; a sudden start would click
	var levels []float64
	for _, t := range s {
		first, count := int(t.start*sampleRate), int(t.seconds*sampleRate)
		cycles := 0.0
		levels = append(levels, make([]float64, max(0, first+count-len(levels)))...)
		for i := range count {
			done := float64(i) / float64(count)
			cycles += t.from * math.Pow(t.to/t.from, done) / sampleRate
			levels[first+i] += t.wave(cycles) * t.level * (1 - done) * (1 - done) * min(float64(i)/attack, 1)
		}
	}
	return levels
}

// encode writes 16-bit mono WAV.
func (s sound) encode() ([]byte, error) {
	levels := s.mix()
	samples := make([]int16, len(levels))
	for i, level := range levels {
		samples[i] = int16(math.Tanh(level) * math.MaxInt16)
	}
	size := uint32(2 * len(samples))
	var out bytes.Buffer
	for _, part := range []any{
		[]byte("RIFF"), 36 + size, []byte("WAVEfmt "), uint32(16), []uint16{1, 1},
		[]uint32{sampleRate, 2 * sampleRate}, []uint16{2, 16}, []byte("data"), size, samples,
	} {
		if err := binary.Write(&out, binary.LittleEndian, part); err != nil {
			return nil, err
		}
	}
	return out.Bytes(), nil
}
