package umg_test

import (
	"bytes"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/umg/umg"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

// walker stands in for an embed.FS, or for os.DirFS("mods").
var walker = fstest.MapFS{
	"walker/umg_mod.json": {Data: []byte(`{ type: "playable", api: 2, uses: ["base"] }`)},
	"walker/walker.lua": {Data: []byte(`
		local hero = umg.spawn({ x = 0, y = 0, input = {}, circle = { radius = 9 }, color = "#f00" })
		umg.on("@tick", function() hero.x = hero.x + hero.input.moveX end)
		umg.expose("walker", { where = function() return hero.x, hero.y end })`)},
}

func Example() {
	game, err := umg.New(umg.Config{Mods: []string{"walker"}, FS: walker})
	if err != nil {
		log.Fatal(err)
	}
	defer game.Close()
	if err := game.Player(1).Press("right"); err != nil {
		log.Fatal(err)
	}
	for game.Ticks() < 60 {
		if err := game.Step(); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(game.Call("walker.where"))
	// Output: [60 0] <nil>
}

// A module that is always on declares components and systems with no manifest asking for them.
func ExampleConfig_modules() {
	ageing := native.Module{Name: "ageing", Always: true, Install: func(host native.Host) error {
		age := host.Component(ecs.Spec{Name: "age", Kind: ecs.KindNumber})
		aged := native.Must(host.World().Group(age))
		host.System("ageing", 0, func(float64) {
			for _, table := range aged.Tables() {
				ages := table.Column(age.Field("")).Floats()
				for row := range table.Len() {
					ages[row]++
				}
			}
		})
		return nil
	}}
	game := native.Must(umg.New(umg.Config{Mods: []string{"walker"}, FS: walker, Modules: []native.Module{ageing}}))
	defer game.Close()

	age := game.World().FindComponent("age")
	tree := native.Must(game.World().Spawn(nil, ecs.Assignment{Component: age, Value: ecs.Number(100)}))
	fmt.Println(game.Step(), age.Get(tree).Float())
	// Output: <nil> 101
}

func ExampleHost_SaveTo() {
	game := native.Must(umg.New(umg.Config{Mods: []string{"walker"}, FS: walker}))
	defer game.Close()
	var save bytes.Buffer
	if err := game.SaveTo(&save); err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Step(), game.Ticks())
	fmt.Println(game.LoadFrom(&save), game.Ticks())
	// Output:
	// <nil> 1
	// <nil> 0
}

func ExampleHost_Frame() {
	game := native.Must(umg.New(umg.Config{Mods: []string{"walker"}, FS: walker}))
	defer game.Close()
	frame, err := game.Frame()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(frame.Bounds(), frame.At(640, 360))
	// Output: (0,0)-(1280,720) {255 0 0 255}
}
