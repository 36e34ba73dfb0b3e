package lights_test

import (
	"fmt"
	"testing/fstest"

	"github.com/umg/umg"
	"github.com/umg/umg/engine/native"
)

func Example() {
	game := native.Must(umg.New(umg.Config{Mods: []string{"cave"}, FS: fstest.MapFS{
		"cave/umg_mod.json": {Data: []byte(`{ uses: ["base", "lights"] }`)},
		"cave/cave.lua": {Data: []byte(`lights.setAmbient("#000")
			umg.spawn({ x = 0, y = 0, circle = { radius = 100 }, light = { radius = 30 } })`)},
	}}))
	defer game.Close()
	_ = game.Player(1).Resize(200, 100)
	_ = game.Step()
	frame := native.Must(game.Frame())
	fmt.Println(frame.RGBAAt(100, 50).R > 200, frame.RGBAAt(180, 50))
	// Output: true {0 0 0 255}
}
