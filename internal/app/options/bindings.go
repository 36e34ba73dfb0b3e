package options

import (
	"slices"

	"github.com/umg/umg/internal/media/input"
)

// Bindings are the controls that one player has chosen, by action. Other actions keep the game's.
type Bindings map[string][]string

// BindingsOf returns those of a player of this machine, who counts from 0. It is nil if they have none.
func (o *Options) BindingsOf(game string, player int) Bindings {
	if player >= len(o.Bindings[game]) {
		return nil
	}
	return o.Bindings[game][player]
}

// SetBindings replaces a player's bindings.
func (o *Options) SetBindings(game string, player int, bindings Bindings) {
	if o.Bindings == nil {
		o.Bindings = map[string][]Bindings{}
	}
	for len(o.Bindings[game]) <= player {
		o.Bindings[game] = append(o.Bindings[game], nil)
	}
	o.Bindings[game][player] = bindings
}

// Controls returns the player's choice for an action, less any names that this release lacks, or else the defaults.
func (b Bindings) Controls(action string, defaults []string) []string {
	chosen, ok := b[action]
	if !ok {
		return defaults
	}
	var known []string
	for _, control := range chosen[:min(len(chosen), MaxControls)] {
		if input.CheckControl(control) == nil && !slices.Contains(known, control) {
			known = append(known, control)
		}
	}
	return known
}

// MaxControls is how many a player can give one action.
const MaxControls = 12
