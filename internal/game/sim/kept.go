package sim

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/basics/crash"
	"github.com/umg/umg/internal/state/snapshot"
)

func (h *nativeHost) Keep(state native.State) {
	if h.isLate("Keep") {
		return
	}
	if _, again := h.sim.kept[h.exports.Module]; again || state.Save == nil || state.Load == nil {
		h.refuses(errors.New("it must call Keep at most once, with both Save and Load"))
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
	s.unsaved = nil
	for _, name := range slices.Sorted(maps.Keys(s.kept)) {
		state := s.kept[name]
		var data []byte
		if err := crash.Guard(func() { data = state.Save() }); err != nil {
			s.unsaved = AsProblem(name, fmt.Errorf("its state cannot be saved: %w", err))
			s.Log.Error(AsProblem(name, s.unsaved))
		}
		if len(data) > 0 {
			modules = append(modules, snapshot.Native{Name: name, Version: state.Version, Data: data})
		}
	}
	slices.SortStableFunc(modules, func(a, b snapshot.Native) int { return cmp.Compare(a.Name, b.Name) })
	return modules
}

// UnsavedModule says why the latest [Sim.CaptureModules] lacks a module's state, if it does.
func (s *Sim) UnsavedModule() error { return s.unsaved }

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
		var err error
		if panicked := crash.Guard(func() { err = state.Load(module.Version, module.Data) }); panicked != nil {
			return fmt.Errorf("the native module %s could not load its state: %w", name, panicked)
		}
		if err != nil {
			return snapshot.Damaged("the state of the native module %s: %v", name, err)
		}
	}
	return nil
}
