package vm_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/lua/internal/vm"
)

// A world is a VM that keeps what is printed.
type world struct {
	*vm.VM
	printed strings.Builder
}

func newWorld(tb testing.TB, options vm.Options) *world {
	w := &world{}
	options.Print = func(_, text string) { w.printed.WriteString(text + "\n") }
	w.VM = vm.New(options)
	tb.Cleanup(w.Close)
	return w
}

type mod struct {
	*vm.Sandbox
	world *world
}

func (w *world) mod(name string) mod {
	generator := rand.NewPCG(1, 2)
	return mod{w.NewSandbox(name, func() *rand.PCG { return generator }), w}
}

func (m mod) run(text string) ([]lua.LValue, *vm.Error) {
	fn, err := m.Compile([]byte(text), m.Name+".lua")
	var results []lua.LValue
	if err == nil {
		results, err = m.world.Call(m.Sandbox, fn, nil, nil)
	}
	var failure *vm.Error
	errors.As(err, &failure)
	return results, failure
}

func (m mod) must(tb testing.TB, text string) []lua.LValue {
	tb.Helper()
	results, err := m.run(text)
	if err != nil {
		tb.Fatalf("%v\n%s", err, err.Traceback)
	}
	return results
}

func (m mod) define(name string, fn lua.LGFunction) {
	m.Globals.RawSetString(name, m.world.State().NewFunction(fn))
}

// eachFile runs a subtest for each Lua file in a folder of testdata.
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
			test(t, name, string(text))
		})
	}
}

// Each case passes on LuaJIT and fails on stock gopher-lua.
func TestCases(t *testing.T) {
	eachFile(t, "cases", func(t *testing.T, name, text string) {
		newWorld(t, vm.Options{}).mod(name).must(t, text)
	})
}
