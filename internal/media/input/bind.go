package input

import (
	"slices"
	"strings"
)

// BindEvent gives an action the player's own choice of controls. Since it comes
// in a frame, a replay or a peer needs to know nothing of the player's options.
func BindEvent(action string, controls []string) Event {
	return Event{Kind: Bind, Name: strings.Join(controls, " ") + "\t" + action}
}

// Action returns the one that a Bind event is for.
func (e Event) Action() string {
	_, action, _ := strings.Cut(e.Name, "\t")
	return action
}

func (s *State) applyBind(e Event) {
	controls, action, _ := strings.Cut(e.Name, "\t")
	if a := s.byName[action]; a != nil {
		a.bind(strings.Fields(controls))
	}
}

// bind ignores a list with unknown controls. The game's own list ends the player's choice.
func (a *Action) bind(controls []string) {
	chosen, err := merged([]string{}, controls)
	switch {
	case err != nil:
	case slices.Equal(chosen, a.controls):
		a.chosen = nil
	default:
		a.chosen = chosen
	}
}

// Controls returns what the action is bound to. Do not change it.
func (a *Action) Controls() []string {
	if a.chosen != nil {
		return a.chosen
	}
	return a.controls
}

// Defaults returns the controls that the game gave the action. Do not change it.
func (a *Action) Defaults() []string { return a.controls }
