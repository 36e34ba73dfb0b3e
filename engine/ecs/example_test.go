package ecs_test

import (
	"fmt"

	"github.com/umg/umg"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

func Example() {
	game := native.Must(umg.New(umg.Config{Mods: []string{"base"}}))
	defer game.Close()
	world := game.World()
	health := world.FindComponent("health")
	for _, points := range []float64{10, 20} {
		native.Must(world.Spawn(nil, ecs.Assignment{Component: health, Value: ecs.Number(points)}))
	}

	living := native.Must(world.Group(health))
	fmt.Println(living.Len(), "until the flush")
	_ = game.Step()
	for _, table := range living.Tables() {
		fmt.Println(table.Column(health.Field("")).Floats()[:table.Len()])
	}
	// Output:
	// 0 until the flush
	// [10 20]
}

func ExampleWorld_Project() {
	game := native.Must(umg.New(umg.Config{}))
	defer game.Close()
	world := game.World()
	burning, glow := native.Must(world.Component("burning")), native.Must(world.Component("glow"))
	if err := world.Project(ecs.Rule{Source: native.Must(world.Group(burning)), Target: glow, Value: ecs.Number(40)}); err != nil {
		panic(err)
	}

	torch := native.Must(world.Spawn(nil, ecs.Assignment{Component: burning, Value: ecs.Bool(true)}))
	fmt.Println(glow.Get(torch).Float())
	burning.Remove(torch)
	_ = game.Step()
	fmt.Println(glow.Has(torch))
	// Output:
	// 40
	// false
}

func ExamplePrototype() {
	game := native.Must(umg.New(umg.Config{Mods: []string{"base"}}))
	defer game.Close()
	x := game.World().FindComponent("x")
	post := native.Must(game.World().Prototype(nil, ecs.Assignment{Component: x, Value: ecs.Number(0)}))
	fence := native.Must(post.Spawn(1000, func(table *ecs.Table, first int) {
		xs := table.Column(x.Field("")).Floats()[first:]
		for i := range 1000 {
			xs[i] = float64(16 * i)
		}
	}))
	fmt.Println(x.Get(fence[999]).Float())
	// Output: 15984
}
