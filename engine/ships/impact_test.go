package ships

import (
	"math"
	"strings"
	"testing"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

func TestWhichPartIsHit(t *testing.T) {
	noseAlongX := about(vec3{Y: 1}, math.Pi/2)
	for _, c := range []struct {
		name       string
		turned     quat
		from, step vec3
		part       string
		point      vec3
	}{
		{"the nearer box from ahead", upright, vec3{Z: 20}, vec3{Z: -30}, "cockpit", vec3{Z: 8}},
		{"the nearer box from behind", upright, vec3{Z: -20}, vec3{Z: 30}, "body", vec3{Z: -4}},
		{"across the whole ship in one tick", upright, vec3{X: 900}, vec3{X: -1800}, "rightWing", vec3{X: 5}},
		{"from inside a box", upright, vec3{X: -3}, vec3{X: 50}, "leftWing", vec3{X: -3}},
		{"a tie goes to the earlier def", upright, vec3{X: 1, Z: 0}, vec3{Y: 1}, "body", vec3{X: 1}},
		{"a turned nose", noseAlongX, vec3{X: 20}, vec3{X: -30}, "cockpit", vec3{X: 8}},
		{"a turned wing", noseAlongX, vec3{Z: 20}, vec3{Z: -30}, "leftWing", vec3{Z: 5}},
		{"a rolled wing", about(vec3{Z: 1}, math.Pi/2), vec3{Y: 20}, vec3{Y: -30}, "rightWing", vec3{Y: 5}},
		{"a quaternion that is too long", quat{vec3{Y: 3}, 3}, vec3{X: 20}, vec3{X: -30}, "cockpit", vec3{X: 8}},
		{"where a wing was before the turn", about(vec3{Z: 1}, math.Pi/2), vec3{X: 4, Z: 20}, vec3{Z: -40}, "", vec3{}},
		{"between the wing and the nose", upright, vec3{X: 3, Y: 10, Z: 5}, vec3{Y: -20}, "", vec3{}},
		{"stopping short", upright, vec3{Z: 20}, vec3{Z: -11}, "", vec3{}},
	} {
		t.Run(c.name, func(t *testing.T) {
			r, centre := newRig(t), vec3{X: -4000, Y: 250, Z: 70}
			r.ship(centre, c.turned, fighter()...)
			on(r.partHit, func(hit PartHit) { r.expectAt("point", r.transform.position.get(hit.Round).Sub(centre), c.point) })
			round := r.shoot(centre.Add(c.from), c.step, 1)
			r.run(1)
			if c.part == "" {
				r.expect()
			} else {
				r.expect("hit " + c.part)
			}
			if spent := !r.world.Exists(round); spent != (c.part != "") {
				t.Errorf("the round is spent = %t", spent)
			}
		})
	}
}

func TestTheNearerShipIsHit(t *testing.T) {
	r := newRig(t)
	far, near := r.ship(vec3{Z: 100}, upright, fighter()...), r.ship(vec3{Z: 50}, upright, fighter()...)
	r.shoot(vec3{}, vec3{Z: 500}, 7)
	r.run(1)
	r.expectState(near, "body:93 cockpit:20 leftWing:30 rightWing:30")
	r.expectState(far, "body:100 cockpit:20 leftWing:30 rightWing:30")
}

func TestAShipFliesIntoARound(t *testing.T) {
	r := newRig(t)
	ship := r.ship(vec3{Z: -100}, upright, fighter()...)
	native.Must(r.fire(bulletOptions{Direction: vector{Y: 1}, Speed: new(0.0)}))
	r.run(1)
	r.expect()
	r.transform.position.set(ship, vec3{Z: 100})
	r.run(1)
	r.expect("hit cockpit")
}

func TestAShipOutrunsARound(t *testing.T) {
	r := newRig(t)
	ship := r.ship(vec3{}, upright, fighter()...)
	r.run(1)
	r.shoot(vec3{Z: -10}, vec3{Z: 20}, 1)
	r.transform.position.set(ship, vec3{Z: 20})
	r.run(1)
	r.expect()
}

func TestJumpsAndSharpTurnsSweepNothing(t *testing.T) {
	r := newRig(t)
	ship := r.ship(vec3{Z: -100}, upright, fighter()...)
	for _, at := range []vec3{{}, {X: 7, Z: 100}} {
		native.Must(r.fire(bulletOptions{From: vector(at), Direction: vector{Y: 1}, Speed: new(0.0)}))
	}
	r.run(1)
	if err := r.teleport(ship, vector{Z: 100}); err != nil {
		t.Fatal(err)
	}
	r.run(1)
	r.transform.setRotation(ship, about(vec3{Y: 1}, math.Pi))
	r.run(1)
	r.expect()
}

func TestAShotGoesThroughTheGapLeftByAPart(t *testing.T) {
	r := newRig(t)
	ship := r.ship(vec3{}, upright, fighter()...)
	r.shoot(vec3{X: -25}, vec3{X: 30}, 5) // fired first, but further off
	r.shoot(vec3{X: -20}, vec3{X: 30}, 30)
	r.run(1)
	r.expect("hit leftWing", "lost leftWing", "hit body")
	through := r.shoot(vec3{X: -3, Z: -20}, vec3{Z: 40}, 5)
	r.run(1)
	r.expect()
	r.expectAt("the round", r.transform.position.get(through), vec3{X: -3, Z: 20})
	r.expectState(ship, "body:95 cockpit:20 leftWing:x rightWing:30")
}

func TestRoundsSpareTheOwnerAndItsTeam(t *testing.T) {
	r := newRig(t)
	owner, friend, foe := r.ship(vec3{}, upright, fighter()...), r.ship(vec3{Z: 50}, upright, fighter()...), r.ship(vec3{Z: 100}, upright, fighter()...)
	native.Must(r.fire(bulletOptions{Direction: vector{Z: 1}, Owner: owner}))
	r.run(12)
	r.expectState(owner, "body:100 cockpit:20 leftWing:30 rightWing:30")
	r.expectState(friend, "body:90 cockpit:20 leftWing:30 rightWing:30") // nobody has a team yet

	r.enlist(owner, "blue")
	r.enlist(friend, "blue")
	r.enlist(foe, "red")
	native.Must(r.fire(bulletOptions{Direction: vector{Z: 1}, Owner: owner}))
	byHand := r.bullets.Spec().Record(map[string]ecs.Value{"vz": ecs.Number(600), "owner": owner.Value()})
	native.Must(r.world.Spawn(nil, ecs.Assignment{Component: r.bullets.Component, Value: byHand}))
	r.world.Delete(owner) // the team outlasts it
	r.run(12)
	r.expectState(friend, "body:90 cockpit:20 leftWing:30 rightWing:30")
	r.expectState(foe, "body:80 cockpit:20 leftWing:30 rightWing:30")
}

func TestRange(t *testing.T) {
	r := newRig(t)
	r.ship(vec3{Z: 2004.5}, upright, fighter()...)
	short := native.Must(r.fire(bulletOptions{Direction: vector{Z: 1}, Speed: new(18000.0)}))
	native.Must(r.fire(bulletOptions{From: vector{Z: 1}, Direction: vector{Z: 1}, Speed: new(18000.0)}))
	r.run(6)
	if left := r.bullets.reach.Float(short); left != 200 {
		t.Fatalf("range left = %v, want 200", left)
	}
	r.run(1)
	r.expect("hit body")
	if r.world.Exists(short) {
		t.Error("a round outlived its range")
	}
}

func TestWhatCannotBeHit(t *testing.T) {
	r := newRig(t)
	r.ship(vec3{}, upright)
	r.transform.Remove(r.ship(vec3{}, upright, fighter()...))
	r.shoot(vec3{Z: -5}, vec3{Z: 10}, 1)
	r.run(1)
	r.expect()
}

func TestExtremes(t *testing.T) {
	r := newRig(t)
	station := part("station", vec3{}, vec3{X: 1e7, Y: 1e7, Z: 1e7}, 100, false)
	r.ship(vec3{Z: -1e8}, upright, station)
	r.ship(vec3{X: 1e300}, upright, part("far", vec3{}, vec3{X: 1, Y: 1, Z: 1}, 100, false))
	r.ship(vec3{Y: 1e15}, upright, fighter()...)
	r.shoot(vec3{}, vec3{Z: -1}, 1)
	r.shoot(vec3{X: 1e300, Z: -5}, vec3{Z: 10}, 1)
	r.shoot(vec3{Y: 1e15, Z: 20}, vec3{Z: -20}, 1)
	native.Must(r.fire(bulletOptions{Direction: vector{Z: -1e-300}, Speed: new(1e300), Range: new(1e9)}))
	r.run(1)
	r.expect("hit station", "hit far", "hit cockpit")
}

func TestAZeroedQuaternionIsReported(t *testing.T) {
	r := newRig(t)
	ship := r.ship(vec3{}, upright, fighter()...)
	r.transform.w.SetFloat(ship, 0)
	r.sim.Flush()
	r.tick(1)
	if !strings.Contains(r.errors.String(), "zero quaternion") || r.transform.w.Float(ship) != 1 {
		t.Errorf("errors = %q, qw = %v", r.errors.String(), r.transform.w.Float(ship))
	}
}
