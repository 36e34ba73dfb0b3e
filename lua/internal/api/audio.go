package api

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/internal/engine/asset"
	"github.com/umg/umg/internal/engine/audio"
)

const loudest = 16

var audioLibrary = Library{
	Title: "Sound",
	Doc:   "Sounds are WAV or Ogg Vorbis files under `assets/`. With no window or no speakers these check their arguments and stay silent.",
	Classes: []*Class{{Name: "umg.SoundOptions", Noun: "a table of options", Plain: true, Doc: "How to play a sound.", Fields: []Field{
		{"volume", "number?", "From 0 to 16. The default, 1, is as recorded."},
		{"pitch", "number?", "The speed, from 0.01 to 16; 2 is an octave up."},
		{"pan", "number?", "From -1, the left speaker, to 1, the right."},
		{"loop", "boolean?", "Repeats it until it is stopped. Looping a sound that already loops only changes its options."},
	}}},
	Funcs: []Func{
		{Name: "umg.audio.play", Params: "sound: string, options: umg.SoundOptions?", Go: playSound,
			Doc: "Plays a sound. Past 32 at once, or 6 of the same one, the oldest ends."},
		{Name: "umg.audio.stop", Params: "sound: string?", Doc: "Ends every playing of a sound, or of all sounds.", Go: func(c Call) int {
			c.Stage.Mixer.Stop(c.sound(1))
			return 0
		}},
		{Name: "umg.audio.setVolume", Params: "volume: number", Doc: "Scales all sounds, from 0 to 16. It starts as 1.", Go: func(c Call) int {
			if c.Number(1) < 0 || c.Number(1) > loudest {
				c.Fail("volume must be from 0 to %d, not %s", loudest, Describe(c.Arg(1)))
			}
			c.Stage.Mixer.SetVolume(c.Number(1))
			return 0
		}},
	},
}

func playSound(c Call) int {
	options := audio.Options{Volume: 1, Pitch: 1}
	if table, ok := c.Arg(2).(*lua.LTable); ok {
		r := optionReader{rt: c.Runtime, path: "options", table: table}
		options = audio.Options{
			Volume: r.number("volume", 1, 0, loudest), Pitch: r.number("pitch", 1, 0.01, 16), Pan: r.number("pan", 0, -1, 1),
			Loop: lua.LVAsBool(table.RawGetString("loop")),
		}
		c.Check(r.err)
	}
	c.Stage.Mixer.Play(c.sound(1), options)
	return 0
}

// sound returns nil for an argument that is nil.
func (c Call) sound(i int) *asset.Sound {
	if c.Arg(i) == lua.LNil {
		return nil
	}
	sound, err := c.Stage.Assets.Sound(c.String(i))
	c.Check(err)
	return sound
}
