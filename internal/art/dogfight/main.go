// Command dogfight writes the sounds of the mod of that name. Run it with go generate.
package main

//go:generate go run . ../../../mods/dogfight/assets

import (
	"log"
	"math"
	"os"
	"path/filepath"

	"github.com/umg/umg/internal/art/synth"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("give the folder to write to")
	}
	for name, samples := range sounds() {
		if err := synth.WriteWAV(filepath.Join(os.Args[1], name+".wav"), samples); err != nil {
			log.Fatal(err)
		}
	}
}

func sounds() map[string][]float64 {
	once, mix, steady := synth.Once, synth.Mix, synth.Steady
	return map[string][]float64{
		"cannon":    once(0.2, mix(sweep(1300, 170, 0.1, 3).Struck(0, 0.5, 0.2), rush(4000, 500, 0.1).Struck(0, 0.5, 0.12))),
		"blaster":   once(0.28, sweep(760, 110, 0.25, 7).Struck(0, 0.5, 0.35)),
		"strike":    once(0.1, mix(note(27).Struck(0, 0.4, 0.1), rush(6000, 2000, 0.05).Struck(0, 0.5, 0.06))),
		"clang":     once(0.4, mix(sweep(160, 55, 0.12, 2).Struck(0, 0.8, 0.3), note(-5.4).Times(note(7)).Struck(0, 0.3, 0.4), rush(3000, 400, 0.15).Struck(0, 0.6, 0.2))),
		"blast":     once(0.8, mix(rush(2600, 160, 0.4).Struck(0, 1.1, 0.8), sweep(130, 42, 0.3, 1).Struck(0, 0.7, 0.5))),
		"explosion": once(1.8, mix(rush(3200, 90, 0.7).Struck(0, 1.5, 1.9), sweep(100, 30, 0.6, 2).Struck(0, 0.9, 1.3), rush(1500, 120, 0.5).Struck(0.17, 0.8, 1))),
		"launch":    once(0.9, mix(rush(300, 2600, 0.5).Struck(0, 0.8, 1.2), sweep(180, 60, 0.1, 1).Struck(0, 0.6, 0.2))),
		"warp":      once(1.3, mix(sweep(70, 900, 1.6, 4).Struck(0, 0.4, 1.8), sweep(72, 1350, 1.6, 0).Struck(0, 0.3, 1.6), rush(5000, 200, 0.8).Struck(0, 0.4, 1.2))),
		"lock":      once(0.25, tune(0.08, 0.16, 14, 19)),
		"alarm":     once(0.8, tune(0.16, 0.35, 10, 4, 10, 4)),
		"fanfare":   once(1.7, tune(0.14, 1.2, -9, -5, -2, 3, 7, 10)),
		"dirge":     once(2.2, tune(0.32, 1.5, -7, -11, -14, -19)),
		"engine":    synth.Loop(1, mix(synth.Noise(steady(260)).Times(steady(0.5)), synth.Tone(steady(66), 3).Times(steady(0.2)))),
	}
}

func sweep(from, to, seconds float64, overtones int) synth.Signal {
	return synth.Tone(synth.Glide(from, to, seconds), overtones)
}

func rush(from, to, seconds float64) synth.Signal { return synth.Noise(synth.Glide(from, to, seconds)) }

// note is so many semitones above the A at 440 Hz.
func note(semitones float64) synth.Signal {
	return synth.Tone(synth.Steady(440*math.Exp2(semitones/12)), 2)
}

func tune(beat, ring float64, semitones ...float64) synth.Signal {
	var notes []synth.Signal
	for i, pitch := range semitones {
		notes = append(notes, note(pitch).Struck(float64(i)*beat, 0.35, ring))
	}
	return synth.Mix(notes...)
}
