package stage_test

import (
	"encoding/binary"
	"math"
	"testing"
	"testing/fstest"

	"github.com/umg/umg/internal/game/stage"
	"github.com/umg/umg/internal/media/audio"
	"github.com/umg/umg/internal/state/save"
	"github.com/umg/umg/internal/state/snapshot"
)

// withTitleMusic is a stage whose @load has begun "title", which stays at 0.25. "boss" stays at 0.5.
func withTitleMusic() *stage.Stage {
	const header = "RIFF\x00\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x40\x1f\x00\x00\x01\x00\x08\x00data\x01\x00\x00\x00"
	s := newStage()
	_ = s.Assets.Add("m", fstest.MapFS{"assets/title.wav": {Data: []byte(header + "\xa0")}, "assets/boss.wav": {Data: []byte(header + "\xc0")}})
	_ = s.PlayMusic("title", audio.MusicOptions{Volume: 1, Loop: true})
	return s
}

func TestALoadPlaysTheMusicThatWasSaved(t *testing.T) {
	saveAfter := func(play func(*stage.Stage)) (player save.Player) {
		s := withTitleMusic()
		play(s)
		_ = snapshot.Unmarshal(snapshot.Marshal(s.Save()), &player)
		return player
	}
	for name, test := range map[string]struct {
		saved save.Player
		want  float32
	}{
		"changed":      {saveAfter(func(s *stage.Stage) { _ = s.PlayMusic("boss", audio.MusicOptions{Volume: 0.75, Loop: true}) }), 0.375},
		"stopped":      {saveAfter(func(s *stage.Stage) { s.StopMusic(9) }), 0},
		"played once":  {saveAfter(func(s *stage.Stage) { _ = s.PlayMusic("boss", audio.MusicOptions{Volume: 1}) }), 0},
		"never played": {save.Player{}, 0.25},
		"gone":         {save.Player{Music: &save.Music{Name: "old", Volume: 1}}, 0.25},
		"damaged":      {save.Player{Music: &save.Music{Name: "boss", Volume: math.NaN()}}, 0.25},
	} {
		s, second := withTitleMusic(), make([]byte, 8*audio.Rate)
		s.Restore(test.saved)
		_, _ = s.Mixer.Read(second)
		if got := math.Float32frombits(binary.LittleEndian.Uint32(second[len(second)-4:])); got != test.want {
			t.Errorf("%s: heard %v, want %v", name, got, test.want)
		}
	}
}
