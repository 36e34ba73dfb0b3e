package audio

import (
	"slices"

	"github.com/umg/umg/internal/content/asset"
)

// maxTracks counts the music that is playing and all that is fading out.
const maxTracks = 4

// MusicOptions say how to play music.
type MusicOptions struct {
	Volume float64
	// Fade is the seconds that the change takes.
	Fade float64
	Loop bool
}

// PlayMusic fades a sound in, and whatever music was playing out. If the sound can
// still be heard it goes on from where it is. With nil, the music only fades out.
func (m *Mixer) PlayMusic(sound *asset.Sound, options MusicOptions) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	track := voice{sound: sound, Options: Options{Volume: 1, Pitch: 1}}
	if at := slices.IndexFunc(m.tracks, func(v voice) bool { return v.sound == sound }); at >= 0 {
		track = m.tracks[at]
		m.tracks = slices.Delete(m.tracks, at, at+1)
	}
	m.tracks = slices.DeleteFunc(m.tracks, func(v voice) bool { return !v.started() })
	for i := range m.tracks {
		m.tracks[i].fadeOut(options.Fade)
	}
	if sound == nil {
		return
	}
	track.Loop = options.Loop
	track.leaving = false
	track.fade.aim(options.Volume, options.Fade)
	m.tracks = append(m.tracks, track)
	m.tracks = slices.Delete(m.tracks, 0, max(len(m.tracks)-maxTracks, 0))
}

// TakeOver lets music go on unbroken when a load or a reload replaces the game
// whose mixer was old, if both games play the same recording.
func (m *Mixer) TakeOver(old *Mixer) {
	old.mutex.Lock()
	playing := old.tracks
	old.tracks = nil
	old.mutex.Unlock()

	m.mutex.Lock()
	defer m.mutex.Unlock()
	for i := range m.tracks {
		track := &m.tracks[i]
		at := slices.IndexFunc(playing, func(v voice) bool { return v.sound.Checksum == track.sound.Checksum })
		if at >= 0 && !track.started() {
			track.resampler = playing[at].resampler
			track.gains = playing[at].gains
			track.fade.level = playing[at].fade.level
			track.fade.aim(track.fade.goal, 0)
		}
	}
}

// fader moves a level toward a goal, a little with each sample.
type fader struct{ level, goal, step float64 }

// shortestFade is too quick to hear, and slow enough not to click.
const shortestFade = 0.005

// aim leaves a fade toward the same goal alone unless it can be ended sooner, so
// that a mod may ask on every tick.
func (f *fader) aim(goal, seconds float64) {
	step := max(goal-f.level, f.level-goal) / (max(seconds, shortestFade) * Rate)
	if goal == f.goal {
		step = max(step, f.step)
	}
	f.goal, f.step = goal, step
}

func (f *fader) next() float32 {
	if f.level != f.goal {
		f.level = min(max(f.goal, f.level-f.step), f.level+f.step)
	}
	return float32(f.level)
}
