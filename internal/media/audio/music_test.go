package audio_test

import (
	"math"
	"testing"

	"github.com/umg/umg/internal/media/audio"
)

var looped = audio.MusicOptions{Volume: 1, Loop: true}

// wantAfter listens for some seconds, and checks how the left speaker ends.
func wantAfter(t *testing.T, m *audio.Mixer, seconds, want float64) {
	t.Helper()
	heard := listen(m, int(seconds*audio.Rate))
	if got := heard[len(heard)-1][0]; math.Abs(float64(got)-want) > 1e-3 {
		t.Errorf("heard %v, want %v", got, want)
	}
}

func TestMusicAndEffectsHaveTheirOwnVolumes(t *testing.T) {
	m := audio.NewMixer()
	m.PlayMusic(tone(0.4, audio.Rate, 99), looped)
	m.Play(tone(0.1, audio.Rate, 99999), plain)
	wantAfter(t, m, 0.1, 0.5)
	m.SetVolumes(0.5, 1)
	wantAfter(t, m, 0.1, 0.3)
	m.PauseEffects(true)
	wantAfter(t, m, 3, 0.2)
	m.PauseEffects(false)
	wantAfter(t, m, 0.1, 0.3)
	m.SetVolumes(1, 0)
	wantAfter(t, m, 0.1, 0.4)
	m.Stop(nil)
	wantAfter(t, m, 0.1, 0.4)
}

func TestMusicCrossfadesHoweverOftenItIsAskedFor(t *testing.T) {
	m, calm, battle := audio.NewMixer(), tone(0.2, audio.Rate, 999), tone(0.6, 44100, 999)
	slowly := audio.MusicOptions{Volume: 1, Fade: 1, Loop: true}
	m.PlayMusic(calm, slowly)
	wantAfter(t, m, 0.5, 0.1)
	wantAfter(t, m, 0.5, 0.2)
	for i := range 4 {
		m.PlayMusic(battle, slowly)
		wantAfter(t, m, 0.25, 0.3+0.1*float64(i))
	}
	m.PlayMusic(nil, slowly)
	wantAfter(t, m, 0.5, 0.3)
	wantAfter(t, m, 0.5, 0)
}

func TestMusicLoopsWithNoGap(t *testing.T) {
	m := audio.NewMixer()
	m.PlayMusic(tone(0.5, 44100, 1500), looped)
	for at, pair := range listen(m, 9000)[300:] {
		if math.Abs(float64(pair[0])-0.5) > 1e-5 {
			t.Fatalf("sample %d is %v", at, pair)
		}
	}
}

func TestTheSameMusicGoesOnInTheNextGame(t *testing.T) {
	for checksum, want := range map[uint32]float64{0: 0, 1: 0.5} {
		old, next, once := audio.NewMixer(), audio.NewMixer(), audio.MusicOptions{Volume: 1}
		old.PlayMusic(tone(0.5, audio.Rate, audio.Rate), once)
		wantAfter(t, old, 0.75, 0.5)
		reloaded := tone(0.5, audio.Rate, audio.Rate)
		reloaded.Checksum = checksum
		next.PlayMusic(reloaded, once)
		next.TakeOver(old)
		wantAfter(t, next, 0.2, 0.5)
		wantAfter(t, next, 0.2, want)
	}
}

func TestPlacedSoundsFollowTheListener(t *testing.T) {
	m := audio.NewMixer()
	m.Play(tone(0.5, audio.Rate, 99), audio.Options{Volume: 1, Pitch: 1, Loop: true, Placed: true, Place: audio.Place{X: 100}})
	for listener, want := range map[audio.Listener][2]float64{
		{X: 100, HalfWidth: 100}:         {0.5, 0.5},
		{HalfWidth: 100}:                 {0.1, 0.5},
		{HalfWidth: 100, Rot: math.Pi}:   {0.5, 0.1},
		{X: 100, Y: 200, HalfWidth: 100}: {0.25, 0.25},
		{X: 400, HalfWidth: 100}:         {0, 0},
	} {
		m.SetListener(listener)
		wantLevel(t, m, want[0], want[1])
	}
}

func TestSoundsOutOfEarshotTakeNoVoice(t *testing.T) {
	m := audio.NewMixer()
	m.Play(tone(0.5, audio.Rate, 9999), plain)
	for range 100 {
		m.Play(tone(0.5, audio.Rate, 9999), audio.Options{Volume: 1, Pitch: 1, Placed: true, Place: audio.Place{X: 60, Range: 50}})
	}
	wantLevel(t, m, 0.5, 0.5)
}
