package sim

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/state/snapshot"
)

func (h *nativeHost) Keep(state native.State) {
	_, again := h.sim.kept[h.exports.Module]
	if again || state.Save == nil || state.Load == nil {
		panic(errors.New("it must call Keep at most once, with both Save and Load"))
	}
	if h.sim.kept == nil {
		h.sim.kept = map[string]native.State{}
	}
	h.sim.kept[h.exports.Module] = state
}

// CaptureModules returns the native modules' private state, by name. That of a
// loaded game's absent modules is passed on as it came.
func (s *Sim) CaptureModules() []snapshot.Native {
	modules := slices.Clone(s.unclaimed)
	for name, state := range s.kept {
		if data := state.Save(); len(data) > 0 {
			modules = append(modules, snapshot.Native{Name: name, Version: state.Version, Data: data})
		}
	}
	slices.SortStableFunc(modules, func(a, b snapshot.Native) int { return cmp.Compare(a.Name, b.Name) })
	return modules
}

// RestoreModules undoes [Sim.CaptureModules].
func (s *Sim) RestoreModules(saved []snapshot.Native) error {
	byName := map[string]snapshot.Native{}
	s.unclaimed = nil
	for _, module := range saved {
		byName[module.Name] = module
		if _, claimed := s.kept[module.Name]; !claimed {
			s.unclaimed = append(s.unclaimed, module)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.kept)) {
		state := s.kept[name]
		module, found := byName[name]
		if !found {
			module.Version = state.Version
		}
		if module.Version > state.Version {
			return fmt.Errorf("the native module %s saved version %d of its state, and this build knows up to %d; use a newer one",
				name, module.Version, state.Version)
		}
		if err := state.Load(module.Version, module.Data); err != nil {
			return snapshot.Damaged("the state of the native module %s: %v", name, err)
		}
	}
	return nil
}
