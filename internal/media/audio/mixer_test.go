package audio_test

import (
	"encoding/binary"
	"io"
	"math"
	"testing"

	"github.com/umg/umg/internal/content/asset"
	"github.com/umg/umg/internal/media/audio"
)

var plain = audio.Options{Volume: 1, Pitch: 1}

// steady is a mono sound that stays at one level.
type steady struct {
	level float32
	left  int
}

func (s *steady) Read(into []float32) (int, error) {
	count := min(len(into), s.left)
	for i := range count {
		into[i] = s.level
	}
	if s.left -= count; count == 0 {
		return 0, io.EOF
	}
	return count, nil
}

func tone(level float32, rate, length int) *asset.Sound {
	return &asset.Sound{Rate: rate, Channels: 1, Open: func() asset.Samples { return &steady{level, length} }}
}

func listen(m *audio.Mixer, length int) [][2]float32 {
	raw, heard := make([]byte, 8*length), make([][2]float32, length)
	_, _ = m.Read(raw)
	_, _ = binary.Decode(raw, binary.LittleEndian, heard)
	return heard
}

func wantLevel(t *testing.T, m *audio.Mixer, left, right float64) {
	t.Helper()
	if got := listen(m, 10)[9]; math.Abs(float64(got[0])-left) > 1e-4 || math.Abs(float64(got[1])-right) > 1e-4 {
		t.Errorf("heard %v, want %v and %v", got, left, right)
	}
}

func TestRateAndPitchSetTheLength(t *testing.T) {
	for _, test := range []struct{ rate, pitch, want int }{{audio.Rate, 1, 3000}, {audio.Rate / 2, 1, 6000}, {audio.Rate, 2, 1500}} {
		m, length := audio.NewMixer(), 0
		m.Play(tone(0.5, test.rate, 3000), audio.Options{Volume: 1, Pitch: float64(test.pitch)})
		for _, pair := range listen(m, 8000) {
			if pair[0] != 0 {
				length++
			}
		}
		if length < test.want-2 || length > test.want {
			t.Errorf("%+v lasts %d samples", test, length)
		}
	}
}

func TestVolumeAndPan(t *testing.T) {
	m := audio.NewMixer()
	m.Play(tone(0.4, audio.Rate, 99), audio.Options{Volume: 0.5, Pitch: 1, Pan: 0.5})
	wantLevel(t, m, 0.1, 0.2)
	m.SetVolume(2)
	wantLevel(t, m, 0.2, 0.4)
}

func TestALoopIsNeverDoubledAndOutlastsEffects(t *testing.T) {
	m, music, blip := audio.NewMixer(), tone(0.2, audio.Rate, 3), tone(0, audio.Rate, 9999)
	m.Play(music, audio.Options{Volume: 1, Pitch: 1, Loop: true})
	wantLevel(t, m, 0.2, 0.2)
	m.Play(music, audio.Options{Volume: 2, Pitch: 1, Loop: true})
	for range 100 {
		m.Play(tone(0, audio.Rate, 9999), plain)
	}
	m.Stop(blip)
	wantLevel(t, m, 0.4, 0.4)
	m.Stop(music)
	wantLevel(t, m, 0, 0)
}

func TestVoicesAreCapped(t *testing.T) {
	m, shot := audio.NewMixer(), tone(0.01, audio.Rate, 9999)
	m.Play(shot, plain)
	m.Play(shot, plain)
	wantLevel(t, m, 0.01, 0.01)
	for range 20 {
		m.Play(shot, plain)
		listen(m, 1)
	}
	wantLevel(t, m, 0.06, 0.06)
	for range 50 {
		m.Play(tone(0.01, audio.Rate, 9999), plain)
	}
	wantLevel(t, m, 0.32, 0.32)
}

func TestOutputStaysInRange(t *testing.T) {
	m := audio.NewMixer()
	m.Play(tone(50, audio.Rate, 99), plain)
	wantLevel(t, m, 1, 1)
	m.Play(tone(float32(math.NaN()), audio.Rate, 99), plain)
	m.Play(tone(1, audio.Rate, 0), audio.Options{Volume: 1, Pitch: 1, Loop: true})
	wantLevel(t, m, 0, 0)
}
