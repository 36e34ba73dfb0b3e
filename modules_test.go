package umg_test

import (
	"fmt"
	"image"
	"math"
	"testing"

	"github.com/umg/umg/engine/combat"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/engine/ships"
	"github.com/umg/umg/engine/simmath"
	"github.com/umg/umg/engine/tiles"
	"github.com/umg/umg/umgtest"
)

func TestCallsToTheBundledModulesAllocateNothing(t *testing.T) {
	var failures []error
	var calls, hits int
	caller := native.Module{Name: "caller", Needs: []string{"tiles", "ships"}, Install: func(h native.Host) error {
		space, maps, fleet := native.Must(combat.SpaceOf(h)), native.Must(tiles.MapsOf(h)), native.Must(ships.FleetOf(h))
		level := native.Must(maps.New(tiles.Grid{Columns: 8, Rows: 8, Size: 16, X: 500, Solid: []int{1}}))
		noError(t, maps.Fill(level, image.Rect(0, 0, 2, 8), 1, ""))
		check := func(err error) {
			if err != nil {
				failures = append(failures, err)
			}
		}
		on(h.Bus(), "projectileHit", func(combat.ProjectileHit) { hits++ })
		var found []ecs.Entity
		shoot := h.Action("shoot")
		h.System("calls", 0, func(float64) {
			calls++
			found = space.InRadius(found[:0], 0, 0, 200, -1, combat.Filter{})
			space.Damage(space.Nearest(0, 0, math.Inf(1), combat.Filter{}), 1, combat.Blow{})
			space.Heal(found[0], 1+shoot.Value(1)+h.Pointer(1).X*0)
			space.Raycast(0, 0, 600, 9, combat.Filter{})
			check(space.Explode(combat.Blast{X: 100, Radius: 50, Damage: 2}))
			check(errorOf(space.Fire(combat.Shot{DX: 1, Speed: 900, Damage: 1})))
			check(errorOf(fleet.Fire(ships.Round{Direction: simmath.Vec3{Z: 1}, Range: 50})))
			check(errorOf(fleet.Launch(ships.Round{Direction: simmath.Vec3{Z: 1}, Range: 50, TurnRate: 1})))
			cell, err := maps.CellAt(level, 510, 10)
			check(err)
			check(errorOf(maps.Get(level, cell, "")))
			check(maps.Set(level, cell, 1, ""))
			maps.IsSolid(510, 10)
		})
		return nil
	}}
	game := umgtest.New(t, `umg.spawn({ x = 100, y = 0, health = 1e9, hitbox = { radius = 10 } })`, caller)
	game.Run(100)
	wantEqual(t, testing.AllocsPerRun(100, func() { _ = game.Step() }), 0)
	game.Run(0)
	noError(t, failures...)
	if calls != 201 || hits < 190 {
		t.Errorf("%d ticks made %d hits", calls, hits)
	}
}

func TestABlowOfNoSideSparesNoTeam(t *testing.T) {
	r := newRig(t, `local bystander = umg.spawn({ x = 9, y = 0, team = "first", health = 50, hitbox = { radius = 1 } })
		umg.expose("barrel", function() return umg.spawn({ x = 0, y = 0, health = 1, explosive = { radius = 90, damage = 10 } }) end)
		umg.expose("health", function() return bystander.health end)`, nil)
	native.Must(combat.SpaceOf(r.kit)).Damage(native.Must(r.Call("barrel"))[0].(ecs.Entity), 1, combat.Blow{})
	wantEqual(t, fmt.Sprint(r.Call("health")), "[41] <nil>")
}
