package umg_test

import (
	"flag"
	"runtime"
	"testing"
	"time"

	"github.com/umg/umg"
	"github.com/umg/umg/engine/native"
)

var soak = flag.Duration("soak", 2*time.Minute, "how much simulated time TestAutopilotSoak plays")

// TestAutopilotSoak plays the arena with its add-on, and compares the live heap
// in the two halves. Run it for an hour with go test -run Soak -v . -soak 1h
func TestAutopilotSoak(t *testing.T) {
	const samples, slack = 12, 4 << 20
	game, err := umg.New(umg.Config{Mods: []string{"frost"}, Seed: 1, Autopilot: true})
	if err != nil {
		t.Fatal(err)
	}
	defer game.Close()
	var peaks [2]uint64
	for sample := range samples {
		for range int(soak.Seconds()) * native.TickRate / samples {
			if err := game.Step(); err != nil {
				t.Fatal(err)
			}
		}
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		peaks[2*sample/samples] = max(peaks[2*sample/samples], memory.HeapAlloc)
		t.Logf("%v: %d entities, %.1f MB", *soak*time.Duration(sample+1)/samples, game.World().Len(), float64(memory.HeapAlloc)/1e6)
	}
	if errs := game.Errors(); len(errs) > 0 || game.World().Len() == 0 {
		t.Errorf("%d entities, and errors: %v", game.World().Len(), errs)
	}
	if peaks[1] > peaks[0]+slack {
		t.Errorf("the live heap grew from %d to %d bytes", peaks[0], peaks[1])
	}
}
