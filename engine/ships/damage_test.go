package ships

import (
	"math"
	"slices"
	"testing"

	"github.com/umg/umg/engine/combat"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

func TestTheEventGivesThePartInWorldSpace(t *testing.T) {
	r := newRig(t)
	ship := r.ship(vec3{X: 100, Y: 20, Z: 300}, about(vec3{Y: 1}, math.Pi/2), fighter()...)
	var loss PartLoss
	on(r.partDestroyed, func(e PartDestroyed) { loss = e.Loss })
	r.shoot(vec3{X: 100, Y: 20, Z: 280}, vec3{Z: 20}, 45)
	r.run(1)
	r.expect("hit rightWing", "lost rightWing")
	r.expectAt("the centre", vec3{X: loss.X, Y: loss.Y, Z: loss.Z}, vec3{X: 100, Y: 20, Z: 297})
	if loss.EntityID != float64(ship) || !slices.Equal(loss.MeshSuffixes, []string{"RIGHTWING"}) {
		t.Errorf("loss = %+v", loss)
	}
	if record := r.parts.Get(ship); totalHp(record) != 150 || totalMaxHp(record) != 180 {
		t.Errorf("hp = %v of %v, want 150 of 180", totalHp(record), totalMaxHp(record))
	}
}

func TestACriticalKillAnnouncesEachPartOnce(t *testing.T) {
	r := newRig(t)
	ship, killer := r.ship(vec3{}, upright, fighter()...), r.ship(vec3{Z: 90}, upright)
	r.shoot(vec3{X: -9}, vec3{X: 9}, 30)
	r.run(1)
	r.expect("hit leftWing", "lost leftWing")

	// Handlers that try to kill it again change nothing.
	on(r.partDestroyed, func(PartDestroyed) { r.destroyShip(ship, 0, 0) })
	on(r.died, func(combat.Died) { r.destroyShip(ship, 0, 0) })
	fatal := bulletOptions{From: vector{Z: 10}, Direction: vector{Z: -1}, Damage: new(20.0), Owner: killer}
	first, second := native.Must(r.fire(fatal)), native.Must(r.fire(fatal))
	r.run(1)
	r.expect("hit cockpit", "lost cockpit", "lost body", "lost rightWing", "died")
	if r.world.Exists(ship) || r.world.Exists(first) || !r.world.Exists(second) {
		t.Error("want the ship and the first round gone, and the second flying on")
	}
	r.destroyShip(ship, 0, 0)
	r.expect()
}

func TestDiedNamesTheRoundAndItsOwner(t *testing.T) {
	r := newRig(t)
	ship, killer := r.ship(vec3{}, upright, fighter()...), r.ship(vec3{Z: 90}, upright)
	var got combat.Died
	on(r.died, func(death combat.Died) { got = death })
	round := native.Must(r.fire(bulletOptions{Direction: vector{Z: 1}, Damage: new(100.0), Owner: killer}))
	r.run(1)
	if want := (combat.Died{Target: ship, Source: round, Attacker: killer}); got != want {
		t.Errorf("died = %+v, want %+v", got, want)
	}
}

func TestAShipThatCombatKillsDiesOnce(t *testing.T) {
	r := newRig(t)
	ship := r.ship(vec3{}, upright, fighter()[:2]...)
	on(r.died, func(death combat.Died) { r.destroyShip(death.Target, 0, 0) })
	r.died.Call(combat.Died{Target: ship})
	r.expect("died", "lost body", "lost cockpit")
}

func TestHandlersMayChangeTheShip(t *testing.T) {
	for name, c := range map[string]struct {
		handle func(r *rig, ship ecs.Entity)
		events []string
	}{
		"healing":           {func(r *rig, ship ecs.Entity) { r.parts.of(ship).hp[1] = ecs.Number(1) }, []string{"hit cockpit", "hit cockpit"}},
		"deleting":          {func(r *rig, ship ecs.Entity) { r.world.Delete(ship) }, []string{"hit cockpit"}},
		"taking Parts away": {func(r *rig, ship ecs.Entity) { _ = r.parts.Set(ship, ecs.Value{}) }, []string{"hit cockpit"}},
		"replacing Parts": {func(r *rig, ship ecs.Entity) { _ = r.parts.Set(ship, ecs.Record(ecs.List(fighter()[0]))) },
			[]string{"hit cockpit", "hit body"}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.ship(vec3{}, upright, fighter()...)
			on(r.partHit, func(hit PartHit) { c.handle(r, hit.Ship) })
			r.shoot(vec3{Z: 10}, vec3{Z: -10}, 50)
			r.shoot(vec3{Z: 10}, vec3{Z: -10}, 50)
			r.run(1)
			r.expect(c.events...)
		})
	}
}

func TestDamagePart(t *testing.T) {
	r := newRig(t)
	ship := r.ship(vec3{}, upright, fighter()...)
	expectError(t, r.damagePart(ship, "leftwing", 1, 0, 0), `has no part "leftwing"; try "leftWing"`)
	expectError(t, r.damagePart(ship, "body", -1, 0, 0), "amount must be a finite number of at least 0, not -1")
	for _, name := range []string{"leftWing", "leftWing", "body", "cockpit", "body"} {
		if err := r.damagePart(ship, name, 40, 0, 0); err != nil {
			t.Fatal(err)
		}
	}
	r.expect("lost leftWing", "lost cockpit", "lost body", "lost rightWing", "died")
}
