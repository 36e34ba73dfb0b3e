package ships

import (
	"math"
	"strings"
	"testing"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/game/sim"
)

func expectError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("error = %v, want %q", err, want)
	}
}

func design(defs ...ecs.Value) ecs.Value {
	record := ecs.Record(ecs.List(defs...), ecs.Value{}, ecs.Value{})
	if err := completeParts(record); err != nil {
		panic(err)
	}
	return record
}

func cube(name string, maxHp float64) ecs.Value {
	return part(name, vec3{}, vec3{X: 1, Y: 1, Z: 1}, maxHp, false)
}

func TestBadParts(t *testing.T) {
	r := newRig(t)
	ship, two := r.ship(vec3{}, upright, fighter()...), ecs.List(cube("a", 1), cube("b", 1))
	for want, record := range map[string]ecs.Value{
		"Parts.defs[1].hy must be a finite number of at least 0, not -1": ecs.Record(ecs.List(part("a", vec3{}, vec3{X: 1, Y: -1, Z: 1}, 1, false))),
		"Parts.defs[1].maxHp must be a finite number above 0, not 0":     ecs.Record(ecs.List(cube("a", 0))),
		"Parts.defs[1].name is empty":                                    ecs.Record(ecs.List(cube("", 1))),
		`name starts or ends with a space; write it as "a"`:              ecs.Record(ecs.List(cube("a ", 1))),
		`Parts has the name "a" in both defs[1] and defs[2]`:             ecs.Record(ecs.List(cube("a", 1), cube("a", 2))),
		"Parts has 1 in hp but 2 in defs":                                ecs.Record(two, ecs.List(numbers(1)...)),
		"Parts has 0 in destroyed but 2 in defs":                         ecs.Record(two, ecs.Value{}, ecs.List()),
	} {
		expectError(t, r.parts.Set(ship, record), want)
	}
	expectError(t, r.parts.defs.Set(ship, two), "Parts has 4 in hp but 2 in defs")
	expectError(t, r.transform.Set(ship, ecs.Record(numbers(0, 0, 0, 0, 0, 0, 0)...)), "Transform6DOF has a zero quaternion")
	r.expectState(ship, "body:100 cockpit:20 leftWing:30 rightWing:30")
}

func TestBadShots(t *testing.T) {
	r, ahead := newRig(t), vec3{Z: 1}
	for want, s := range map[string]bulletOptions{
		"direction must be finite and not zero":       {},
		"from must have a finite x, y and z":          {From: vector{Y: math.Inf(1)}, Direction: vector(ahead)},
		"speed must be a finite number of at least 0": {Direction: vector(ahead), Speed: new(-1.0)},
		"range must be a finite number of at least 0": {Direction: vector(ahead), Range: new(math.Inf(1))},
		`no entity type "bolt"`:                       {Direction: vector(ahead), Type: "bolt"},
	} {
		_, err := r.fire(s)
		expectError(t, err, want)
	}
	if r.world.Len() != 0 {
		t.Error("a refused shot was spawned")
	}
}

func TestShipsNeedsCombat(t *testing.T) {
	_, err := sim.New(1, 10, nil).Install(Module)
	expectError(t, err, `put "base" under uses`)
}

func TestRebaseMatchesPartsByName(t *testing.T) {
	was := design(cube("body", 100), cube("wing", 30), cube("fin", 10), cube("pod", 5))
	wrecked := func(extra ...ecs.Value) ecs.Value {
		record := design(append([]ecs.Value{cube("body", 100), cube("wing", 30), cube("fin", 10), cube("pod", 5)}, extra...)...)
		list := listOf(record)
		list.hp[0], list.hp[1], list.destroyed[1] = ecs.Number(60), ecs.Number(0), ecs.Bool(true)
		return record
	}
	upgraded := wrecked()
	listOf(upgraded).defs[2], listOf(upgraded).hp[2] = cube("fin", 77), ecs.Number(77)
	for name, c := range map[string]struct {
		saved, now ecs.Value
		want       string
	}{
		"unchanged": {wrecked(cube("turret", 9)), was, "body:60 wing:x fin:10 pod:5 turret:9"},
		"reordered, added and removed": {wrecked(), design(cube("fin", 10), cube("nose", 8), cube("wing", 30), cube("body", 100)),
			"fin:10 nose:8 wing:x body:60"},
		"new maxHp":              {wrecked(), design(cube("body", 50), cube("fin", 15)), "body:50 fin:15"},
		"a part the game added":  {wrecked(cube("turret", 9)), design(cube("wing", 30)), "wing:x turret:9"},
		"a part the game raised": {upgraded, design(cube("fin", 15)), "fin:77"},
		"built to other plans":   {design(cube("raft", 3)), design(cube("wing", 30)), "raft:3"},
	} {
		if got := state(rebaseParts(c.saved, was, c.now)); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
