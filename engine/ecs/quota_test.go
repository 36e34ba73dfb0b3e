package ecs_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

// shared is a world in which mods take turns.
type shared struct {
	ecs.Store
	running string
	flags   []*ecs.Component
	team    *ecs.Component
}

func newShared() *shared {
	w := &shared{Store: ecs.NewStore(200_000)}
	w.SetPayer(func() string { return w.running })
	for i := range 17 {
		w.flags = append(w.flags, native.Must(w.Component(fmt.Sprintf("flag%02d", i))))
	}
	w.team = native.Must(w.Define(ecs.Spec{Name: "team", Kind: ecs.KindString, Interned: true}, ecs.Origin{}))
	return w
}

// flagged returns the flags for a number's bits.
func (w *shared) flagged(bits int) (flags []*ecs.Component) {
	for i, flag := range w.flags {
		if bits>>i&1 == 1 {
			flags = append(flags, flag)
		}
	}
	return flags
}

func (w *shared) spawnOn(team string) (ecs.Entity, error) {
	return w.Spawn(nil, ecs.Assignment{Component: w.team, Value: ecs.String(team)})
}

func second[T any](_ T, err error) error { return err }

// pools makes the nth different thing of each kind.
var pools = map[string]func(w *shared, n int) error{
	"4096 component names":  func(w *shared, n int) error { return second(w.Component(fmt.Sprint("c", n))) },
	"10000 entity types":    func(w *shared, n int) error { return second(w.NewType(fmt.Sprint("a:", n), ecs.Origin{})) },
	"2000 groups":           func(w *shared, n int) error { return second(w.Group(w.flagged(n)...)) },
	"65536 different names": func(w *shared, n int) error { return second(w.spawnOn(fmt.Sprint(n))) },
	"2000 projections": func(w *shared, _ int) error {
		return w.Project(ecs.Rule{Source: native.Must(w.Group(w.flags[0])), Target: w.flags[1]})
	},
	"50000 different combinations": func(w *shared, n int) error {
		var values []ecs.Assignment
		for _, flag := range w.flagged(n) {
			values = append(values, ecs.Assignment{Component: flag, Value: ecs.Bool(true)})
		}
		return second(w.Spawn(nil, values...))
	},
}

func TestTheModThatUsesUpAPoolIsTheOneStopped(t *testing.T) {
	for pool, take := range pools {
		w, n := newShared(), 0
		takeUpTo := func(mod string, count int) (err error) {
			w.running = mod
			for range count {
				n++
				if err = take(w, n); err != nil {
					n--
					break
				}
			}
			return err
		}
		for _, turn := range []struct {
			mod     string
			count   int
			stopped bool
		}{{"game", 100, false}, {"flood", 1e6, true}, {"game", 100, false}, {"flood", 1, true}, {"leak", 1e6, true}, {"game", 100, false}} {
			got := fmt.Sprint(takeUpTo(turn.mod, turn.count))
			named := strings.Contains(got, "more than "+pool) && strings.Contains(got, "mod "+turn.mod+" made")
			if turn.stopped && !named || !turn.stopped && got != "<nil>" {
				t.Fatalf("%s: %+v gave %s", pool, turn, got)
			}
		}
	}
}

func TestAnObserverPaysForWhatItMakes(t *testing.T) {
	w := newShared()
	w.running = "game"
	var refusal error
	native.Must(w.Group(w.team)).OnAdded(ecs.Origin{Mod: "flood"}, func(ecs.Reader) {
		for n := 0; refusal == nil; n++ {
			_, refusal = w.Component(fmt.Sprint("c", n))
		}
	})
	native.Must(w.spawnOn("red"))
	native.Must(0, w.Flush())
	if _, err := w.Component("mine"); err != nil || !strings.Contains(refusal.Error(), "mod flood made") {
		t.Errorf("the game got %v, and the observer %v", err, refusal)
	}
}

func TestNamesThatNoRowHoldsAreFreed(t *testing.T) {
	w := newShared()
	w.running = "game"
	team, pinned := w.team.Field(""), w.Intern("pinned")
	veteran, recruit := native.Must(w.spawnOn("first")), native.Must(w.spawnOn("second"))
	first, forgotten := team.Float(veteran), team.Float(recruit)
	for n := range 200_000 {
		name := fmt.Sprint("squad", n)
		native.Must(0, team.Set(recruit, ecs.String(name)))
		if number := team.Float(recruit); team.Get(recruit).Text() != name || number == forgotten || number == first {
			t.Fatalf("%s reads back as %v, with the number %v", name, team.Get(recruit), number)
		}
	}
	if team.Get(veteran).Text() != "first" || w.Intern("first") != first || w.Intern("pinned") != pinned || w.Interned(forgotten) != "" {
		t.Errorf("a name in use has changed, or %q is still there", w.Interned(forgotten))
	}
}
