package vm_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/umg/umg/internal/dev/needs"
	"github.com/umg/umg/lua/internal/vm"
)

var programs = flag.Uint64("programs", 300, "how many generated programs to compare with LuaJIT")

// batch is how many programs one run of luajit takes.
const batch = 1000

// luajit runs a script with the interpreter alone, and returns what it printed.
func luajit(t *testing.T, name, script string) string {
	t.Helper()
	cmd := exec.Command(needs.Program(t, "luajit"), "-joff", name)
	cmd.Dir = t.TempDir()
	if err := os.WriteFile(filepath.Join(cmd.Dir, name), []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	var complaint strings.Builder
	cmd.Stderr = &complaint
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("luajit: %v\n%s", err, &complaint)
	}
	return string(output)
}

func TestGeneratedProgramsAgreeWithLuaJIT(t *testing.T) {
	onBoth(t, func(t *testing.T) {
		for first := uint64(0); first < *programs; first += batch {
			compareGenerated(t, first, min(first+batch, *programs))
		}
	})
}

func compareGenerated(t *testing.T, first, end uint64) {
	var texts []string
	var script strings.Builder
	for seed := first; seed < end; seed++ {
		texts = append(texts, generate(seed))
		fmt.Fprintf(&script, "print(assert(loadstring([==[%s]==]))())\n", texts[seed-first])
	}
	want := strings.Split(luajit(t, "programs.lua", script.String()), "\n")
	m := newWorld(t, vm.Options{}).mod("generated")
	defer m.world.Close()
	for i, text := range texts {
		results, err := m.run(text)
		if err != nil || results[0].String() != want[i] {
			t.Fatalf("seed %d:\n%s\n got %v, %v\nwant [%s]", first+uint64(i), strings.TrimPrefix(text, prelude), results, err, want[i])
		}
	}
}

// agrees lets our errors add a cure, and a place where LuaJIT has lost it.
func agrees(got, want string) bool {
	placed := strings.Replace(want, "error: ", "error: line:1: ", 1)
	return got == want || placed != want && (strings.HasPrefix(got, want) || strings.HasPrefix(got, placed))
}

// These scripts print the results and errors of many edge cases.
func TestScriptsPrintWhatLuaJITPrints(t *testing.T) {
	show, err := os.ReadFile("testdata/show.lua")
	if err != nil {
		t.Fatal(err)
	}
	eachFile(t, "compared", func(t *testing.T, name, text string) {
		text = string(show) + text
		want := strings.Split(luajit(t, name+".lua", text), "\n")
		w := newWorld(t, vm.Options{})
		w.mod(name).must(t, text)
		got := strings.Split(w.printed.String(), "\n")
		if len(got) != len(want) {
			t.Errorf("printed %d lines, want %d", len(got), len(want))
		}
		for i, wrong := 0, 0; i < min(len(got), len(want)) && wrong < 25; i++ {
			if !agrees(got[i], want[i]) {
				t.Errorf("\n got %s\nwant %s", got[i], want[i])
				wrong++
			}
		}
	})
}
