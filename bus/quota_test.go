package bus_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/umg/umg/bus"
)

func nothing(any) (bus.Reply, error) { return nil, nil }

// pool is something that a mod can hold only so many of. Its take returns how to give one back.
type pool struct {
	what  string
	limit int
	take  func(d *bus.Dispatcher) (func(), error)
}

func pools() []pool {
	names := 0
	return []pool{
		{"handlers", 50_000, func(d *bus.Dispatcher) (func(), error) {
			h, err := d.Listen(d.Topic("ping"), bus.Options{}, nothing)
			return h.Cancel, err
		}},
		{"delayed calls waiting", 1_000_000, func(d *bus.Dispatcher) (func(), error) {
			timer, err := d.After(1, d.Topic("ping"), 0, nil)
			return timer.Cancel, err
		}},
		{"events and questions", 10_000, func(d *bus.Dispatcher) (func(), error) {
			names++
			_, err := d.Define(strconv.Itoa(names), nil)
			return nil, err
		}},
	}
}

func (p pool) exhaust(t *testing.T, d *bus.Dispatcher, culprit string) (giveBack func()) {
	t.Helper()
	for range p.limit {
		giveBack = must(p.take(d))
	}
	want := culprit + " more than " + strconv.Itoa(p.limit) + " " + p.what
	if _, err := p.take(d); err == nil || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
	return giveBack
}

func TestAModUsesUpOnlyItsOwnQuota(t *testing.T) {
	for _, p := range pools() {
		r := newRig()
		addon := r.For("addon")
		giveBack := p.exhaust(t, addon, "mod addon has")
		if _, err := p.take(r.For("game")); err != nil {
			t.Errorf("the game was refused: %v", err)
		}
		if giveBack == nil {
			continue
		}
		giveBack()
		if _, err := p.take(addon); err != nil {
			t.Errorf("cancelling made no room: %v", err)
		}
	}
}

func TestCallingAnotherModUsesUpNeithersQuota(t *testing.T) {
	for _, p := range pools() {
		r := newRig()
		game, addon := r.For("game"), r.For("addon")
		must(addon.Callback(bus.Options{}, func(any) (bus.Reply, error) {
			p.exhaust(t, game, "mod addon has, through game,")
			return nil, nil
		})).Run(nil)
		expect(t, r.failures)
		for _, d := range []*bus.Dispatcher{game, addon} {
			if _, err := p.take(d); err != nil {
				t.Error(err)
			}
		}
	}
}

func TestDelayedCallsCountFromALoadUntilTheyRun(t *testing.T) {
	r, timers := newRig(), pools()[1]
	timers.exhaust(t, r.Dispatcher, "mod test has")
	waiting, lastID := r.Timers()
	r.RestoreTimers(0, waiting, lastID)
	if _, err := timers.take(r.Dispatcher); err == nil {
		t.Error("a load emptied the quota")
	}
	r.Advance(1)
	if _, err := timers.take(r.Dispatcher); err != nil {
		t.Error(err)
	}
}

func TestCallsDueTogetherRunInTheOrderMade(t *testing.T) {
	r := newRig()
	var subjects []uint64
	must(r.event.On(bus.Options{}, func(p ping) { subjects = append(subjects, p.Subject) }))
	for i := range uint64(20) {
		must(r.event.After(1, ping{Subject: i}))
	}
	r.Advance(1)
	if len(subjects) != 20 || !slices.IsSorted(subjects) {
		t.Errorf("got %v", subjects)
	}
}
