// Package audio mixes the sounds that mods ask for into one stream.
//
// Nothing here touches a device. The window reads a [Mixer] into the speakers,
// and with no window or no speakers nobody reads it, so sounds cost next to
// nothing. No method tells what is playing, since a game must not depend on it.
//
// Start at mixer.go. music.go has the fades, listener.go places sounds in the
// world, and voice.go resamples them.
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

	// Loudest is the highest volume that a mod may ask for.
	Loudest = 16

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
	// Placed says that the sound comes from Place.
	Placed bool
	Place  Place
}

// Mixer is the sounds that are playing. It is safe for concurrent use.
type Mixer struct {
	mutex  sync.Mutex
	voices []voice // oldest first
	tracks []voice // of music, likewise
	sum    []float32

	// The controls have a lock of their own, so that a frame never waits for a decoder.
	controlsMutex sync.Mutex
	controls      controls
}

type controls struct {
	volume, music, effects float64
	effectsPaused          bool
	listener               Listener
}

// NewMixer returns a silent mixer at full volume.
func NewMixer() *Mixer {
	return &Mixer{controls: controls{volume: 1, music: 1, effects: 1, listener: Listener{HalfWidth: 1}}}
}

// Play starts a sound, ending the oldest if too many are playing. Looping a sound
// that already loops only changes its options.
func (m *Mixer) Play(sound *asset.Sound, options Options) {
	listener := m.readControls().listener
	loudness := listener.loudness(options)
	if loudness == 0 && !options.Loop {
		return
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	copies := 0
	for i := range m.voices {
		v := &m.voices[i]
		if v.sound != sound || v.Loop != options.Loop {
			continue
		}
		// Copies that start together would only add up to one loud one.
		if v.Loop || !v.started() && v.Pitch == options.Pitch {
			if v.Loop || loudness > listener.loudness(v.Options) {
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
	m.voices = append(m.voices, voice{sound: sound, Options: options, fade: fader{level: 1, goal: 1}})
}

// Stop ends every playing of a sound, or with nil of all sounds. Music goes on.
func (m *Mixer) Stop(sound *asset.Sound) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.voices = slices.DeleteFunc(m.voices, func(v voice) bool { return sound == nil || v.sound == sound })
}

// SetVolume is the game's own volume, which scales all sounds and music.
func (m *Mixer) SetVolume(volume float64) {
	m.controlsMutex.Lock()
	defer m.controlsMutex.Unlock()
	m.controls.volume = volume
}

// SetVolumes sets the player's own volumes, from 0 to 1, which no mod can read or change.
func (m *Mixer) SetVolumes(music, effects float64) {
	m.controlsMutex.Lock()
	defer m.controlsMutex.Unlock()
	m.controls.music, m.controls.effects = music, effects
}

// PauseEffects holds the sounds where they are, or lets them go on. Music plays throughout.
func (m *Mixer) PauseEffects(paused bool) {
	m.controlsMutex.Lock()
	defer m.controlsMutex.Unlock()
	m.controls.effectsPaused = paused
}

// SetListener moves the ears that placed sounds are heard by, even those that are playing.
func (m *Mixer) SetListener(listener Listener) {
	m.controlsMutex.Lock()
	defer m.controlsMutex.Unlock()
	m.controls.listener = listener
}

func (m *Mixer) readControls() controls {
	m.controlsMutex.Lock()
	defer m.controlsMutex.Unlock()
	return m.controls
}

// Read gives the next stretch of sound, as left and right little-endian float32
// samples at [Rate]. It never ends.
func (m *Mixer) Read(into []byte) (int, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	count := len(into) / 8 * 2
	m.sum = slices.Grow(m.sum[:0], count)[:count]
	clear(m.sum)
	c := m.readControls()
	if !c.effectsPaused {
		m.voices = m.mix(m.voices, c.listener, c.volume*c.effects)
	}
	m.tracks = m.mix(m.tracks, c.listener, c.volume*c.music)
	for i, sample := range m.sum {
		binary.LittleEndian.PutUint32(into[4*i:], math.Float32bits(limit(sample)))
	}
	return 4 * count, nil
}

// mix adds voices to the sum, and returns those that have not ended.
func (m *Mixer) mix(voices []voice, listener Listener, volume float64) []voice {
	for i := range voices {
		options := voices[i].Options
		options.Volume *= volume
		voices[i].addTo(m.sum, listener.gains(options))
	}
	return slices.DeleteFunc(voices, func(v voice) bool { return v.ended })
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
