package stdlib

import (
	"math/rand/v2"

	"github.com/umg/umg/lua/internal/vm"
)

// A Host gives one mod's library what lies outside Lua.
type Host struct {
	Print   func(text string)
	Now     func() float64
	Random  func() *rand.PCG
	Compile func(text, chunkName string) (*vm.Function, error)
}

// Open fills a mod's globals, and returns the modules that LuaJIT's require knows.
func Open(m *vm.Machine, mod *vm.Mod, host Host) (modules *vm.Table) { return nil }

// Random is math.random on a generator, with the call's arguments from first on.
func Random(c vm.Call, generator *rand.PCG, first int) float64 { return 0 }
