package native_test

import (
	"encoding/json"
	"fmt"
	"os"
	"testing/fstest"

	"github.com/umg/umg"
	"github.com/umg/umg/engine/native"
)

// A module with a function for Lua, private state that is saved, input and drawing.
func Example() {
	purse := native.Module{Name: "purse", Install: func(host native.Host) error {
		coins := 0
		host.Keep(native.State{
			Version: 1,
			Save:    func() []byte { return native.Must(json.Marshal(coins)) },
			Load: func(_ int, data []byte) error {
				if len(data) == 0 { // a save from before the module
					return nil
				}
				return json.Unmarshal(data, &coins)
			},
		})
		host.Func(native.Func{Name: "count", Doc: "Returns the coins.", Go: func() int { return coins }})
		beg := host.Action("beg", "b", "pad:y")
		host.System("begging", 0, func(float64) {
			if beg.Pressed(1) {
				coins++
			}
		})
		host.OnDraw("purse", 100, func(canvas native.Canvas) { canvas.Text(fmt.Sprint(coins), 8, 8, native.TextStyle{}) })
		return nil
	}}

	game := native.Must(umg.New(umg.Config{Mods: []string{"town"}, Modules: []native.Module{purse}, Stdout: os.Stdout, FS: fstest.MapFS{
		"town/umg_mod.json": {Data: []byte(`{ native: ["purse"] }`)},
		"town/town.lua":     {Data: []byte(`umg.on("@quit", function() print(purse.count()) end)`)},
	}}))
	_ = game.Player(1).Press("b")
	_ = game.Step()
	game.Close()
	// Output: 1
}
