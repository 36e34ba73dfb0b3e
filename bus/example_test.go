package bus_test

import (
	"fmt"

	"github.com/umg/umg"
	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/native"
)

func Example() {
	game := native.Must(umg.New(umg.Config{}))
	defer game.Close()

	type Rang struct{ Times int }
	rang := native.Must(bus.DefineEvent[Rang](game.Bus(), "bell:rang", "The bell has rung."))
	native.Must(rang.On(bus.Options{}, func(r Rang) { fmt.Println(r.Times, "at tick", game.Ticks()) }))
	rang.Call(Rang{1})
	native.Must(rang.After(2, Rang{12}))
	for range 3 {
		_ = game.Step()
	}
	// Output:
	// 1 at tick 0
	// 12 at tick 2
}

func ExampleDefineQuestion() {
	game := native.Must(umg.New(umg.Config{}))
	defer game.Close()

	type Price struct{ Item string }
	discount := native.Must(bus.DefineQuestion[Price, float64](game.Bus(), "shop:discount", bus.Multiply, "What share is paid."))
	native.Must(discount.Answer(bus.Options{}, func(Price) (float64, bool) { return 0.5, true }))
	native.Must(discount.Answer(bus.Options{}, func(p Price) (float64, bool) { return 0.5, p.Item == "bread" }))
	fmt.Println(discount.Ask(Price{"bread"}))
	fmt.Println(discount.Ask(Price{"sword"}))
	// Output:
	// 0.25 true
	// 0.5 true
}

// The engine's events are heard with a struct of their first few arguments.
func ExampleFindEvent() {
	game := native.Must(umg.New(umg.Config{}))
	defer game.Close()

	type Key struct{ Key string }
	pressed := native.Must(bus.FindEvent[Key](game.Bus(), "@keypressed"))
	native.Must(pressed.On(bus.Options{}, func(k Key) { fmt.Println(k.Key) }))
	_ = game.Player(1).Press("space")
	_ = game.Step()
	// Output: space
}
