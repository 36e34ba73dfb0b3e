package host

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/internal/state/save"
)

// A program that embeds the engine may define entity types, projections and events between ticks.
// No mod or module defines those again at a load, so the new game inherits them.

// BeginPlay marks the end of what a load defines again by itself.
func (h *Host) BeginPlay() {
	h.World.BeginPlay()
	h.Bus.BeginPlay()
}

// Successor is [Resume] for a game that is to take h's place. It refuses a save
// that holds something which only the program could define, and has not.
func (h *Host) Successor(game *save.Game) (*Host, error) {
	next, err := resume(h.NextConfig(), game, false, func(next *Host) error {
		left, err := next.World.Inherit(h.World)
		for _, rule := range left {
			next.Log.Warn(&sim.Problem{Origin: rule.Origin, Message: fmt.Sprintf(
				"the projection to %q that Go computed has stayed with the game from before the load; add it again, or in a module's Install", rule.Target.Name())})
		}
		return cmp.Or(err, next.Bus.Inherit(h.Bus))
	})
	if err != nil {
		return nil, err
	}
	if err := next.checkDefined(game); err != nil {
		next.Close()
		return nil, fmt.Errorf("%w, which nothing defines; define it before the load, or in a module's Install", err)
	}
	next.BeginPlay()
	return next, nil
}

func (h *Host) checkDefined(game *save.Game) error {
	if len(h.Absent) > 0 {
		return nil // it may be theirs, and is kept for their return
	}
	owners := map[string]bool{}
	for _, m := range h.Config.Mods {
		owners[m.Name] = true
	}
	for _, table := range game.Body.State.World.Tables {
		owner, _, _ := strings.Cut(table.Type, ":")
		if table.Type != "" && h.World.DefinedType(table.Type) == nil && !owners[owner] && !h.Installed(owner) {
			return fmt.Errorf("it has entities of the type %q", table.Type)
		}
	}
	for _, timer := range game.Body.State.Timers {
		if timer.Mod == sim.Engine && timer.Event != "" && h.Bus.Topic(timer.Event) == nil {
			return fmt.Errorf("it has a delayed call of the event %q", timer.Event)
		}
	}
	return nil
}

// GoCallbacks describes the handlers and observers that are not a mod's, so that those which a load has lost can be found.
func (h *Host) GoCallbacks() (callbacks []string) {
	for _, topic := range h.Bus.Topics() {
		for _, handler := range topic.Handlers() {
			if handler.Mod() == sim.Engine && handler.Script == nil {
				callbacks = append(callbacks, fmt.Sprintf("handler of %q", topic.Name()))
			}
		}
	}
	for _, group := range h.World.ObservedByGo() {
		callbacks = append(callbacks, fmt.Sprintf("observer of the group of %q", group.Names()))
	}
	return callbacks
}

// WarnOfLost warns of each of an earlier game's [Host.GoCallbacks] that has no counterpart in this one.
func (h *Host) WarnOfLost(earlier []string) {
	counts := map[string]int{}
	for _, callback := range h.GoCallbacks() {
		counts[callback]++
	}
	for _, callback := range earlier {
		counts[callback]--
		if counts[callback] == -1 {
			h.Log.Warn(sim.AsProblem(sim.Engine, fmt.Errorf("a Go %s has stayed with the game from before the load; add it again, or in a module's Install", callback)))
		}
	}
}

// End frees the game, and has every later change to its world or bus fail with cause.
// Calls that return no error give it to report.
func (h *Host) End(cause error, report func(error)) {
	h.Close()
	h.World.End(cause, report)
	h.Bus.End(cause, report)
}
