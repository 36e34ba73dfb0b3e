package vm_test

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/sandbox"
)

// A world is a VM that keeps what is printed.
type world struct {
	*vm.Machine
	*sandbox.Set
	printed strings.Builder
	now     float64
}

// onBoth runs a test on the machine's own loop, and then on gopher-lua's. newWorld tells
// which from the name of the test.
func onBoth(t *testing.T, test func(t *testing.T)) {
	t.Run("umg", test)
	t.Run(gopherTest, test)
}

const gopherTest = "gopher"

func onGopher(tb testing.TB) bool { return slices.Contains(strings.Split(tb.Name(), "/"), gopherTest) }

func newWorld(tb testing.TB, options vm.Options) *world {
	options.Limits.Timeout = cmp.Or(options.Limits.Timeout, time.Hour) // a busy computer is no failure
	w := &world{}
	w.Machine = vm.New(options)
	w.Set = sandbox.NewSet(w.Machine, sandbox.Options{
		Print:  func(_, text string) { w.printed.WriteString(text + "\n") },
		Now:    func() float64 { return w.now },
		Gopher: onGopher(tb),
	})
	tb.Cleanup(w.Close)
	return w
}

type mod struct {
	*sandbox.Sandbox
	world *world
}

func (w *world) mod(name string) mod {
	generator := rand.NewPCG(1, 2)
	return mod{w.Add(name, func() *rand.PCG { return generator }), w}
}

func (m mod) run(text string) ([]vm.Value, *vm.Error) {
	fn, err := m.Compile(text, m.Name+".lua")
	var results []vm.Value
	if err == nil {
		results, err = m.world.Call(m.Mod, fn.Value(), nil, nil)
	}
	var failure *vm.Error
	errors.As(err, &failure)
	return results, failure
}

func (m mod) must(tb testing.TB, text string) []vm.Value {
	tb.Helper()
	results, err := m.run(text)
	if err != nil {
		tb.Fatalf("%v\n%s", err, err.Traceback)
	}
	return results
}

func (m mod) define(name string, fn vm.Native) {
	m.Globals.SetString(name, vm.NewNative(name, fn).Value())
}

// eachFile runs a subtest for each Lua file in a folder of testdata, on both back ends.
func eachFile(t *testing.T, folder string, test func(t *testing.T, name, text string)) {
	paths, _ := filepath.Glob(filepath.Join("testdata", folder, "*.lua"))
	if len(paths) == 0 {
		t.Fatalf("no files in %s", folder)
	}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".lua")
		t.Run(name, func(t *testing.T) {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			onBoth(t, func(t *testing.T) { test(t, name, string(text)) })
		})
	}
}

// Each case passes on LuaJIT, and is one that interpreters have got wrong.
func TestCases(t *testing.T) {
	eachFile(t, "cases", func(t *testing.T, name, text string) {
		newWorld(t, vm.Options{}).mod(name).must(t, text)
	})
}

// These check what is the machine's own choice, and so may fail on LuaJIT.
func TestOwnBehaviour(t *testing.T) {
	eachFile(t, "own", func(t *testing.T, name, text string) {
		newWorld(t, vm.Options{}).mod(name).must(t, text)
	})
}
