package input

import "slices"

// Saved is all that a [State] carries from one tick to the next, as plain data.
type Saved struct {
	Levels  Levels
	Held    []string
	Actions []SavedAction
}

// SavedAction is an action that is in use, or that has been rebound.
type SavedAction struct {
	Name                 string
	Held, Peak, Strength float64
	Rebound              bool
	Controls             []string
	// Bound says that the player has chosen controls of their own, which may be none.
	Bound  bool     `cbor:",omitempty"`
	Chosen []string `cbor:",omitempty"`
}

// Save returns the state between two ticks. Whether the run is on autopilot is
// left out, as that belongs to the run and not to the game.
func (s *State) Save() Saved {
	saved := Saved{Levels: s.levels, Held: append([]string(nil), s.held...), Actions: append([]SavedAction(nil), s.absent...)}
	saved.Levels.Autopilot = false
	for _, a := range s.actions {
		entry := SavedAction{Name: a.name, Held: a.held, Peak: a.peak, Strength: a.strength, Rebound: a.rebound}
		if a.rebound {
			entry.Controls = a.controls
		}
		entry.Bound = a.chosen != nil
		entry.Chosen = append([]string(nil), a.chosen...)
		if a.rebound || entry.Bound || a.held+a.peak+a.strength > 0 {
			saved.Actions = append(saved.Actions, entry)
		}
	}
	return saved
}

// Restore takes up where Save left off. The player's hands have moved since, so
// in a window the next frame should start with [ReleaseAll].
func (s *State) Restore(saved Saved) {
	saved.Levels.Autopilot = s.levels.Autopilot
	s.levels = saved.Levels.Sanitized(s.levels)
	s.before = s.levels
	s.held = nil
	for _, control := range saved.Held {
		s.apply(Event{Kind: Press, Name: control})
	}
	s.events = nil // those presses are not news
	s.absent = slices.Clone(saved.Actions)
	for _, a := range s.actions {
		*a = Action{name: a.name, controls: a.controls, rebound: a.rebound}
		s.restoreAbsent(a)
	}
}

func (s *State) restoreAbsent(a *Action) {
	at := slices.IndexFunc(s.absent, func(saved SavedAction) bool { return saved.Name == a.name })
	if at < 0 {
		return
	}
	saved := s.absent[at]
	s.absent = slices.Delete(s.absent, at, at+1)
	a.held = within(saved.Held, 1)
	a.peak = within(saved.Peak, 1)
	a.strength = within(saved.Strength, 1)
	if saved.Rebound {
		_ = a.Rebind(saved.Controls...) // with controls that this release lacks, the defaults stay
	}
	if saved.Bound {
		a.bind(saved.Chosen)
	}
}
