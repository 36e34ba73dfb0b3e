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

// luajit runs a script with the interpreter alone, and returns what it printed.
func luajit(t *testing.T, name, script string) string {
	t.Helper()
	cmd := exec.Command(needs.Program(t, "luajit"), "-joff", name)
	cmd.Dir = t.TempDir()
	if err := os.WriteFile(filepath.Join(cmd.Dir, name), []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("luajit: %v\n%s", err, output[max(len(output)-1000, 0):])
	}
	return string(output)
}

func TestGeneratedProgramsAgreeWithLuaJIT(t *testing.T) {
	var script strings.Builder
	for seed := range *programs {
		fmt.Fprintf(&script, "print(assert(loadstring([==[%s]==]))())\n", generate(seed))
	}
	want := strings.Split(luajit(t, "programs.lua", script.String()), "\n")
	onBoth(t, func(t *testing.T) { runGenerated(t, want) })
}

func runGenerated(t *testing.T, want []string) {
	m := newWorld(t, vm.Options{}).mod("generated")
	for seed := range *programs {
		results, err := m.run(generate(seed))
		if err != nil || results[0].String() != want[seed] {
			t.Fatalf("seed %d:\n%s\n got %v, %v\nwant [%s]", seed, generate(seed), results, err, want[seed])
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
