package umg_test

import (
	"flag"
	"runtime"
	"testing"
	"time"

	"github.com/umg/umg"
	"github.com/umg/umg/engine/native"
)

var soak = flag.Duration("soak", 2*time.Minute, "how much simulated time the soak tests play")

// TestAutopilotSoak plays the arena with its add-on. Its waves grow, and its heap
// with them, so this finds only errors and large leaks. Run the soak tests for an
// hour with go test -run Soak -v . -soak 1h
func TestAutopilotSoak(t *testing.T) {
	if grown := heapGrowth(t, *soak, umg.Config{Mods: []string{"frost"}, Seed: 1, Autopilot: true}); grown > 4<<20 {
		t.Errorf("the live heap grew by %d bytes", grown)
	}
}

// TestChurnSoak plays a game that frees all that it makes, so that a few bytes
// kept for each entity, handler or delayed call add up to a failure.
func TestChurnSoak(t *testing.T) {
	const slack = 48 << 10
	churn := umg.Config{Mods: []string{"testdata/churn"}}
	if grown := heapGrowth(t, *soak/2, churn); grown > slack {
		t.Errorf("the live heap grew by %d bytes", grown)
	}
	churn.Settings = []string{"churn.leak=true"}
	if grown := heapGrowth(t, *soak/2, churn); grown <= slack {
		t.Errorf("a game that leaks grew by only %d bytes, so this test would miss a leak", grown)
	}
}

// heapGrowth returns how much higher the live heap peaks in the second half of a run than in the first.
func heapGrowth(t *testing.T, length time.Duration, config umg.Config) int64 {
	const samples = 12
	game, err := umg.New(config)
	if err != nil {
		t.Fatal(err)
	}
	defer game.Close()
	var peaks [2]int64
	for sample := range samples {
		for range int(length.Seconds()) * native.TickRate / samples {
			if err := game.Step(); err != nil {
				t.Fatal(err)
			}
		}
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		half := 2 * sample / samples
		peaks[half] = max(peaks[half], int64(memory.HeapAlloc))
		t.Logf("%v: %d entities, %.2f MB", length*time.Duration(sample+1)/samples, game.World().Len(), float64(memory.HeapAlloc)/1e6)
	}
	if errs := game.Errors(); len(errs) > 0 || game.World().Len() == 0 {
		t.Errorf("%d entities, and errors: %v", game.World().Len(), errs)
	}
	return peaks[1] - peaks[0]
}
