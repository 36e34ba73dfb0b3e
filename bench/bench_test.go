package main

import (
	"bytes"
	"slices"
	"strconv"
	"testing"

	"github.com/umg/umg"
	"github.com/umg/umg/internal/dev/needs"
)

func TestSwarmAllocatesNothingAndAgreesWithItsPeer(t *testing.T) {
	var printed bytes.Buffer
	game, err := umg.New(umg.Config{Mods: []string{"./swarm"}, Stdout: &printed})
	if err != nil {
		t.Fatal(err)
	}
	step := func() {
		if err := game.Step(); err != nil {
			t.Fatal(err)
		}
	}
	for range 299 {
		step()
	}
	if allocations := testing.AllocsPerRun(60, step); allocations > 0 { // it steps once more, to warm up
		t.Errorf("a steady tick makes %v allocations", allocations)
	}
	game.Close()

	needs.Program(t, luajit)
	w := swarm(400)
	rival, err := (&runner{}).run(w.rivals[0])
	if err != nil {
		t.Fatal(err)
	}
	ours, _ := parse(printed.Bytes()) // it has figures, but no times
	if work, agrees := w.compare(ours, rival); !agrees {
		t.Error(work)
	}
}

func TestMazeAgreesWithItsPeer(t *testing.T) {
	var printed bytes.Buffer
	game, err := umg.New(umg.Config{Mods: []string{"./maze"}, Stdout: &printed})
	if err != nil {
		t.Fatal(err)
	}
	for range 360 {
		if err := game.Step(); err != nil {
			t.Fatal(err)
		}
	}
	game.Close()

	needs.Program(t, luajit)
	w := tileWorkloads[0]
	rival, err := (&runner{}).run(w.rivals[0])
	ours, _ := parse(printed.Bytes())
	if work, agrees := w.compare(ours, rival); err != nil || !agrees {
		t.Error(work, err)
	}
}

func TestPlainProgramsAgreeWithTheirPeers(t *testing.T) {
	const ticks = 5
	for _, w := range plainWorkloads {
		t.Run(w.name, func(t *testing.T) {
			t.Setenv("TICKS", strconv.Itoa(ticks))
			var printed bytes.Buffer
			game, err := umg.New(umg.Config{Mods: []string{w.name + ".lua"}, Stdout: &printed})
			if err != nil {
				t.Fatal(err)
			}
			for range ticks {
				if err := game.Step(); err != nil {
					t.Fatal(err)
				}
			}
			game.Close()
			ours, _ := parse(printed.Bytes())
			for _, c := range w.rivals {
				needs.Program(t, c.program)
				rival, err := (&runner{}).run(c)
				if work, agrees := w.compare(ours, rival); err != nil || !agrees {
					t.Errorf("%s: %s, %v", c.label, work, err)
				}
			}
		})
	}
}

func TestFamiliesAreAveragedForEachRival(t *testing.T) {
	var all speeds
	all.add("plain/a", "fast", 0.5)
	all.add("plain/a", "slow", 2)
	all.add("plain/b", "slow", 8)
	all.add("plain/b", "fast", 2)
	all.add("alone", "slow", 100)
	want := []string{
		"plain against fast: 1.00x by geometric mean of 2, and at least 0.50x",
		"plain against slow: 4.00x by geometric mean of 2, and at least 2.00x",
	}
	if got := all.summaries(); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestWorkThatDiffersIsCaught(t *testing.T) {
	w := swarm(1)
	rival := result{figures: map[string]float64{"live": 100, "hits": 100}}
	for printed, want := range map[string]bool{`{"live":98,"hits":102}`: true, `{"live":96,"hits":100}`: false, `{"live":100}`: false} {
		ours, err := parse([]byte(printed + "\n" + `{"tick_ms":{"p50":2,"p99":3}}`))
		if work, agrees := w.compare(ours, rival); err != nil || ours.p50 != 2 || agrees != want {
			t.Errorf("%s gave %q, %v", printed, work, err)
		}
	}
}
