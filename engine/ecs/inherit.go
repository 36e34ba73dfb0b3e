package ecs

import (
	"fmt"
	"maps"
	"slices"
)

// A load runs the mods and installs the modules again, which brings their entity types
// and projections back. Nothing would bring back those that Go adds during play, so the
// loaded world inherits them from the one that it replaces.

// lateness says that Go added something after the game began, and whether that was in an earlier game.
type lateness struct{ addedInPlay, inherited bool }

// BeginPlay marks the end of what a load defines again by itself.
func (w Store) BeginPlay() { w.playing = true }

// NewScriptType is [World.NewType] for a scripting language, which saves its own late types.
func (w Store) NewScriptType(name string, origin Origin) (*Type, error) {
	return w.newType(name, origin)
}

// ProjectForScript is [World.Project] for a scripting language, likewise.
func (w Store) ProjectForScript(r Rule) error { return w.project(r, lateness{}) }

// Inherit adds the types and projections that Go added to an earlier world during its play. Go
// may then add each once more. It returns the projections that are tied to that world.
func (w Store) Inherit(earlier Store) (left []Rule, err error) {
	for _, name := range slices.Sorted(maps.Keys(earlier.types)) {
		old := earlier.types[name]
		if !old.addedInPlay || old.empty == nil || w.types[name] != nil {
			continue
		}
		if err := w.inheritType(old); err != nil {
			return nil, fmt.Errorf("entity type %q: %w", name, err)
		}
	}
	for _, old := range earlier.rules {
		if !old.addedInPlay {
			continue
		}
		if old.Compute != nil || holdsObject(old.Value) {
			left = append(left, old.Rule)
		} else if err := w.inheritRule(old.Rule); err != nil {
			return nil, fmt.Errorf("the projection to %q: %w", old.Target.name, err)
		}
	}
	return left, nil
}

func (w *World) inheritRule(r Rule) error {
	var components []*Component
	for _, old := range append([]*Component{r.Target}, r.Source.components...) {
		c, err := w.Component(old.name)
		if err != nil {
			return err
		}
		components = append(components, c)
	}
	source, err := w.Group(components[1:]...)
	if err != nil {
		return err
	}
	r.Source, r.Target = source, components[0]
	return w.project(r, lateness{addedInPlay: true, inherited: true})
}

// claimInherited says whether the world has this very rule from an earlier one, and if so counts it as added.
func (w *World) claimInherited(r Rule) bool {
	for _, own := range w.rules {
		alike := own.Source == r.Source && own.Target == r.Target && own.Origin.Mod == r.Origin.Mod && own.Priority == r.Priority
		if own.inherited && alike && r.Compute == nil && sameDefault(own.Value, r.Value) {
			own.inherited = false
			return true
		}
	}
	return false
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
		t.lateness = lateness{addedInPlay: true, inherited: true}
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
