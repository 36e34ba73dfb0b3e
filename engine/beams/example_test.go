package beams_test

import (
	"fmt"

	"github.com/umg/umg"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

// From Go, a beam is a component like any other.
func Example() {
	game := native.Must(umg.New(umg.Config{Mods: []string{"beams"}}))
	defer game.Close()
	find := game.World().FindComponent
	beam, zero := find("beam"), ecs.Number(0)
	laser := native.Must(game.World().Spawn(nil,
		ecs.Assignment{Component: find("x"), Value: zero},
		ecs.Assignment{Component: find("y"), Value: zero},
		ecs.Assignment{Component: beam, Value: beam.Spec().Record(map[string]ecs.Value{"length": ecs.Number(300)})},
	))
	_ = game.Step()
	fmt.Println(beam.Field("reach").Float(laser))
	// Output: 300
}
