package session

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/internal/host"
)

// newSeed is short enough to read out.
func newSeed() uint64 { return uint64(rand.Uint32()) }

// obey acts on what the mods have asked for. All of it follows from the game alone, so a
// replay and every peer do the same.
func (s *Session) obey() {
	switch {
	case s.fatal != nil:
	case s.Requests.Take(sim.Quit):
		s.quitting = true
	case s.Requests.Take(sim.Restart):
		if err := s.restart(rand.NewPCG(s.Config.Seed, 0).Uint64() >> 32); err != nil {
			s.Log.Error(sim.AsProblem(sim.Engine, err))
			s.quitting = true
		}
	}
}

// Restart begins a new game with the same mods and a new seed, even after a fault.
func (s *Session) Restart() error {
	if s.playback != nil {
		return errors.New("a replay cannot be restarted; seek to its start")
	}
	if s.IsGuest() {
		return errGuest
	}
	seed := newSeed()
	if s.fatal == nil && s.recording != nil {
		s.recording.restarting(seed)
	}
	return s.restart(seed)
}

// restart leaves the old game as quitting does, and goes on with it only if the mods no longer load.
func (s *Session) restart(seed uint64) error {
	s.leaveGame()
	config := s.NextConfig()
	config.Seed, config.Players = seed, s.Stage.Seats()
	next, err := host.Load(config)
	if err != nil {
		return fmt.Errorf("cannot start again: %w", err)
	}
	fatal := next.Start()
	s.autosaver.beginRun()
	s.start, s.notes = nil, nil
	s.replace(next, fromStart)
	s.fatal = fatal
	return nil
}

func (s *Session) leaveGame() {
	s.writer.wait()
	if s.fatal != nil {
		s.rescueAndStay()
		return
	}
	s.autosaver.beforeQuit()
	s.Quit()
	s.autosaver.leave()
}
