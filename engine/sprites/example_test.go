package sprites_test

import (
	"fmt"
	"testing/fstest"

	"github.com/umg/umg"
	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/engine/sprites"
)

func ExampleAnimationEnded() {
	game := native.Must(umg.New(umg.Config{Mods: []string{"puff"}, FS: fstest.MapFS{
		"puff/umg_mod.json": {Data: []byte(`{ uses: ["base", "sprites"] }`)},
		"puff/puff.lua": {Data: []byte(`
			local fade = { from = 1, to = 2, fps = 10, loop = false }
			sprites.define("puff", { image = "normalHandgunBullet", width = 1, height = 1, tags = { fade = fade } })
			umg.spawn({ x = 0, y = 0, sprite = { sheet = "puff", tag = "fade" } })`)},
	}}))
	defer game.Close()
	ended := native.Must(bus.FindEvent[sprites.AnimationEnded](game.Bus(), "animationEnded"))
	native.Must(ended.On(bus.Options{}, func(e sprites.AnimationEnded) { fmt.Println(e.Tag, "has ended") }))
	for range 30 {
		_ = game.Step()
	}
	// Output: fade has ended
}
