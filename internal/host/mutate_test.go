package host_test

import (
	"bytes"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/state/save"
	"github.com/umg/umg/internal/state/snapshot"
)

var mutations = flag.Int("mutations", 200, "how many altered saves TestAnAlteredSaveIsRefusedOrPlayable tries")

// checkStrangersSave wants a save that loads to be one that can be played, saved and loaded
// again, with no fault in the engine. It says whether it loaded.
func checkStrangersSave(t *testing.T, config host.Config, game *save.Game) (loaded bool) {
	config.Script.Instructions = 200_000
	h, err := host.Resume(config, game)
	if err != nil {
		return false
	}
	defer h.Close()
	for range 7 {
		check(t, h.Step())
	}
	if _, err := h.Snapshot(); err == nil {
		saveAndLoad(t, h).Close()
	}
	h.Quit()
	for _, problem := range slices.Concat(h.Log.Errors, h.Log.Warnings) {
		if strings.Contains(problem.Message, "internal error") {
			t.Fatal(problem)
		}
	}
	return true
}

// Changing bytes, as FuzzSave does, seldom gives a save that is well formed and yet wrong.
func TestAnAlteredSaveIsRefusedOrPlayable(t *testing.T) {
	file, _ := fixture(t, "v2.umgsave")
	configs := []host.Config{configOf(t, []string{"testdata/heirloom"}), configOf(t, []string{"testdata/scripted/visitor.lua"})}
	loaded := 0
	for seed := range *mutations {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			game, err := save.Decode(bytes.NewReader(file))
			check(t, err)
			r := rand.New(rand.NewPCG(uint64(seed), 0))
			for range 1 + r.IntN(3) {
				alter(r, game.Body.State)
			}
			if checkStrangersSave(t, configs[r.IntN(4)/3], game) { // at times its mod is absent
				loaded++
			}
		})
	}
	if loaded < *mutations/4 {
		t.Errorf("only %d of %d loaded, so little was tried", loaded, *mutations)
	}
}

func alter(r *rand.Rand, s *snapshot.State) {
	// Each kind is as likely as any other, though most objects are frames.
	object := func() int {
		kind := snapshot.ObjectKind(r.IntN(int(snapshot.ProxyObject) + 1))
		at := r.IntN(len(s.Objects))
		for tries := 0; s.Objects[at].Kind != kind && tries < len(s.Objects); tries++ {
			at = (at + 1) % len(s.Objects)
		}
		return at
	}
	value := func() snapshot.Value {
		plain := []snapshot.Value{nil, true, -1.0, 3.0, 1e300, math.NaN(), "text", uint64(1), []any{1.0}}
		if r.IntN(3) == 0 {
			return plain[r.IntN(len(plain))]
		}
		return snapshot.Reference(object())
	}
	replaceOne := func(values []snapshot.Value) {
		if len(values) > 0 {
			values[r.IntN(len(values))] = value()
		}
	}
	place := func() int { return r.IntN(len(s.Script.Places)+3) - 1 }
	o, other := &s.Objects[object()], &s.Objects[object()]
	p, h := &s.Script.Places[r.IntN(len(s.Script.Places))], &s.Script.Handles[r.IntN(len(s.Script.Handles))]
	alterations := []func(){
		func() { replaceOne(o.Items) },
		func() { replaceOne(o.Pairs) },
		func() { replaceOne(s.Objects[r.IntN(len(s.Objects))].Pairs) },
		func() { replaceOne(s.Timers[0].Arguments) },
		func() { o.Items = append(o.Items, value()) },
		func() { o.Items = o.Items[:r.IntN(len(o.Items)+1)] },
		func() { o.Pairs = o.Pairs[:r.IntN(len(o.Pairs)+1)] },
		func() { o.Metatable = value() },
		func() { o.Kind = snapshot.ObjectKind(r.IntN(int(snapshot.ProxyObject) + 2)) },
		func() { o.Name = other.Name },
		func() { s.Objects[r.IntN(len(s.Objects))].Name = s.Objects[r.IntN(len(s.Objects))].Name },
		func() { o.ID = other.ID },
		func() { o.Place = place() },
		func() { o.Source = other.Source },
		func() { o.Source = &snapshot.Source{Mod: "heirloom", Code: place()} },
		func() { o.Change = other.Change },
		func() {
			o.Change = &snapshot.Change{Keys: []snapshot.Value{value()}, List: true, Length: place(), Metatable: true, Partial: r.IntN(2) == 0}
		},
		func() { p.Parent = place() },
		func() { p.Twins, p.Rank = place(), place() },
		func() { p.Also = []int{place()} },
		func() { p.Step = s.Script.Places[r.IntN(len(s.Script.Places))].Step },
		func() { h.Place = place() },
		func() { h.Value = value() },
		func() { s.Script.Serials[0].Object = value() },
		func() { s.Script.Kept = nil },
		func() { s.Storage[0].Current = value() },
	}
	alterations[r.IntN(len(alterations))]()
}
