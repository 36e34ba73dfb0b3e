package host_test

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"runtime/debug"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/umg/umg/internal/content/mod"
	_ "github.com/umg/umg/internal/dev/seeded"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/state/save"
	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/mods"
)

type failer interface{ Fatal(...any) }

func check(t failer, err error) {
	if err != nil {
		t.Fatal(err)
	}
}

func configOf(t failer, targets []string, settings ...string) host.Config {
	game, err := mod.Resolve(mod.Request{Targets: targets, Bundled: mods.FS, Settings: settings})
	check(t, err)
	return host.Config{Mods: game.Mods, Seed: 1, Autopilot: true, Stderr: io.Discard, Script: script.Options{Stdout: io.Discard}}
}

func start(t failer, config host.Config) *host.Host {
	h, err := host.Load(config)
	check(t, err)
	check(t, h.Start())
	return h
}

func play(t failer, h *host.Host, ticks int) {
	for range ticks {
		check(t, h.Step())
	}
	for _, problem := range h.Log.Errors {
		t.Fatal(problem)
	}
}

// throughAFile returns a save of h as it is read back from its bytes.
func throughAFile(t failer, h *host.Host) *save.Game {
	game, err := h.Snapshot()
	check(t, err)
	var file bytes.Buffer
	check(t, game.Encode(&file))
	game, err = save.Decode(&file)
	check(t, err)
	return game
}

func saveAndLoad(t failer, h *host.Host) *host.Host {
	loaded, err := host.Resume(h.Config, throughAFile(t, h))
	check(t, err)
	return loaded
}

// checkALoadedGameKeepsUp plays one game straight through, beside one that is saved and loaded.
func checkALoadedGameKeepsUp(t failer, config host.Config, before, after int) {
	original := start(t, config)
	defer original.Close()
	play(t, original, before)
	loaded := saveAndLoad(t, original)
	defer loaded.Close()
	if original.Hash() != loaded.Hash() {
		t.Fatal("loading changed the world")
	}
	play(t, original, after)
	play(t, loaded, after)
	if original.Hash() != loaded.Hash() {
		t.Fatal("the loaded game went another way")
	}
}

func TestEveryBundledGameGoesOnAsIfNeverSaved(t *testing.T) {
	for name, config := range map[string]host.Config{
		"arena":    configOf(t, []string{"arena"}),
		"frost":    configOf(t, []string{"arena", "frost"}),
		"dogfight": configOf(t, []string{"dogfight"}),
		"swarm":    configOf(t, []string{"../../bench/swarm"}, "swarm.emitters=40"),
		"loops":    configOf(t, []string{"../../bench/loops"}, "loops.entities=500"),
	} {
		t.Run(name, func(t *testing.T) { checkALoadedGameKeepsUp(t, config, 300, 300) })
	}
}

// The first release made these, when the games were at API level 1. The hashes are the ones that it printed.
func TestTheBundledGamesContinueSavesOfVersion1(t *testing.T) {
	for name, hash := range map[string]string{"arena": "c0444a9b3e576931c1def61b524ac76b", "dogfight": "c5d1ce8efeea251d6ed09847482df3eb"} {
		t.Run(name, func(t *testing.T) {
			game, err := save.Read("testdata/v1-" + name + ".umgsave")
			check(t, err)
			h, err := host.Resume(configOf(t, []string{name}), game)
			check(t, err)
			defer h.Close()
			if h.Hash() != hash || len(h.Log.Warnings) > 0 {
				t.Errorf("it loaded with the hash %s, and the warnings %v", h.Hash(), h.Log.Warnings)
			}
			play(t, h, 120)
			again := saveAndLoad(t, h)
			defer again.Close()
			if d := host.Compare(h, again); d != nil {
				t.Error(d)
			}
		})
	}
}

func TestARandomGameGoesOnAsIfNeverSaved(t *testing.T) {
	config := configOf(t, []string{"testdata/churn"})
	rapid.Check(t, func(t *rapid.T) {
		config.Seed = rapid.Uint64().Draw(t, "seed")
		checkALoadedGameKeepsUp(t, config, rapid.IntRange(0, 60).Draw(t, "ticks"), 30)
	})
}

func TestNativeModulesKeepNothingThatASaveLacks(t *testing.T) {
	base := configOf(t, []string{"testdata/melee"})
	rapid.Check(t, func(t *rapid.T) {
		config, saves := base, &host.SaveCheck{Every: rapid.Int64Range(9, 25).Draw(t, "ticks between saves")}
		defer saves.Close()
		config.Seed = rapid.Uint64().Draw(t, "seed")
		saves.Listen(&config)
		h := start(t, config)
		defer h.Close()
		for range 50 {
			check(t, saves.BeforeStep(h))
			frame := h.Stage.Input.Idle()
			play(t, h, 1)
			check(t, saves.AfterStep(frame))
		}
	})
}

func TestAQuickCopyIsOfTheMomentThatItWasTaken(t *testing.T) {
	h := start(t, configOf(t, []string{"testdata/churn"}))
	defer h.Close()
	for range 30 {
		want, err := h.Snapshot()
		check(t, err)
		copied, err := h.Copy()
		check(t, err)
		play(t, h, 3)
		check(t, copied.Complete())
		if !bytes.Equal(snapshot.Marshal(copied), snapshot.Marshal(want)) {
			t.Fatal("later play changed the copy:", snapshot.FirstDifference(copied.Body.State, want.Body.State))
		}
	}
}

// BenchmarkSaves reports costs for each entity, which should not grow with the world. A copy
// is what a quick save holds the game up for. Package session times autosaves.
func BenchmarkSaves(b *testing.B) {
	for _, holding := range []string{"records", "nested", "tables"} {
		for _, entities := range []int{100_000, 1_000_000} {
			b.Run(fmt.Sprintf("%s/%d", holding, entities), func(b *testing.B) { benchmarkSaves(b, holding, entities) })
		}
	}
}

func benchmarkSaves(b *testing.B, holding string, entities int) {
	config := configOf(b, []string{"testdata/crowd"}, fmt.Sprint("crowd.entities=", entities), fmt.Sprint("crowd.holding=", holding))
	config.Script.Instructions, config.Script.Timeout, config.Script.Memory = 1<<40, time.Minute, 4<<30
	h := start(b, config)
	defer h.Close()
	play(b, h, 0)
	path := filepath.Join(b.TempDir(), "bench.umgsave")
	check(b, h.Save(path))
	measure := func(name string, run func()) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				run()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*entities), "ns/entity")
		})
	}
	b.Run("copy", func(b *testing.B) {
		for b.Loop() {
			b.StopTimer()
			debug.FreeOSMemory() // as Go does in a minute of play
			b.StartTimer()
			_, err := h.Copy()
			check(b, err)
		}
	})
	measure("hash", func() { h.Hash() })
	measure("save", func() { check(b, h.Save(path)) })
	measure("load", func() {
		game, err := save.Read(path)
		check(b, err)
		loaded, err := host.Resume(h.Config, game)
		check(b, err)
		loaded.Close()
	})
}
