package host

import (
	"fmt"
	"slices"

	"github.com/umg/umg/engine/beams"
	"github.com/umg/umg/engine/combat"
	"github.com/umg/umg/engine/lights"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/engine/ships"
	"github.com/umg/umg/engine/sprites"
	"github.com/umg/umg/engine/tiles"
	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/sim"
)

// bundledNatives are in every build.
var bundledNatives = []native.Module{combat.Module, ships.Module, tiles.Module, beams.Module, lights.Module, sprites.Module}

// installNatives switches on the modules that m is the first to list.
func (h *Host) installNatives(m *mod.Mod, installed map[string]bool) ([]*sim.Exports, error) {
	var all []*sim.Exports
	for _, name := range m.Native {
		if installed[name] {
			continue
		}
		installed[name] = true
		exports, err := h.installNative(name)
		if err != nil {
			return nil, m.NativeError(name, err.Error())
		}
		all = append(all, exports)
	}
	return all, nil
}

func (h *Host) installNative(name string) (*sim.Exports, error) {
	var known []string
	for _, module := range slices.Concat(h.Config.Natives, bundledNatives) {
		if module.Name == name {
			return h.Install(module)
		}
		known = append(known, module.Name)
	}
	return nil, fmt.Errorf("this build of umg has no native module %q%s", name, hint.TryOrList(name, known))
}
