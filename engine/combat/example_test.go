package combat_test

import (
	"fmt"

	"github.com/umg/umg"
	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/combat"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

func ExampleSpace() {
	sentry := native.Module{Name: "sentry", Always: true, Needs: []string{"combat"}, Install: func(host native.Host) error {
		space := native.Must(combat.SpaceOf(host))
		damaged := native.Must(bus.FindEvent[combat.Damaged](host.Bus(), "damaged"))
		native.Must(damaged.On(bus.Options{}, func(d combat.Damaged) { fmt.Println(d.Amount, "at tick", host.Ticks()) }))
		host.System("sentry", 50, func(float64) {
			if target := space.Nearest(0, 0, 500, combat.Filter{}); host.Ticks() == 1 && target != 0 {
				host.Report(space.Explode(combat.Blast{X: 100, Radius: 30, Damage: 20}))
				fmt.Println("healed", space.Heal(target, 5))
				_, err := space.Fire(combat.Shot{DX: 1, Speed: 600, Damage: 7})
				host.Report(err)
			}
		})
		return nil
	}}
	game := native.Must(umg.New(umg.Config{Mods: []string{"base"}, Modules: []native.Module{sentry}}))
	defer game.Close()

	set := func(name string, v ecs.Value) ecs.Assignment {
		return ecs.Assignment{Component: game.World().FindComponent(name), Value: v}
	}
	round := game.World().FindComponent("hitbox").Spec().Record(map[string]ecs.Value{"radius": ecs.Number(10)})
	native.Must(game.World().Spawn(nil, set("x", ecs.Number(100)), set("y", ecs.Number(0)), set("health", ecs.Number(50)), set("hitbox", round)))
	for range 20 {
		_ = game.Step()
	}
	// Output:
	// 20 at tick 1
	// healed 5
	// 7 at tick 9
}
