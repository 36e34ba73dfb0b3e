package media

import (
	"math"

	"github.com/umg/umg/internal/content/asset"
	"github.com/umg/umg/internal/media/audio"
	"github.com/umg/umg/lua/internal/bind"
)

const longestFade = 600

var (
	volumeField = bind.Field{Name: "volume", Type: "number?", Doc: "From 0 to 16. The default, 1, is as recorded."}
	fadeField   = bind.Field{Name: "fade", Type: "number?", Doc: "The seconds that the change takes, up to 600. The default is 0."}
)

var audioLibrary = bind.Library{
	Title: "Sound",
	Doc:   "Sounds are WAV, Ogg Vorbis, MP3 or FLAC files under `assets/`. With no window or no speakers these check their arguments and stay silent.",
	Classes: []*bind.Class{
		{Name: "umg.SoundOptions", Noun: "a table of options", Plain: true, Doc: "How to play a sound.", Fields: []bind.Field{
			volumeField,
			{Name: "pitch", Type: "number?", Doc: "The speed, from 0.01 to 16; 2 is an octave up."},
			{Name: "pan", Type: "number?", Doc: "From -1, the left speaker, to 1, the right."},
			{Name: "loop", Type: "boolean?", Doc: "Repeats it until it is stopped. Looping a sound that already loops only changes its options."},
			{Name: "x", Type: "number?", Doc: "With `y`, places it in the world: it comes from that side of the camera, and is quieter far from it."},
			{Name: "y", Type: "number?", Doc: "See `x`."},
			{Name: "range", Type: "number?", Doc: "The distance at which a placed sound falls silent. The default is 1.5 times the width of the view."},
		}},
		{Name: "umg.MusicOptions", Noun: "a table of options", Plain: true, Doc: "How to play music.", Fields: []bind.Field{
			fadeField, volumeField,
			{Name: "loop", Type: "boolean?", Doc: "`false` plays it once."},
		}},
		{Name: "umg.FadeOptions", Noun: "a table of options", Plain: true, Doc: "How to stop music.", Fields: []bind.Field{fadeField}},
	},
	Funcs: []bind.Func{
		{Name: "umg.audio.play", Params: "sound: string, options: umg.SoundOptions?", Go: playSound,
			Doc: "Plays a sound. Past 32 at once, or 6 of the same one, the oldest ends."},
		{Name: "umg.audio.stop", Params: "sound: string?", Doc: "Ends every playing of a sound, or of all sounds. Music goes on.", Go: func(c bind.Call) int {
			c.Stage.Mixer.Stop(soundArg(c, 1))
			return 0
		}},
		{Name: "umg.audio.playMusic", Params: "sound: string?, options: umg.MusicOptions?", Go: playMusic,
			Doc: "Loops a sound as the music, in place of the last, or with nil stops it. Music that is already playing goes on. A save keeps which it is."},
		{Name: "umg.audio.stopMusic", Params: "options: umg.FadeOptions?", Doc: "Ends the music.", Go: func(c bind.Call) int {
			c.Stage.StopMusic(musicOptionsArg(c, 1).Fade)
			return 0
		}},
		{Name: "umg.audio.setVolume", Params: "volume: number", Doc: "Scales all sounds and music, from 0 to 16. It starts as 1.", Go: func(c bind.Call) int {
			if c.Number(1) < 0 || c.Number(1) > audio.Loudest {
				c.Fail("volume must be from 0 to %d, not %s", audio.Loudest, bind.Describe(c.Arg(1)))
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
			Volume: r.number("volume", 1, 0, audio.Loudest), Pitch: r.number("pitch", 1, 0.01, 16), Pan: r.number("pan", 0, -1, 1),
			Loop:   table.GetString("loop").Truthy(),
			Placed: !table.GetString("x").IsNil(),
			Place: audio.Place{
				X: bind.NumberOr(table.GetString("x"), 0), Y: bind.NumberOr(table.GetString("y"), 0),
				Range: r.number("range", 0, 0, math.Inf(1)),
			},
		}
		c.Check(r.err)
		if options.Placed == table.GetString("y").IsNil() {
			c.Fail("options has only one of x and y; give both to place a sound in the world")
		}
	}
	c.Stage.PlaySound(soundArg(c, 1), options)
	return 0
}

func playMusic(c bind.Call) int {
	options := musicOptionsArg(c, 2)
	if c.Arg(1).IsNil() {
		c.Stage.StopMusic(options.Fade)
	} else {
		c.Check(c.Stage.PlayMusic(c.String(1), options))
	}
	return 0
}

func musicOptionsArg(c bind.Call, i int) audio.MusicOptions {
	options := audio.MusicOptions{Volume: 1, Loop: true}
	if table := c.Arg(i).Table(); table != nil {
		r := optionReader{rt: c.Runtime, path: "options", table: table}
		options.Volume = r.number("volume", 1, 0, audio.Loudest)
		options.Fade = r.number("fade", 0, 0, longestFade)
		loop := table.GetString("loop")
		options.Loop = loop.IsNil() || loop.Truthy()
		c.Check(r.err)
	}
	return options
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
