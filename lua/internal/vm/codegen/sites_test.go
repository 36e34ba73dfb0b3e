package codegen_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/codegen"
	"github.com/umg/umg/lua/internal/vm/source"
)

// A register that a site leaves out comes back from a save as nil.
func TestASiteNamesEveryRegisterBelowItsCall(t *testing.T) {
	const root = "../../../../"
	var paths []string
	for _, pattern := range []string{"mods/*/*.lua", "bench/*/*.lua", "bench/*/*/*.lua", "lua/internal/vm/testdata/*.lua", "lua/testdata/*/*/*.lua"} {
		found, _ := filepath.Glob(root + pattern)
		paths = append(paths, found...)
	}
	m, calls := vm.New(vm.Options{}), 0
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		chunk, wrong := source.Parse(string(text))
		if wrong != nil {
			continue
		}
		if main, wrong := codegen.Compile(m, m.NewMod(path), chunk, path); wrong == nil {
			calls += checkSites(t, m, main)
		}
	}
	if calls < 500 {
		t.Fatalf("only %d calls were found", calls)
	}
}

func checkSites(t *testing.T, m *vm.Machine, p *vm.Proto) (calls int) {
	names := map[string]bool{}
	for _, site := range codegen.Sites(m, p) {
		if names[site.Name] {
			t.Errorf("%s:%d: two sites are named %s", p.File, p.Lines[site.PC], site.Name)
		}
		names[site.Name] = true
		call := p.Code[site.PC]
		if call.Op.Calls() != vm.CallsFunction {
			continue
		}
		calls++
		for r := 0; vm.Register(r) < call.A; r++ {
			if !slices.ContainsFunc(site.Slots, func(slot codegen.Slot) bool { return slot.Register == r }) {
				t.Errorf("%s:%d: nothing says what register %d holds during %s", p.File, p.Lines[site.PC], r, site.Name)
			}
		}
	}
	for _, inner := range p.Protos {
		calls += checkSites(t, m, inner)
	}
	return calls
}
