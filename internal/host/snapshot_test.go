package host_test

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"

	"github.com/umg/umg/internal/content/mod"
	_ "github.com/umg/umg/internal/dev/seeded"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/state/save"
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

// saveAndLoad goes through a file's bytes.
func saveAndLoad(t failer, h *host.Host) *host.Host {
	game, err := h.Snapshot()
	check(t, err)
	var file bytes.Buffer
	check(t, game.Encode(&file))
	game, err = save.Decode(&file)
	check(t, err)
	loaded, err := host.Resume(h.Config, game)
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

func TestARandomGameGoesOnAsIfNeverSaved(t *testing.T) {
	config := configOf(t, []string{"testdata/churn"})
	rapid.Check(t, func(t *rapid.T) {
		config.Seed = rapid.Uint64().Draw(t, "seed")
		checkALoadedGameKeepsUp(t, config, rapid.IntRange(0, 60).Draw(t, "ticks"), 30)
	})
}

// BenchmarkSaves has a table on every fourth entity. Its figures should not grow with the world.
func BenchmarkSaves(b *testing.B) {
	for _, entities := range []int{10_000, 100_000} {
		h := start(b, configOf(b, []string{"testdata/churn"}, fmt.Sprint("churn.entities=", entities)))
		path := filepath.Join(b.TempDir(), "bench.umgsave")
		check(b, h.Save(path))
		measure := func(name string, run func()) {
			b.Run(fmt.Sprint(name, "/", entities), func(b *testing.B) {
				for b.Loop() {
					run()
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*entities), "ns/entity")
			})
		}
		measure("hash", func() { h.Hash() })
		measure("save", func() { check(b, h.Save(path)) })
		measure("load", func() {
			game, err := save.Read(path)
			check(b, err)
			loaded, err := host.Resume(h.Config, game)
			check(b, err)
			loaded.Close()
		})
		h.Close()
	}
}
