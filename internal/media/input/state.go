package input

import (
	"math"
	"slices"

	"github.com/umg/umg/internal/basics/number"
)

const (
	// deadZone is how far a stick may rest from its centre.
	deadZone = 0.2
	// MaxSide bounds the view that a damaged recording can ask for.
	MaxSide = 1 << 14
)

// State is what mods can know of one player during a tick.
type State struct {
	player int
	all    []*State // of every player, this one too

	levels, before Levels
	events         []Event
	held           []string // keys and buttons, in the order that they went down

	actions []*Action
	byName  map[string]*Action
	// absent keeps what a save said of actions that no mod has defined yet.
	absent []SavedAction
}

// NewState returns the state before the first tick: nothing held, and the default view.
func NewState() *State {
	levels := Levels{Width: DefaultWidth, Height: DefaultHeight}
	s := &State{player: 1, levels: levels, before: levels, byName: map[string]*Action{}}
	s.all = []*State{s}
	return s
}

// SetAutopilot says whether the game should play itself, until a frame says otherwise.
func (s *State) SetAutopilot(on bool) { s.levels.Autopilot = on }

// Idle returns a frame in which nothing changes.
func (s *State) Idle() Frame { return Frame{Levels: s.levels} }

// Apply starts a tick with the player's share of a frame. It ignores what makes no
// sense, such as an unknown key.
func (s *State) Apply(frame Frame) {
	s.before = s.levels
	s.events = s.events[:0]
	if s.player == 1 {
		s.levels = frame.Levels
	}
	for _, e := range frame.Events {
		if e.Owner() == s.player {
			s.levels.Change(e)
			s.apply(e)
		}
	}
	s.levels = s.levels.Sanitized(s.before)
	for _, a := range s.actions {
		a.update(s)
	}
}

// Sanitized brings readings into range, as a replay or a save may hold anything.
func (l Levels) Sanitized(before Levels) Levels {
	if l.Width <= 0 || l.Height <= 0 {
		l.Width, l.Height = before.Width, before.Height
	}
	l.Width, l.Height = min(l.Width, MaxSide), min(l.Height, MaxSide)
	l.X, l.Y = within(l.X, MaxSide), within(l.Y, MaxSide)
	for i, axis := range l.Axes {
		l.Axes[i] = within(axis, 1)
	}
	return l
}

func within(x, limit float64) float64 {
	if math.IsNaN(x) {
		return 0
	}
	return min(max(x, -limit), limit)
}

func (s *State) apply(e Event) {
	at := slices.Index(s.held, e.Name)
	switch {
	case e.Kind == Press && at < 0 && isControl(e.Name):
		s.held = append(s.held, e.Name)
		s.events = append(s.events, e)
	case e.Kind == Release && at >= 0:
		s.held = slices.Delete(s.held, at, at+1)
		s.events = append(s.events, e)
	case e.Kind == Text, e.Kind == Wheel:
		s.events = append(s.events, Event{Kind: e.Kind, Name: e.Name, X: within(e.X, MaxSide), Y: within(e.Y, MaxSide)})
	case e.Kind == Hold && s.byName[e.Name] != nil:
		s.byName[e.Name].Hold(e.X)
	case e.Kind == Bind:
		s.applyBind(e)
	case e.Kind == Leave:
		s.letGo()
	case e.Kind == ReleaseAll:
		for len(s.held) > 0 {
			s.apply(Event{Kind: Release, Name: s.held[0]})
		}
	}
}

// Events returns this tick's presses, releases, text and turns of the wheel.
// Every release follows a press.
func (s *State) Events() []Event { return s.events }

// Levels returns the readings of this tick.
func (s *State) Levels() Levels { return s.levels }

// Before returns the readings of the tick before.
func (s *State) Before() Levels { return s.before }

// Down says whether a control is held.
func (s *State) Down(control string) bool { return s.strength(control) >= threshold }

// strength returns how hard a control is held, from 0 to 1. A tap that began and
// ended since the last tick counts as held for this one.
func (s *State) strength(control string) float64 {
	if slices.Contains(s.held, control) || s.justPressed(control) {
		return 1
	}
	if half, ok := halfAxes[control]; ok {
		return max(0, half.sign*s.axis(half.axis))
	}
	return 0
}

// justPressed says whether a key or button went down in this tick.
func (s *State) justPressed(control string) bool { return (&Frame{Events: s.events}).Pressed(control) }

// axis takes out the dead zone, which is round for a stick so that its direction is kept.
func (s *State) axis(axis int) float64 {
	x := s.levels.Axes[axis]
	tilt := math.Abs(x)
	if axis < sticks {
		tilt = number.Hypot(x, s.levels.Axes[axis^1])
	}
	if tilt <= deadZone {
		return 0
	}
	return x / tilt * (min(tilt, 1) - deadZone) / (1 - deadZone)
}
