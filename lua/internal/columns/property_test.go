package columns_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/umg/umg/internal/dev/seeded"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/lua/internal/columns"
)

// preset gives rapid a setting, unless the command line has one.
func preset(t *testing.T, name, value string) {
	if f := flag.Lookup(name); f.Value.String() == f.DefValue {
		if err := f.Value.Set(value); err != nil {
			t.Fatal(err)
		}
	}
}

func TestCompiledLoopsMatchTheInterpreter(t *testing.T) {
	preset(t, "rapid.checks", "300")
	defer columns.SetEager(false)
	dir, world := t.TempDir(), readFile(t, "testdata/world.lua")
	var loops, mostlyCompiled, mixed, failed int
	rapid.Check(t, func(t *rapid.T) {
		seed := rapid.Uint32().Draw(t, "seed")
		count := rapid.SampledFrom([]int{9, 20, 40, 100}).Draw(t, "count")
		odds := rapid.SampledFrom([]float64{0, 0.002, 0.03}).Draw(t, "odds")
		random := rand.New(rand.NewPCG(uint64(seed), uint64(count)))
		if random.IntN(20) == 0 {
			count = 1300
		}
		depth := rapid.IntRange(2, 6).Draw(t, "depth")
		loop := generateLoop(random, rapid.IntRange(1, 5).Draw(t, "statements"), depth)
		helper := generateHelper(random, min(depth, 3))
		source := fmt.Sprintf("local SEED, COUNT, ODDS = %d, %d, %v ", seed, count, odds) +
			strings.NewReplacer("--LOOP", loop, "--HELPER", helper).Replace(world)

		t.Logf("%s\n\nwith the helper\n%s", loop, helper)
		columns.SetEager(random.IntN(5) > 0)
		g := playBothWays(t, dir, source, 3)
		var report script.Loop
		if reports := g.Script.Loops(); len(reports) > 0 {
			report = reports[0]
		}
		loops++
		if report.Rows > interpretedRows(report) {
			mostlyCompiled++
		}
		if report.Rows > 0 && len(report.Fallbacks) > 1 {
			mixed++
		}
		if strings.Contains(g.output.String(), "false\ttest/main.lua") {
			failed++
		}
	})
	t.Logf("of %d loops, %d ran mostly compiled, %d took turns with the interpreter, and %d raised errors", loops, mostlyCompiled, mixed, failed)
	if mostlyCompiled < loops*2/3 || mixed < loops/10 || failed < loops/20 {
		t.Error("the generated loops do not cover enough")
	}
}
