// Package audio mixes the sounds that mods ask for into one stream.
//
// Nothing here touches a device. The window reads a [Mixer] into the speakers,
// and with no window or no speakers nobody reads it, so sounds cost next to
// nothing. No method tells what is playing, since a game must not depend on it.
//
// Start at mixer.go.
package audio

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"

	"github.com/umg/umg/internal/content/asset"
)

const (
	// Rate is how many pairs of samples the mixer gives for a second.
	Rate = 48000

	maxVoices = 32
	// maxCopies stops one gun from drowning everything else.
	maxCopies = 6
)

// Options say how to play a sound.
type Options struct {
	// Volume scales the sound, and Pitch its speed; 1 is as recorded.
	Volume, Pitch float64
	// Pan is from -1, the left speaker, to 1, the right.
	Pan  float64
	Loop bool
}

// Mixer is the sounds that are playing. It is safe for concurrent use.
type Mixer struct {
	mutex  sync.Mutex
	voices []voice // oldest first
	volume float32
	sum    []float32
}

// NewMixer returns a silent mixer at full volume.
func NewMixer() *Mixer { return &Mixer{volume: 1} }

// Play starts a sound, ending the oldest if too many are playing. Looping a sound
// that already loops only changes its options.
func (m *Mixer) Play(sound *asset.Sound, options Options) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	copies := 0
	for i := range m.voices {
		v := &m.voices[i]
		if v.sound != sound || v.Loop != options.Loop {
			continue
		}
		// Copies that start together would only add up to one loud one.
		if v.Loop || v.samples == nil && v.Pitch == options.Pitch {
			if v.Loop || options.Volume > v.Volume {
				v.Options = options
			}
			return
		}
		copies++
	}
	if copies >= maxCopies || len(m.voices) >= maxVoices {
		oldest := slices.IndexFunc(m.voices, func(v voice) bool { return !v.Loop && (copies < maxCopies || v.sound == sound) })
		m.voices = slices.Delete(m.voices, max(oldest, 0), max(oldest, 0)+1)
	}
	m.voices = append(m.voices, voice{sound: sound, Options: options})
}

// Stop ends every playing of a sound, or with nil of all sounds.
func (m *Mixer) Stop(sound *asset.Sound) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.voices = slices.DeleteFunc(m.voices, func(v voice) bool { return sound == nil || v.sound == sound })
}

// SetVolume scales all sounds.
func (m *Mixer) SetVolume(volume float64) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.volume = float32(volume)
}

// Read gives the next stretch of sound, as left and right little-endian float32
// samples at [Rate]. It never ends.
func (m *Mixer) Read(into []byte) (int, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	count := len(into) / 8 * 2
	m.sum = slices.Grow(m.sum[:0], count)[:count]
	clear(m.sum)
	for i := range m.voices {
		m.voices[i].addTo(m.sum)
	}
	m.voices = slices.DeleteFunc(m.voices, func(v voice) bool { return v.ended })
	for i, sample := range m.sum {
		binary.LittleEndian.PutUint32(into[4*i:], math.Float32bits(limit(sample*m.volume)))
	}
	return 4 * count, nil
}

// limit bends loud samples toward ±1, where clipping them would crackle.
func limit(sample float32) float32 {
	const knee = 0.75
	x := float64(sample)
	if math.IsNaN(x) {
		return 0
	}
	if over := math.Abs(x) - knee; over > 0 {
		return float32(math.Copysign(knee+(1-knee)*math.Tanh(over/(1-knee)), x))
	}
	return sample
}
