package session

import (
	"fmt"
	"strings"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/state/save"
)

// maxShownNotes is how many fit in a notice.
const maxShownNotes = 4

// Notes returns what the player should know about the latest load.
func (s *Session) Notes() []string { return s.notes }

// tell adds a note, and shows it in the terminal and the window.
func (s *Session) tell(text string) {
	s.notes = append(s.notes, text)
	s.options.Printf("note: %s", text)
	shown := strings.Join(s.notes[:min(len(s.notes), maxShownNotes)], ". ")
	if more := len(s.notes) - maxShownNotes; more > 0 {
		shown += fmt.Sprintf(". The log has %d more.", more)
	}
	s.notice.ShowFailure(shown)
}

// reportChanges spares a headless run what its modder has just done, and knows.
func (s *Session) reportChanges(saved []save.Mod, loaded []*mod.Mod) {
	for _, change := range save.Changes(saved, loaded, s.hashes.ofOwn) {
		if !change.Routine || !s.options.Headless {
			s.tell(change.Text)
		}
	}
}

func (s *Session) reportAbsent(missing map[string]error) {
	for _, m := range s.Absent {
		text := m.AbsenceNotice()
		if cause := missing[m.Name]; cause != nil {
			text += fmt.Sprintf(" (%v)", cause)
		}
		s.tell(text)
	}
}

// showNote and showError tell the player, both in the terminal and in the window.
func (s *Session) showNote(format string, args ...any) {
	s.options.Printf("note: "+format, args...)
	s.notice.Show(fmt.Sprintf(format, args...))
}

func (s *Session) showError(err error) {
	s.options.Printf("error: %v", err)
	s.notice.ShowFailure(err.Error())
}

// saveFailed lets the game go on, but fails the command.
func (s *Session) saveFailed(err error) {
	s.unsaved = true
	s.showError(err)
}
