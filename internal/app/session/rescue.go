package session

import (
	"errors"
	"fmt"

	"github.com/umg/umg/internal/state/save"
)

// keepsJournal says whether there is anywhere to save the game if a limit ends it.
func (s *Session) keepsJournal() bool { return s.options.Save != "" || s.options.autosaves() }

// willRescue says whether a limit has ended a game that would have been saved on leaving.
func (s *Session) willRescue() bool {
	return s.fatal != nil && (s.options.Save != "" || s.autosaver.wantedOnLeaving())
}

// rescue saves the last whole tick of a game that a limit has ended. The stopped
// game is never written. Afterward the session is good only for closing.
func (s *Session) rescue() error {
	if s.wholeSteps == 0 {
		// A game that was never played must not replace one that was.
		return s.notRescued(errors.New("the game was stopped in the middle of a tick"))
	}
	if s.journal.work > maxReplayTime/10 {
		s.options.Printf("note: playing %d ticks again, to save the game as it was before it was stopped", s.journal.steps)
	}
	config := s.configAgain()
	s.Close() // it may hold all the memory that there is
	var err error
	s.Host, err = s.journal.rebuild(config)
	if err != nil {
		return s.notRescued(fmt.Errorf("the game was stopped in the middle of a tick, and the ticks before could not be played again: %w", err))
	}
	slot := &s.autosaver.slot
	slot.ready = slot.ready || s.options.Save != "" // one write leaves what was there as the backup
	saver := exitSave{session: s, path: slot.prepare}
	saver.capture()
	if saver.err != nil {
		return s.notRescued(saver.err)
	}
	s.Quit()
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
