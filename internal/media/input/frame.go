// Package input turns what the player does into named actions.
//
// All that reaches the simulation from outside is one [Frame] for each tick. A
// [State] depends on nothing but those frames and what mods do during ticks, so a
// recording of the frames replays the game, with a window or without.
//
// Start at frame.go, then state.go.
package input

// Frame is the raw input of one tick. It is plain data, fit for JSON or CBOR.
type Frame struct {
	// Events are what happened since the last tick, in order.
	Events []Event `json:"events,omitempty"`
	// Levels are player 1's. Those of the others change through events.
	Levels
	// Density is how many pixels wide a unit of the window is, or 0. No tick reads it, so it is not recorded.
	Density float64 `json:"-"`
	// Pads are the axes of each gamepad, which a window merges into the levels. No tick sees them.
	Pads *Pads `json:"-"`
}

// Levels are the readings that hold from one tick to the next. They can be
// compared with ==, so a recording need only keep those that change.
type Levels struct {
	// X and Y are the pointer's place in the view.
	X float64 `json:"x,omitempty"`
	Y float64 `json:"y,omitempty"`
	// Axes follow [AxisNames]. Sticks go from -1 to 1, and triggers from 0.
	Axes [6]float64 `json:"axes,omitzero"`
	// Width and Height are the view's. Zero leaves the size as it was.
	Width  int `json:"width,omitempty"`
	Height int `json:"height,omitempty"`
	// Autopilot says that nobody is playing, so the game should play itself.
	Autopilot bool `json:"autopilot,omitempty"`
}

// The size of the view until a frame says otherwise.
const (
	DefaultWidth  = 1280
	DefaultHeight = 720
)

// Kind is what an event reports. The numbers are kept in replays.
type Kind uint8

// The kinds.
const (
	// Press and Release name a key, a mouse button or a gamepad button.
	Press Kind = iota + 1
	Release
	// Text has what was typed as its name.
	Text
	// Wheel has how far the wheel turned as X and Y.
	Wheel
	// Hold names an action, and has how hard it is held as X; 0 lets it go.
	Hold
	// ReleaseAll lets go of every key and button.
	ReleaseAll
	// Bind is made by [BindEvent].
	Bind
	// Point, Tilt, Resize and Pilot change a player's levels; see [Levels.AppendChanges].
	Point
	Tilt
	Resize
	Pilot
	// Join is made by [JoinEvent], and Leave undoes it.
	Join
	Leave
)

// Event is one thing that the player did.
type Event struct {
	Kind Kind    `json:"kind"`
	Name string  `json:"name,omitempty"`
	X    float64 `json:"x,omitempty"`
	Y    float64 `json:"y,omitempty"`
	// Player is whose event it is. Zero means player 1.
	Player int `json:"player,omitempty"`
	// Pad is the gamepad that a window read it from, counted from 1. No tick sees it.
	Pad int `json:"-"`
}

// Pressed says whether a key or button goes down in this frame.
func (f *Frame) Pressed(control string) bool {
	for _, e := range f.Events {
		if e.Kind == Press && e.Name == control {
			return true
		}
	}
	return false
}

// Take is Pressed, but also removes the press, so that the game does not see it.
// The frame gets a new list of events.
func (f *Frame) Take(control string) bool {
	if !f.Pressed(control) {
		return false
	}
	var rest []Event
	for _, e := range f.Events {
		if e.Kind != Press || e.Name != control {
			rest = append(rest, e)
		}
	}
	f.Events = rest
	return true
}
