package session

import (
	"errors"
	"fmt"

	"github.com/umg/umg/internal/state/save"
)

// keepsJournal says whether the game might be saved if a limit ends it.
func (s *Session) keepsJournal() bool { return s.options.Save != "" || s.options.keepsRun() }

// willRescue says whether a limit has ended a game that would have been saved on leaving.
func (s *Session) willRescue() bool {
	return s.fatal != nil && (s.options.Save != "" || s.autosaver.wantedOnLeaving())
}

// errNeverPlayed keeps a game that was never played from replacing one that was.
var errNeverPlayed = errors.New("the game was stopped in the middle of a tick")

func notRebuilt(cause error) error {
	return fmt.Errorf("%w, and the ticks before could not be played again: %w", errNeverPlayed, cause)
}

// lastWholeTick returns work for any goroutine that gives the game as it was before a limit
// stopped it. The stopped one stays, for its log. The journal must not change meanwhile.
func (s *Session) lastWholeTick() func() (*save.Game, error) {
	config, played := s.NextConfig(), s.wholeSteps > 0
	return func() (*save.Game, error) {
		if !played {
			return nil, errNeverPlayed
		}
		h, err := s.journal.rebuild(config)
		if err != nil {
			return nil, notRebuilt(err)
		}
		defer h.Close()
		return h.Snapshot()
	}
}

// rescueAndStay is [Session.rescue] for when the session goes on with a new game.
func (s *Session) rescueAndStay() {
	if !s.autosaver.wantedOnLeaving() {
		return
	}
	game, err := s.lastWholeTick()()
	if err == nil {
		err = s.autosaver.slot.write(game, s.newLabel("", true))
	}
	s.autosaver.report(err)
}

// rescue saves the last whole tick of a game that a limit has ended. The stopped
// game is never written. Afterward the session is good only for closing.
func (s *Session) rescue() error {
	if s.wholeSteps == 0 {
		return s.notRescued(errNeverPlayed)
	}
	if s.journal.work > maxReplayTime/10 {
		s.options.Printf("note: playing %d ticks again, to save the game as it was before it was stopped", s.journal.steps)
	}
	config := s.NextConfig()
	s.closeHost() // it may hold all the memory that there is
	var err error
	s.Host, err = s.journal.rebuild(config)
	if err != nil {
		return s.notRescued(notRebuilt(err))
	}
	slot := &s.autosaver.slot
	slot.ready = slot.ready || s.options.Save != "" // one write leaves what was there as the backup
	saver := exitSave{session: s, path: slot.prepare, forShelf: s.autosaver.forShelf}
	saver.capture()
	if saver.err != nil {
		return s.notRescued(saver.err)
	}
	s.Quit()
	s.progress.flush()
	if err := saver.write(); err != nil {
		return err
	}
	s.options.Printf("note: saved %s as the game was at tick %d, before it was stopped", slot.path, s.Ticks)
	return nil
}

func (s *Session) notRescued(cause error) error {
	if s.autosaver.slot.path == "" {
		return fmt.Errorf("cannot save: %w", cause)
	}
	return save.NotSaved(s.autosaver.slot.path, cause)
}
