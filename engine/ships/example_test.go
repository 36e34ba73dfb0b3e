package ships_test

import (
	"fmt"
	"testing/fstest"

	"github.com/umg/umg"
	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/engine/ships"
	"github.com/umg/umg/engine/simmath"
)

func ExampleFleet() {
	var fleet *ships.Fleet
	gunner := native.Module{Name: "gunner", Always: true, Needs: []string{"ships"}, Install: func(host native.Host) error {
		fleet = native.Must(ships.FleetOf(host))
		hit := native.Must(bus.FindEvent[ships.PartHit](host.Bus(), "partHit"))
		native.Must(hit.On(bus.Options{}, func(h ships.PartHit) {
			fmt.Println("hit", h.Part)
			fleet.Destroy(h.Ship, h.Round, 0)
		}))
		return nil
	}}
	game := native.Must(umg.New(umg.Config{Mods: []string{"sky"}, Modules: []native.Module{gunner}, FS: fstest.MapFS{
		"sky/sky.lua": {Data: []byte(`umg.spawn({
			Transform6DOF = { z = 100 },
			Parts = { defs = { { name = "wing", hx = 2, hy = 1, hz = 2, maxHp = 30 } } },
		})`)},
	}}))
	defer game.Close()

	native.Must(fleet.Fire(ships.Round{Direction: simmath.Vec3{Z: 1}}))
	for range 20 {
		_ = game.Step()
	}
	fmt.Println(game.World().Len(), "entities are left")
	// Output:
	// hit wing
	// 0 entities are left
}
