package widgets

import (
	"slices"
	"strings"

	"github.com/umg/umg/internal/media/input"
)

// Event is something that the player did. A stick or trigger is pressed and released like a button.
type Event struct {
	input.Event
	// Key is what a press means to a widget, whichever device made it. It is "" for other events.
	Key string
}

// FromPad says whether a gamepad made the press.
func (e Event) FromPad() bool { return e.Key != "" && strings.HasPrefix(e.Name, "pad:") }

// meanings give a gamepad, and the twins of keys, the meaning of one key.
var meanings = map[string]string{
	"kpenter": "return", "rshift": "lshift", "mouse4": "escape",
	"pad:dpup": "up", "pad:dpdown": "down", "pad:dpleft": "left", "pad:dpright": "right",
	"pad:lefty-": "up", "pad:lefty+": "down", "pad:leftx-": "left", "pad:leftx+": "right",
	"pad:triggerleft": "pageup", "pad:triggerright": "pagedown",
	"pad:a": "space", "pad:b": "escape", "pad:x": "delete", "pad:y": "application", "pad:start": "return",
	"pad:leftshoulder": "backtab", "pad:rightshoulder": "tab",
}

var repeating = []string{"up", "down", "left", "right", "backspace", "pageup", "pagedown"}

const (
	// The ticks before a held key first repeats, and between repeats.
	repeatDelay, repeatInterval = 24, 4
	// An axis is pressed past one tilt and released within a lesser, so that it does not chatter.
	pressTilt, releaseTilt = 0.6, 0.35
)

// Keys turns frames into events. The zero value has nothing held, and takes
// sticks that are already tilted for no press.
type Keys struct {
	// Pad says that the last press came from a gamepad.
	Pad bool

	shift   bool
	held    Event
	heldFor int
	tilted  map[string]bool
}

// Read returns a frame's events, with a press added when a held key is due to repeat.
func (k *Keys) Read(frame input.Frame) (events []Event) {
	all := slices.Concat(frame.Events, k.axisEvents(frame.Axes))
	slices.SortStableFunc(all, func(a, b input.Event) int { return likelyPlace(a) - likelyPlace(b) })
	for _, raw := range all {
		event := Event{Event: raw}
		switch {
		case raw.Kind == input.ReleaseAll:
			k.shift, k.held = false, Event{}
		case raw.Kind == input.Release && raw.Name == k.held.Name:
			k.held = Event{}
		case raw.Kind == input.Release && meaningOf(raw.Name) == "lshift":
			k.shift = false
		case raw.Kind == input.Press:
			event = k.press(raw)
		}
		events = append(events, event)
	}
	k.heldFor++
	if k.held.Key != "" && k.heldFor >= repeatDelay && k.heldFor%repeatInterval == 0 {
		events = append(events, k.held)
	}
	return events
}

// likelyPlace orders what came within one frame, whose true order is lost: Shift first, and Enter after any text.
func likelyPlace(e input.Event) int {
	switch {
	case e.Kind == input.Text:
		return 0
	case meaningOf(e.Name) == "lshift":
		return Pick(e.Kind == input.Press, -1, 1)
	}
	return Pick(e.Name == "return", 1, 0)
}

func meaningOf(control string) string {
	if meaning, ok := meanings[control]; ok {
		return meaning
	}
	return control
}

func (k *Keys) press(raw input.Event) Event {
	event := Event{raw, meaningOf(raw.Name)}
	k.Pad = event.FromPad()
	switch {
	case event.Key == "lshift":
		k.shift = true
	case event.Key == "tab" && k.shift:
		event.Key = "backtab"
	case slices.Contains(repeating, event.Key):
		k.held, k.heldFor = event, 0
	}
	return event
}

func (k *Keys) axisEvents(axes [len(input.AxisNames)]float64) (events []input.Event) {
	first := k.tilted == nil
	if first {
		k.tilted = map[string]bool{}
	}
	follow := func(control string, tilt float64) {
		down := tilt > Pick(k.tilted[control], releaseTilt, pressTilt)
		if down != k.tilted[control] && !first {
			events = append(events, input.Event{Kind: Pick(down, input.Press, input.Release), Name: control})
		}
		k.tilted[control] = down
	}
	for i, name := range input.AxisNames {
		if strings.Contains(name, "trigger") {
			follow(name, axes[i])
		} else {
			follow(name+"+", axes[i])
			follow(name+"-", -axes[i])
		}
	}
	return events
}
