// Package browser joins a session to the page of a web export: its touch
// controls, its downloads, and its being hidden. The page itself is in
// internal/tools/export/page.
//
// Start at page_js.go. touch.go turns a game's actions into sticks and buttons, and those into input.
package browser

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/umg/umg/internal/media/input"
)

// maxButtons is what fits on a phone.
const maxButtons = 10

// layout is what the page draws.
type layout struct {
	Left    bool     `json:"left"`
	Right   bool     `json:"right"`
	Buttons []button `json:"buttons"`
	// keys are what the left stick presses, as left, right, up and down, in a game that reads no stick.
	keys []string
}

type button struct {
	Label   string `json:"label"`
	Control string `json:"control"`
}

var keyClusters = [][]string{{"left", "right", "up", "down"}, {"a", "d", "w", "s"}}

// layOut gives a stick to the actions that a stick or four keys drive, and a button to each of the
// rest, or to those that are chosen. A finger on the game is the mouse, so that needs none.
func layOut(actions []*input.Action, chosen []string) (l layout) {
	if len(actions) == 0 { // the game reads the keys themselves
		return layout{Left: true, keys: keyClusters[0], Buttons: []button{{"space", "space"}, {"enter", "return"}}}
	}
	var bound []string
	for _, a := range actions {
		bound = append(bound, a.Controls()...)
	}
	l.Left = slices.ContainsFunc(bound, isAxisOf("left"))
	l.Right = slices.ContainsFunc(bound, isAxisOf("right"))
	for _, cluster := range keyClusters {
		if !l.Left && slices.Contains(bound, cluster[0]) && slices.Contains(bound, cluster[1]) {
			l.Left, l.keys = true, cluster
		}
	}
	if chosen != nil {
		actions = inOrder(actions, chosen)
	}
	for _, a := range actions {
		control := pressable(a.Controls())
		if control != "" && len(l.Buttons) < maxButtons && (chosen != nil || !slices.ContainsFunc(a.Controls(), l.drives)) {
			l.Buttons = append(l.Buttons, button{label(a.Name()), control})
		}
	}
	return l
}

func inOrder(actions []*input.Action, names []string) (ordered []*input.Action) {
	for _, name := range names {
		if at := slices.IndexFunc(actions, func(a *input.Action) bool { return a.Name() == name }); at >= 0 {
			ordered = append(ordered, actions[at])
		}
	}
	return ordered
}

func isAxisOf(stick string) func(string) bool {
	return func(control string) bool {
		return strings.HasPrefix(control, "pad:"+stick+"x") || strings.HasPrefix(control, "pad:"+stick+"y")
	}
}

func (l *layout) drives(control string) bool {
	return isAxisOf("left")(control) || isAxisOf("right")(control) || slices.Contains(l.keys, control)
}

// pressable prefers a key, which a game that reads keys and not actions sees too.
func pressable(controls []string) string {
	for _, fits := range [][]string{input.Keys, input.PadButtons, input.AxisNames[:], input.MouseButtons[1:]} {
		if at := slices.IndexFunc(controls, func(control string) bool { return slices.Contains(fits, control) }); at >= 0 {
			return controls[at]
		}
	}
	return ""
}

var wordStart = regexp.MustCompile(`(\p{Ll})([\p{Lu}\d])`)

// label makes "roll left" of "dogfight:rollLeft".
func label(action string) string {
	action = action[strings.LastIndex(action, ":")+1:]
	return strings.ToLower(wordStart.ReplaceAllString(strings.ReplaceAll(action, "_", " "), "$1 $2"))
}

// news is what the fingers have done since the last tick.
type news struct {
	Axes    [4]float64 `json:"axes"`
	Presses []struct {
		Control string `json:"control"`
		Down    bool   `json:"down"`
	} `json:"presses"`
}

// fingers adds a touch screen to frames.
type fingers struct {
	layout
	axes [len(input.AxisNames)]float64
	held map[string]bool
}

func (f *fingers) take(n news, frame *input.Frame) {
	for i, x := range n.Axes {
		f.axes[i] = math.Round(x*128) / 128 // as a gamepad's are
	}
	for i, key := range f.keys {
		const threshold = 0.4
		f.set(key, f.axes[i/2]*float64(i%2*2-1) > threshold, frame)
	}
	for _, p := range n.Presses {
		f.set(p.Control, p.Down, frame)
	}
}

func (f *fingers) set(control string, down bool, frame *input.Frame) {
	if f.held[control] == down {
		return
	}
	if f.held == nil {
		f.held = map[string]bool{}
	}
	f.held[control] = down
	kind, strength := input.Release, 0.0
	if down {
		kind, strength = input.Press, 1
	}
	if trigger := slices.Index(input.AxisNames[:], control); trigger >= 0 {
		f.axes[trigger] = strength
	} else {
		frame.Events = append(frame.Events, input.Event{Kind: kind, Name: control, Player: 1})
	}
}

// tilt gives way to a gamepad that is pushed further.
func (f *fingers) tilt(frame *input.Frame) {
	for i, x := range f.axes {
		if math.Abs(x) > math.Abs(frame.Axes[i]) {
			frame.Axes[i] = x
		}
	}
}
