package media

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/internal/content/asset"
	"github.com/umg/umg/internal/media/audio"
	"github.com/umg/umg/lua/internal/api"
)

const loudest = 16

var audioLibrary = api.Library{
	Title: "Sound",
	Doc:   "Sounds are WAV or Ogg Vorbis files under `assets/`. With no window or no speakers these check their arguments and stay silent.",
	Classes: []*api.Class{{Name: "umg.SoundOptions", Noun: "a table of options", Plain: true, Doc: "How to play a sound.", Fields: []api.Field{
		{Name: "volume", Type: "number?", Doc: "From 0 to 16. The default, 1, is as recorded."},
		{Name: "pitch", Type: "number?", Doc: "The speed, from 0.01 to 16; 2 is an octave up."},
		{Name: "pan", Type: "number?", Doc: "From -1, the left speaker, to 1, the right."},
		{Name: "loop", Type: "boolean?", Doc: "Repeats it until it is stopped. Looping a sound that already loops only changes its options."},
	}}},
	Funcs: []api.Func{
		{Name: "umg.audio.play", Params: "sound: string, options: umg.SoundOptions?", Go: playSound,
			Doc: "Plays a sound. Past 32 at once, or 6 of the same one, the oldest ends."},
		{Name: "umg.audio.stop", Params: "sound: string?", Doc: "Ends every playing of a sound, or of all sounds.", Go: func(c api.Call) int {
			c.Stage.Mixer.Stop(soundArg(c, 1))
			return 0
		}},
		{Name: "umg.audio.setVolume", Params: "volume: number", Doc: "Scales all sounds, from 0 to 16. It starts as 1.", Go: func(c api.Call) int {
			if c.Number(1) < 0 || c.Number(1) > loudest {
				c.Fail("volume must be from 0 to %d, not %s", loudest, api.Describe(c.Arg(1)))
			}
			c.Stage.Mixer.SetVolume(c.Number(1))
			return 0
		}},
	},
}

func playSound(c api.Call) int {
	options := audio.Options{Volume: 1, Pitch: 1}
	if table, ok := c.Arg(2).(*lua.LTable); ok {
		r := optionReader{rt: c.Runtime, path: "options", table: table}
		options = audio.Options{
			Volume: r.number("volume", 1, 0, loudest), Pitch: r.number("pitch", 1, 0.01, 16), Pan: r.number("pan", 0, -1, 1),
			Loop: lua.LVAsBool(table.RawGetString("loop")),
		}
		c.Check(r.err)
	}
	c.Stage.Mixer.Play(soundArg(c, 1), options)
	return 0
}

// soundArg returns nil for an argument that is nil.
func soundArg(c api.Call, i int) *asset.Sound {
	if c.Arg(i) == lua.LNil {
		return nil
	}
	sound, err := c.Stage.Assets.Sound(c.String(i))
	c.Check(err)
	return sound
}
