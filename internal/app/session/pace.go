package session

import (
	"slices"
	"time"

	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
)

// catchUpTime is how long one 60th of a second may spend on extra ticks, so that a
// window stays responsive when the game cannot go as fast as it is asked to.
const catchUpTime = 12 * time.Millisecond

// pace fits the game's ticks to a window's.
type pace struct {
	// rate is the game's ticks in the latest of the window's, and owed the share of one that is left over.
	rate, owed float64
	// pending is the input that no tick has had yet.
	pending []input.Event
}

// Advance plays a 60th of a second of real time, which may be any number of ticks.
func (s *Session) Advance(frame input.Frame) {
	s.watched = true
	s.advance(frame)
}

func (s *Session) advance(frame input.Frame) {
	s.writer.poll()
	if s.playback != nil && s.playback.Seeking() {
		s.pace.rate = 0
		s.playback.seekOn()
		return
	}
	s.Stage.Aim(&frame)
	if s.guest != nil {
		s.guest.idle = false
		s.follow(frame)
		return
	}
	s.hosting.poll()
	p := &s.pace
	p.rate = s.rate()
	p.owed += p.rate
	if p.rate == 1 {
		p.owed = 1
	}
	if p.owed < 1 {
		s.progress.afterStep() // slow motion must not put it off
	}
	p.pending = append(p.pending, frame.Events...)
	for start := time.Now(); p.owed >= 1 && s.canTick(); p.owed-- {
		frame.Events = s.takePending()
		frame.Autopilot = s.options.Autopilot
		s.step(frame)
		if time.Since(start) > catchUpTime {
			p.owed = min(p.owed, 1)
		}
	}
	if !s.canTick() || s.playback != nil {
		p.pending = nil
	}
	if !s.canTick() {
		*p = pace{}
	}
}

func (s *Session) canTick() bool { return !s.over() && (s.playback == nil || !s.playback.finished) }

func (s *Session) rate() float64 {
	rate := s.TimeScale
	if s.Paused {
		rate = 1 // the game's own menus keep their speed
	}
	if s.playback != nil {
		rate *= s.playback.rate()
	}
	return rate
}

func (s *Session) takePending() []input.Event {
	events := s.pace.pending
	s.pace.pending = nil
	if s.releaseKeys {
		s.releaseKeys = false
		return slices.Insert(events, 0, input.Event{Kind: input.ReleaseAll})
	}
	return events
}

// Idle stands in for [Session.Advance] while the player has the game paused.
// A guest cannot pause it, and plays on with nothing held.
func (s *Session) Idle() {
	s.writer.poll()
	s.progress.lookAfter(1)
	s.pace.rate = 0
	s.hosting.poll()
	if s.guest != nil {
		s.follow(s.guest.handsOff())
	}
}

// ReleaseKeys has the next tick begin with nothing held, for when the game has missed some input.
func (s *Session) ReleaseKeys() { s.releaseKeys = true }

// Show draws the game, a share of the way through the latest [Session.Advance].
func (s *Session) Show(canvas *draw.Canvas, between float64) {
	if p := s.pace; p.rate == 0 {
		between = 1
	} else if p.rate < 1 {
		between = min(p.owed+between*p.rate, 1)
	}
	if s.fatal == nil {
		s.fatal = s.Draw(canvas, between)
	}
}

// TakeMenuRequest says whether a mod has called umg.openMenu since it was last asked.
func (s *Session) TakeMenuRequest() bool { return s.Requests.Take(sim.OpenMenu) && s.playback == nil }
