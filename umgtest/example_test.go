package umgtest_test

import (
	"testing"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/umgtest"
)

// gravity is the module under test.
var gravity = native.Module{Name: "gravity", Needs: []string{"combat"}, Install: func(host native.Host) error {
	component := host.World().FindComponent("vy")
	falling, vy := native.Must(host.World().Group(component)), component.Field("")
	host.System("gravity", 30, func(float64) {
		for i := range falling.Len() {
			vy.SetFloat(falling.At(i), vy.Float(falling.At(i))+2)
		}
	})
	return nil
}}

func Example() {
	// In a file of tests, this is: func TestApplesFall(t *testing.T).
	_ = func(t *testing.T) {
		game := umgtest.New(t, `apple = umg.spawn({ x = 0, y = 0, vx = 0, vy = 0 })`, gravity)
		game.Run(60)
		game.Assert(`apple.vy == 120 and apple.y > 0`)
		game.CheckSave(10)
	}
}
