package session

import (
	"fmt"
	"os"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/files/diskfile"
	"github.com/umg/umg/internal/state/save"
)

// minAutosaveTicks is how long a run must last for leaving it to make an autosave.
const minAutosaveTicks = 10 * native.TickRate

// saveFolder returns the player's, and makes it if need be.
func saveFolder() (save.Folder, error) {
	folder, err := save.PlayerFolder()
	if err == nil {
		err = os.MkdirAll(string(folder), 0o777)
	}
	if err != nil {
		return "", fmt.Errorf("cannot save: %w", err)
	}
	return folder, nil
}

// autosaver saves now and then: to the file of --save, or else in the player's
// folder, and then on leaving too. Its failures stop nothing.
type autosaver struct {
	exitSave
	chosen      string
	lastFailure string
}

func newAutosaver(s *Session) *autosaver {
	a := &autosaver{exitSave: exitSave{session: s}, chosen: s.options.Save}
	a.path = a.choosePath
	return a
}

// choosePath makes room for a new run's autosave, unless it continues the last one.
func (a *autosaver) choosePath() (string, error) {
	if a.chosen != "" {
		return a.chosen, nil
	}
	folder, err := saveFolder()
	if err != nil {
		return "", err
	}
	game := a.session.gameName()
	if !diskfile.Same(a.session.options.Load, folder.Auto(game)) {
		if err := folder.Rotate(game); err != nil {
			return "", fmt.Errorf("cannot save: %w", err)
		}
	}
	a.chosen = folder.Auto(game)
	return a.chosen, nil
}

func (a *autosaver) afterStep() {
	s := a.session
	interval := max(int64(s.options.Autosave.Seconds()*native.TickRate), 1)
	if !s.options.autosaves() || s.over() || s.played%interval != 0 {
		return
	}
	a.capture()
	if a.err == nil && s.journal.work > maxReplayTime {
		s.journal.restart(fromSave(a.game), s.Host)
	}
	if a.writeOrReport() {
		s.notice.Show("Autosaved")
	}
}

// wantedOnLeaving is false with --save, which has a hook of its own.
func (a *autosaver) wantedOnLeaving() bool {
	s := a.session
	return s.options.autosaves() && s.options.Save == "" && (s.played >= minAutosaveTicks || a.chosen != "")
}

func (a *autosaver) beforeQuit() {
	if a.wantedOnLeaving() {
		a.exitSave.beforeQuit()
	}
}

func (a *autosaver) end() error {
	if a.wantedOnLeaving() && a.session.fatal == nil {
		a.writeOrReport()
	}
	return nil
}

// writeOrReport reports each failure once. A game that cannot be saved moves no other's autosave.
func (a *autosaver) writeOrReport() (written bool) {
	err := a.err
	if err == nil {
		err = a.write()
	}
	if err != nil && err.Error() != a.lastFailure {
		a.lastFailure = err.Error()
		a.session.showError(fmt.Errorf("the autosave failed: %w", err))
	}
	a.game = nil
	return err == nil
}
