package profile_test

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"testing"
	"time"

	pprof "github.com/google/pprof/profile"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/tools/profile"
)

// record runs, after a first tick that it does not count, a handler of 3 ms that twice calls one of 5 ms, and in the next tick that one alone.
func record() profile.Report {
	var now time.Time
	spend := func(ms time.Duration) { now = now.Add(ms * time.Millisecond) }
	recorder := &profile.Recorder{Now: func() time.Time { return now }}
	b := bus.NewDispatcher("game", bus.Hooks{})
	b.Watch(recorder)
	outer := native.Must(bus.DefineEvent[struct{}](b.Public(), "outer", ""))
	inner := native.Must(bus.DefineEvent[struct{}](b.For("addon").Public(), "inner", ""))
	native.Must(inner.On(bus.Options{Name: "addon/init.lua:7"}, func(struct{}) { spend(5) }))
	native.Must(outer.On(bus.Options{Name: "system"}, func(struct{}) {
		spend(1)
		inner.Call(struct{}{})
		inner.Call(struct{}{})
		spend(2)
	}))
	recorder.EndTick(0)
	outer.Call(struct{}{})
	recorder.EndTick(13 * time.Millisecond)
	spend(2)
	inner.Call(struct{}{})
	recorder.EndTick(7 * time.Millisecond)
	return profile.Report{Recorder: recorder, Ticks: 2, Elapsed: now.Sub(time.Time{})}
}

func TestTableGivesSelfTime(t *testing.T) {
	const want = `2 ticks, 10.000 ms each
the worst is tick 2, of 13.000 ms

 ms/tick     worst  in tick   share       calls  mod
   7.500    10.000        2   75.0%           3  addon
   1.500     3.000        2   15.0%           1  game
   1.000     2.000        3   10.0%           2  (the engine, between handlers)

 ms/tick     worst  in tick   share       calls  mod    event  handler or system
   7.500    10.000        2   75.0%           3  addon  inner  addon/init.lua:7
and 1 more; see them with --top

Tick 2 took 13.000 ms, of which:
  10.000        2 x  addon  inner  addon/init.lua:7
   3.000        1 x  game   outer  system
   0.000             (the engine, between handlers)

Tick 3 took 7.000 ms, of which:
   5.000        1 x  addon  inner  addon/init.lua:7
   2.000             (the engine, between handlers)
`
	var got bytes.Buffer
	if err := record().WriteTable(&got, 1); err != nil || got.String() != want {
		t.Errorf("error %v, table:\n%s\nwant:\n%s", err, &got, want)
	}
}

func TestPprofKeepsChainsOfHandlers(t *testing.T) {
	var file bytes.Buffer
	if err := record().WritePprof(&file); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, s := range native.Must(pprof.Parse(&file)).Sample {
		leaf := s.Location[0].Line[0]
		got = append(got, fmt.Sprintf("%s, line %d, depth %d: %d in %v", leaf.Function.Name, leaf.Line, len(s.Location), s.Value[0], time.Duration(s.Value[1])))
	}
	want := []string{
		"inner addon/init.lua:7, line 7, depth 1: 1 in 5ms",
		"outer system, line 0, depth 1: 1 in 3ms",
		"inner addon/init.lua:7, line 7, depth 2: 2 in 10ms",
		"engine between handlers, line 0, depth 1: 2 in 2ms",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAStutterIsFoundAmongQuietTicks(t *testing.T) {
	var now time.Time
	recorder := &profile.Recorder{Now: func() time.Time { return now }}
	b := bus.NewDispatcher("game", bus.Hooks{})
	b.Watch(recorder)
	event := native.Must(bus.DefineEvent[struct{ Took time.Duration }](b.Public(), "tick", ""))
	native.Must(event.On(bus.Options{}, func(e struct{ Took time.Duration }) { now = now.Add(e.Took) }))
	for _, ms := range []time.Duration{99, 4, 1, 9, 1, 50, 1, 7, 2} {
		event.Call(struct{ Took time.Duration }{ms * time.Millisecond})
		recorder.EndTick(ms * time.Millisecond)
	}
	if got, want := recorder.BySite()[0].Worst, (profile.Peak{Took: 50 * time.Millisecond, Tick: 6}); got != want {
		t.Errorf("the handler's worst is %v, want %v", got, want)
	}
	var table bytes.Buffer
	if err := (profile.Report{Recorder: recorder}).WriteTable(&table, 1); err != nil {
		t.Fatal(err)
	}
	if got := regexp.MustCompile(`Tick \d+`).FindAllString(table.String(), -1); !slices.Equal(got, []string{"Tick 6", "Tick 4", "Tick 8"}) {
		t.Errorf("the slowest are %q", got)
	}
}
