package main

import (
	"bytes"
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
	rival, err := (&runner{}).run(w.rival)
	if err != nil {
		t.Fatal(err)
	}
	ours, _ := parse(printed.Bytes()) // it has figures, but no times
	if work, agrees := w.compare(ours, rival); !agrees {
		t.Error(work)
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
