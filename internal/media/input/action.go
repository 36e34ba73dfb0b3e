package input

import (
	"fmt"
	"slices"

	"github.com/umg/umg/internal/basics/hint"
)

const (
	maxActions, maxControls, maxNameLength = 256, 32, 128
	// threshold is how hard an action must be held to count as down.
	threshold = 0.5
)

// Action is something that the player can do, whatever it is bound to.
type Action struct {
	name     string
	controls []string
	rebound  bool
	// chosen, unless nil, is what the player has put in the place of controls.
	chosen []string

	// held is what Hold last asked for, and peak the most that it asked for since the last tick.
	held, peak        float64
	strength          float64
	pressed, released bool
}

// Define makes an action for every player, or adds controls to one that exists.
func (s *State) Define(name string, controls ...string) error {
	for _, each := range s.all {
		if err := each.define(name, controls); err != nil {
			return err
		}
	}
	return nil
}

func (s *State) define(name string, controls []string) error {
	a := s.byName[name]
	if a == nil {
		if len(s.actions) >= maxActions || name == "" || len(name) > maxNameLength {
			return fmt.Errorf("more than %d actions, or a name that is empty or over %d bytes; define each action once", maxActions, maxNameLength)
		}
		a = &Action{name: name}
	}
	all, err := merged(a.controls, controls)
	if err != nil {
		return err
	}
	if !a.rebound {
		a.controls = all
	}
	if s.byName[name] == nil {
		s.actions = append(s.actions, a)
		s.byName[name] = a
		s.restoreAbsent(a)
	}
	return nil
}

func merged(controls, more []string) ([]string, error) {
	controls = slices.Clone(controls)
	for _, control := range more {
		if err := CheckControl(control); err != nil {
			return nil, err
		}
		if !slices.Contains(controls, control) {
			controls = append(controls, control)
		}
	}
	if len(controls) > maxControls {
		return nil, fmt.Errorf("more than %d controls on one action; bind fewer", maxControls)
	}
	return controls, nil
}

// Action returns the action with this name.
func (s *State) Action(name string) (*Action, error) {
	if a := s.byName[name]; a != nil {
		return a, nil
	}
	var known []string
	for _, a := range s.actions {
		known = append(known, a.name)
	}
	try := hint.Try(name, known)
	if try == "" {
		try = "; make it with umg.input.define"
	}
	return nil, fmt.Errorf("no action %.40q%s", name, try)
}

// Actions returns every action, in order of definition. Do not change it.
func (s *State) Actions() []*Action { return s.actions }

// Name returns what mods call the action.
func (a *Action) Name() string { return a.name }

// Rebind replaces the action's controls. Unlike those it was defined with, these are saved.
func (a *Action) Rebind(controls ...string) error {
	all, err := merged(nil, controls)
	if err == nil {
		a.controls, a.rebound = all, true
	}
	return err
}

// Hold presses the action from the next tick on, as hard as strength says; 0 lets
// it go. Holding and letting go before that tick is a tap.
func (a *Action) Hold(strength float64) {
	a.held = max(0, within(strength, 1))
	a.peak = max(a.peak, a.held)
}

// Strength returns how hard the action is held, from 0 to 1.
func (a *Action) Strength() float64 { return a.strength }

// Down says whether the action is held.
func (a *Action) Down() bool { return a.strength >= threshold }

// Pressed says whether the action began in this tick.
func (a *Action) Pressed() bool { return a.pressed }

// Released says whether the action ended in this tick.
func (a *Action) Released() bool { return a.released }

// update sets the action for a new tick. A control that goes down counts as a
// press even while another holds the action.
func (a *Action) update(s *State) {
	wasDown := a.Down()
	a.strength = max(a.held, a.peak)
	a.peak = 0
	justPressed := false
	for _, control := range a.Controls() {
		a.strength = max(a.strength, s.strength(control))
		justPressed = justPressed || s.justPressed(control)
	}
	a.pressed = justPressed || a.Down() && !wasDown
	a.released = wasDown && !a.Down()
}
