package columns_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/umg/umg/internal/dev/seeded"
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
	preset(t, "rapid.checks", "400")
	dir, world := t.TempDir(), readFile(t, "testdata/world.lua")
	var loops, mostlyCompiled, mixed, failed int
	rapid.Check(t, func(t *rapid.T) {
		seed := rapid.Uint32().Draw(t, "seed")
		count := rapid.SampledFrom([]int{5, 20, 40, 100}).Draw(t, "count")
		odds := rapid.SampledFrom([]float64{0, 0.002, 0.03}).Draw(t, "odds")
		random := rand.New(rand.NewPCG(uint64(seed), uint64(count)))
		if random.IntN(20) == 0 {
			count = 1300
		}
		loop := generateLoop(random, rapid.IntRange(1, 5).Draw(t, "statements"), rapid.IntRange(2, 6).Draw(t, "depth"))
		source := fmt.Sprintf("local SEED, COUNT, ODDS = %d, %d, %v ", seed, count, odds) + strings.Replace(world, "--LOOP", loop, 1)

		t.Log(loop)
		g := playBothWays(t, dir, source, 3)
		report := g.Script.Loops()[0]
		if report.Refusal != nil {
			t.Fatalf("%s\nis not compiled: %v", loop, report.Refusal)
		}
		loops++
		if report.Rows > interpretedRows(report) {
			mostlyCompiled++
		}
		if report.Rows > 0 && len(report.Fallbacks) > 1 {
			mixed++
		}
		if strings.Contains(g.output.String(), "false\t") {
			failed++
		}
	})
	t.Logf("of %d loops, %d ran mostly compiled, %d took turns with the interpreter, and %d raised errors", loops, mostlyCompiled, mixed, failed)
	if mostlyCompiled < loops*2/3 || mixed < loops/10 || failed < loops/20 {
		t.Error("the generated loops do not cover enough")
	}
}
