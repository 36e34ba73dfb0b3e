package ships

import (
	"math"
	"testing"

	"github.com/umg/umg/engine/native"
)

func TestAMissileHomesWithACappedTurn(t *testing.T) {
	for name, at := range map[string]vec3{"aside": {X: 300, Y: 200}, "exactly behind": {Z: -400}} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			target := r.ship(at, upright, fighter()[0])
			missile := native.Must(r.launch(missileOptions{Direction: vector{Z: 1}, Speed: new(120.0), TurnRate: new(3.0), Target: target}))
			heading := vec3{Z: 1}
			for r.run(1); r.world.Exists(missile); r.run(1) {
				now := r.missiles.velocity.get(missile).Times(1.0 / 120)
				if turn := math.Acos(min(1, now.Dot(heading))); !(turn < 3.0/60+1e-6) {
					t.Fatalf("it turned %v in one tick", turn)
				}
				r.expectAt("the nose", r.rotation(missile).turn(vec3{Z: 1}), now)
				heading = now
			}
			r.expect("hit body")
		})
	}
}

func TestAMissileWithNothingToChaseFliesStraight(t *testing.T) {
	r := newRig(t)
	dead, onTop := r.ship(vec3{X: 50}, upright), r.ship(vec3{}, upright)
	orphan := native.Must(r.launch(missileOptions{Direction: vector{Z: 1}, Speed: new(60.0), Target: dead}))
	centred := native.Must(r.launch(missileOptions{Direction: vector{Z: -1}, Speed: new(60.0), Target: onTop}))
	r.world.Delete(dead)
	r.run(1)
	r.expectAt("after its target died", r.transform.position.get(orphan), vec3{Z: 1})
	r.expectAt("from on top of its target", r.transform.position.get(centred), vec3{Z: -1})
}
