package bus_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/umg/umg/bus"
)

type ping struct {
	Subject uint64
	Amount  float64
}

type rig struct {
	*bus.Dispatcher
	event    *bus.Event[ping]
	log      []string
	failures []string
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newRig() *rig {
	r := &rig{}
	r.Dispatcher = bus.NewDispatcher("test", bus.Hooks{
		Failed: func(h *bus.Handler, err error) { r.failures = append(r.failures, h.Mod()+": "+err.Error()) },
	})
	r.event = must(bus.DefineEvent[ping](r.Public(), "ping", ""))
	return r
}

func (r *rig) note(order float64, name string) bus.Handle {
	return must(r.event.On(bus.Options{Order: order}, func(ping) { r.log = append(r.log, name) }))
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHandlersRunByOrderThenRegistration(t *testing.T) {
	r := newRig()
	r.note(5, "c")
	r.note(0, "a")
	r.note(0, "b")
	r.note(-1, "first")
	r.event.Call(ping{})
	expect(t, r.log, "first", "a", "b", "c")
}

func TestChangesDuringADispatchSkipNoOtherHandler(t *testing.T) {
	r := newRig()
	var self, later bus.Handle
	self = must(r.event.On(bus.Options{}, func(ping) {
		self.Cancel()
		later.Cancel()
		r.note(9, "added")
	}))
	r.note(1, "kept")
	later = r.note(2, "cancelled")
	r.note(3, "last")
	r.event.Call(ping{})
	r.event.Call(ping{})
	expect(t, r.log, "kept", "last", "kept", "last", "added")
}

type only uint64

func (o only) Accepts(subject uint64) bool { return uint64(o) == subject }

func TestFiltersSeeTheFirstFieldAndCallsDoNotAllocate(t *testing.T) {
	r, total := newRig(), 0.0
	must(r.event.On(bus.Options{Filter: only(7)}, func(p ping) { total += p.Amount }))
	r.event.Call(ping{7, 1})
	r.event.Call(ping{8, 10})
	if total != 1 {
		t.Errorf("total is %v, want 1", total)
	}
	if allocs := testing.AllocsPerRun(10, func() { r.event.Call(ping{7, 1}) }); allocs != 0 {
		t.Errorf("a call makes %v allocations", allocs)
	}
}

func TestAFailingHandlerIsBlamedAndStopsNoOther(t *testing.T) {
	r := newRig()
	must(r.For("frost").Listen(r.Topic("ping"), bus.Options{}, func(any) (bus.Reply, error) { return nil, errors.New("melted") }))
	must(r.event.On(bus.Options{}, func(ping) { panic("oops") }))
	r.note(1, "ran")
	r.event.Call(ping{})
	expect(t, r.log, "ran")
	expect(t, r.failures, "frost: melted", "test: internal error: oops")
}

func TestBranchingRecursionStopsQuickly(t *testing.T) {
	r, calls := newRig(), 0
	pong := must(bus.DefineEvent[ping](r.Public(), "pong", ""))
	must(pong.On(bus.Options{}, r.event.Call))
	for range 2 {
		must(r.event.On(bus.Options{}, func(p ping) { calls++; pong.Call(p) }))
	}
	r.note(1, "survivor")
	r.event.Call(ping{})
	expect(t, r.log, "survivor")
	if calls != 100 || !strings.Contains(r.failures[0], "ping -> pong -> ping") {
		t.Errorf("%d calls, failures %q", calls, r.failures)
	}
}

func TestSettlingFollowsEachOutermostHandler(t *testing.T) {
	var log []string
	b := bus.NewDispatcher("test", bus.Hooks{Settle: func() { log = append(log, "settle") }}).Public()
	outer, inner := must(bus.DefineEvent[ping](b, "outer", "")), must(bus.DefineEvent[ping](b, "inner", ""))
	must(inner.On(bus.Options{}, func(ping) { log = append(log, "inner") }))
	must(outer.On(bus.Options{}, func(p ping) { inner.Call(p); inner.Call(p) }))
	must(outer.On(bus.Options{}, func(ping) { log = append(log, "second") }))
	outer.Call(ping{})
	expect(t, log, "inner", "inner", "settle", "second", "settle")
}

func TestReducersSkipNil(t *testing.T) {
	for _, c := range []struct {
		reducer *bus.Reducer
		answers []any
		want    any
	}{
		{bus.Add, []any{nil, 2.0, nil, 3.0}, 5.0},
		{bus.Multiply, []any{2.0, nil, 3.0}, 6.0},
		{bus.Min, []any{2.0, -1.0, nil}, -1.0},
		{bus.Max, []any{nil, nil}, nil},
		{bus.Or, []any{nil, false, "first", "second"}, "first"},
		{bus.Or, []any{false, nil}, false},
		{bus.And, []any{true, nil, "last"}, "last"},
		{bus.And, []any{nil, false, true}, false},
	} {
		b := bus.NewDispatcher("test", bus.Hooks{})
		topic := must(b.Define("q", c.reducer))
		for _, answer := range c.answers {
			must(b.Listen(topic, bus.Options{}, func(any) (bus.Reply, error) { return bus.Reply{answer}, nil }))
		}
		if got := must(b.Dispatch(topic, 0, nil)).First(); got != c.want {
			t.Errorf("%s of %v is %v, want %v", c.reducer.Name, c.answers, got, c.want)
		}
	}
}

func TestDelayedCallsKeepTheirOrder(t *testing.T) {
	r := newRig()
	must(r.event.On(bus.Options{}, func(p ping) { r.log = append(r.log, string(rune('a'+p.Subject))) }))
	must(r.event.After(2, ping{Subject: 2}))
	must(r.event.After(0, ping{Subject: 0}))
	must(r.event.After(1, ping{Subject: 9})).Cancel()
	must(r.event.After(1, ping{Subject: 1}))
	r.Advance(0)
	expect(t, r.log)
	r.Advance(1)
	expect(t, r.log, "a", "b")
	r.Advance(2)
	expect(t, r.log, "a", "b", "c")
}
