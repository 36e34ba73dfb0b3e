package lockstep

import (
	"slices"

	"github.com/umg/umg/internal/media/input"
)

// hands are what a player is holding. The host compares them with what the game believes,
// which so comes right by itself after a stall, a load or a restart.
type hands struct {
	levels input.Levels
	held   []string
	// bindings has the latest Bind event for each action.
	bindings []input.Event
	// news are the events that no step has had yet.
	news []input.Event
	// stale says that the game may lack the held keys and the bindings.
	stale bool
}

// maxBindings is as many actions as a game can have.
const maxBindings = 256

func (h *hands) apply(e input.Event) {
	switch e.Kind {
	case input.Point, input.Tilt, input.Resize, input.Pilot:
		h.levels.Change(e)
		return
	case input.Press, input.Release:
		h.held = slices.DeleteFunc(h.held, func(name string) bool { return name == e.Name })
		if e.Kind == input.Press {
			h.held = append(h.held, e.Name)
		}
	case input.ReleaseAll:
		h.held = nil
	case input.Bind:
		h.bindings = slices.DeleteFunc(h.bindings, func(old input.Event) bool { return old.Action() == e.Action() })
		h.bindings = append(h.bindings[max(len(h.bindings)+1-maxBindings, 0):], e)
	}
	h.news = append(h.news, e)
}

// refresh makes the news all that is held and bound, if the game may lack that.
func (h *hands) refresh() {
	if !h.stale {
		return
	}
	h.stale = false
	h.news = slices.Concat([]input.Event{{Kind: input.ReleaseAll}}, h.bindings)
	for _, name := range h.held {
		h.news = append(h.news, input.Event{Kind: input.Press, Name: name})
	}
}

// appendNews appends what takes a player's state in the game to that of the hands.
func (h *hands) appendNews(events []input.Event, player int, state *input.State) []input.Event {
	h.refresh()
	for _, e := range h.news {
		e.Player = player
		events = append(events, e)
	}
	h.news = nil
	return h.levels.Sanitized(state.Levels()).AppendChanges(events, player, state.Levels())
}

// appendBlank appends what lets go of everything, for a player who has gone quiet.
func (h *hands) appendBlank(events []input.Event, player int, state *input.State) []input.Event {
	if !h.stale {
		events = append(events, input.Event{Kind: input.ReleaseAll, Player: player})
	}
	h.news, h.stale = nil, true
	resting := state.Levels()
	clear(resting.Axes[:])
	return resting.AppendChanges(events, player, state.Levels())
}
