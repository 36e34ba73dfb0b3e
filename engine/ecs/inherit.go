package ecs

import (
	"fmt"
	"maps"
	"slices"
)

// A load runs the mods and installs the modules again, which brings their entity
// types back. Nothing would bring back those that Go adds during play, so the loaded
// world inherits them from the one that it replaces.

// BeginPlay marks the end of what a load defines again by itself.
func (w Store) BeginPlay() { w.playing = true }

// NewScriptType is [World.NewType] for a scripting language, which saves its own late types.
func (w Store) NewScriptType(name string, origin Origin) (*Type, error) {
	return w.newType(name, origin)
}

// Inherit defines the types that Go added to an earlier world during its play. Go may
// then define each once more.
func (w Store) Inherit(earlier Store) error {
	for _, name := range slices.Sorted(maps.Keys(earlier.types)) {
		old := earlier.types[name]
		if !old.addedInPlay || old.empty == nil || w.types[name] != nil {
			continue
		}
		if err := w.inheritType(old); err != nil {
			return fmt.Errorf("entity type %q: %w", name, err)
		}
	}
	return nil
}

func (w *World) inheritType(old *Type) error {
	values := slices.Clone(old.start)
	for _, c := range old.world.componentsByID {
		if v, shared := old.shared[c]; shared {
			values = append(values, Assignment{c, v})
		}
	}
	for i, a := range values {
		if holdsObject(a.Value) {
			return fmt.Errorf("its %s holds an object of the game that is being replaced; define the type in a module's Install", a.Component.name)
		}
		var err error
		values[i].Component, err = w.Component(a.Component.name)
		if err != nil {
			return err
		}
	}
	t, err := w.newType(old.name, old.origin)
	if err == nil {
		err = t.Define(values...)
	}
	if err == nil {
		t.addedInPlay, t.inherited = true, true
	}
	return err
}

func holdsObject(v Value) bool {
	return v.kind == KindAny || slices.ContainsFunc(v.Items(), holdsObject)
}

// redefine is Define for an inherited type. Its archetypes depend on what it shares, so that must stay.
func (t *Type) redefine(shared map[*Component]Value, start []Assignment) error {
	if !maps.EqualFunc(t.shared, shared, sameDefault) {
		return fmt.Errorf("entity type %q was loaded with other shared values; define it the same way, or in a module's Install", t.name)
	}
	t.start, t.inherited = start, false
	t.world.declared()
	return nil
}
