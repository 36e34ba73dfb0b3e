package host_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/state/snapshot"
)

var (
	scriptedSeeds = flag.Int("scripted.seeds", 25, "how many games TestAGeneratedGameGoesOnAsIfNeverSaved plays")
	scriptedFirst = flag.Int("scripted.first", 1, "the seed of the first")
)

const (
	scriptedTicks = 80
	petsMod       = "testdata/scripted/pets"
	visitorMod    = "testdata/scripted/visitor.lua"
)

func writeFiles(t failer, dir string, files map[string]string) {
	for name, text := range files {
		path := filepath.Join(dir, name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o755))
		check(t, os.WriteFile(path, []byte(text), 0o644))
	}
}

// A journey is one game that is saved and loaded on its way.
type journey struct {
	*host.Host
	t       *testing.T
	seed    uint64
	printed strings.Builder
}

func (j *journey) config(mods ...string) host.Config {
	config := configOf(j.t, mods)
	config.Seed, config.Script.Stdout = j.seed, &j.printed
	return config
}

// reload saves, and goes on with other mods.
func (j *journey) reload(noColumns bool, mods ...string) {
	old := j.Host
	config := j.config(mods...)
	config.Script.NoColumns = noColumns
	next, err := host.Resume(config, throughAFile(j.t, old))
	check(j.t, err)
	old.Close()
	j.Host = next
	for _, problem := range slices.Concat(next.Log.Errors, next.Log.Warnings) {
		j.t.Fatalf("at tick %d: %v", next.Ticks, problem)
	}
}

// lines returns what one mod printed.
func (j *journey) lines(mod string) []string {
	return slices.DeleteFunc(strings.Split(j.printed.String(), "\n"), func(line string) bool { return !strings.HasPrefix(line, mod) })
}

func TestAGeneratedGameGoesOnAsIfNeverSaved(t *testing.T) {
	prelude, err := os.ReadFile("testdata/scripted/prelude.lua")
	check(t, err)
	for seed := *scriptedFirst; seed < *scriptedFirst+*scriptedSeeds; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(uint64(seed), 0))
			game, generated := filepath.Join(t.TempDir(), "game"), generateGame(r)
			writeFiles(t, game, map[string]string{
				"umg_mod.json": `{ "name": "game", "api": 2, "type": "playable", "uses": ["base"] }`,
				"init.lua":     string(prelude) + generated,
				"lib/lazy.lua": "local n = 0 return { next = function() n = n + 1 return n end }",
			})
			defer func() {
				if t.Failed() {
					t.Log(generated)
				}
			}()
			checkJourney(t, r, uint64(seed), game)
		})
	}
}

func checkJourney(t *testing.T, r *rand.Rand, seed uint64, game string) {
	unbroken, broken := &journey{t: t, seed: seed}, &journey{t: t, seed: seed}
	for _, j := range []*journey{unbroken, broken} {
		j.Host = start(t, j.config(game, petsMod))
		defer func() { j.Close() }()
	}
	// In some games the add-ons change for a while, after which only the game itself can be compared.
	sameMods := r.IntN(4) > 0
	for unbroken.Ticks < scriptedTicks {
		ticks := r.IntN(25)
		play(t, unbroken.Host, ticks)
		play(t, broken.Host, ticks)
		noColumns := r.IntN(2) == 0
		if !sameMods {
			broken.reload(noColumns, [][]string{{game}, {game, petsMod}, {visitorMod, game}, {visitorMod, game, petsMod}}[r.IntN(4)]...)
			continue
		}
		if r.IntN(3) == 0 {
			broken.reload(noColumns, game)
		}
		broken.reload(noColumns, game, petsMod)
		checkSameState(t, unbroken.Host, broken.Host)
	}
	compared := []string{"game"}
	if sameMods {
		compared = append(compared, "pets")
	}
	unbroken.Quit()
	broken.Quit()
	for _, mod := range compared {
		want, got := unbroken.lines(mod), broken.lines(mod)
		for i := range max(len(want), len(got)) {
			if i >= min(len(want), len(got)) || want[i] != got[i] {
				t.Fatalf("line %d of what %s printed: want %q, got %q", i+1, mod, want[min(i, len(want)-1)], got[min(i, len(got)-1)])
			}
		}
	}
	play(t, broken.Host, 0)
}

func checkSameState(t *testing.T, want, got *host.Host) {
	if d := host.Compare(want, got); d != nil {
		t.Fatalf("at tick %d this differs: %s: want %s, got %s", want.Ticks, d.Where, d.A, d.B)
	}
	if want.Hash() != got.Hash() {
		t.Fatalf("at tick %d these differ: %v", want.Ticks, snapshot.Differences(want.Capture().Parts(), got.Capture().Parts()))
	}
}
