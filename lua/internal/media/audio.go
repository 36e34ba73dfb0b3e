package media

import (
	"github.com/umg/umg/internal/content/asset"
	"github.com/umg/umg/internal/media/audio"
	"github.com/umg/umg/lua/internal/bind"
)

const loudest = 16

var audioLibrary = bind.Library{
	Title: "Sound",
	Doc:   "Sounds are WAV or Ogg Vorbis files under `assets/`. With no window or no speakers these check their arguments and stay silent.",
	Classes: []*bind.Class{{Name: "umg.SoundOptions", Noun: "a table of options", Plain: true, Doc: "How to play a sound.", Fields: []bind.Field{
		{Name: "volume", Type: "number?", Doc: "From 0 to 16. The default, 1, is as recorded."},
		{Name: "pitch", Type: "number?", Doc: "The speed, from 0.01 to 16; 2 is an octave up."},
		{Name: "pan", Type: "number?", Doc: "From -1, the left speaker, to 1, the right."},
		{Name: "loop", Type: "boolean?", Doc: "Repeats it until it is stopped. Looping a sound that already loops only changes its options."},
	}}},
	Funcs: []bind.Func{
		{Name: "umg.audio.play", Params: "sound: string, options: umg.SoundOptions?", Go: playSound,
			Doc: "Plays a sound. Past 32 at once, or 6 of the same one, the oldest ends."},
		{Name: "umg.audio.stop", Params: "sound: string?", Doc: "Ends every playing of a sound, or of all sounds.", Go: func(c bind.Call) int {
			c.Stage.Mixer.Stop(soundArg(c, 1))
			return 0
		}},
		{Name: "umg.audio.setVolume", Params: "volume: number", Doc: "Scales all sounds, from 0 to 16. It starts as 1.", Go: func(c bind.Call) int {
			if c.Number(1) < 0 || c.Number(1) > loudest {
				c.Fail("volume must be from 0 to %d, not %s", loudest, bind.Describe(c.Arg(1)))
			}
			c.Stage.Mixer.SetVolume(c.Number(1))
			return 0
		}},
	},
}

func playSound(c bind.Call) int {
	options := audio.Options{Volume: 1, Pitch: 1}
	if table := c.Arg(2).Table(); table != nil {
		r := optionReader{rt: c.Runtime, path: "options", table: table}
		options = audio.Options{
			Volume: r.number("volume", 1, 0, loudest), Pitch: r.number("pitch", 1, 0.01, 16), Pan: r.number("pan", 0, -1, 1),
			Loop: table.GetString("loop").Truthy(),
		}
		c.Check(r.err)
	}
	c.Stage.Mixer.Play(soundArg(c, 1), options)
	return 0
}

// soundArg returns nil for an argument that is nil.
func soundArg(c bind.Call, i int) *asset.Sound {
	if c.Arg(i).IsNil() {
		return nil
	}
	sound, err := c.Stage.Assets.Sound(c.String(i))
	c.Check(err)
	return sound
}
