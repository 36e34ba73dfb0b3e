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
// folder, and then on leaving too. Its failures stop nothing, but fail the command.
type autosaver struct {
	exitSave
	// slot belongs to the writer while that is busy.
	slot slot
	// due says that an autosave is waiting its turn, and everDue that the run has reached one.
	due, everDue bool
	reserved     bool
	lastFailure  string
}

// slot is the file that a run's autosaves go to.
type slot struct {
	game, loaded string
	// path is "" until the first, unless --save gives it.
	path  string
	ready bool
	// setAside is where another run's save has been moved, until the player is told.
	setAside string
}

func newAutosaver(s *Session) *autosaver {
	a := &autosaver{exitSave: exitSave{session: s}, slot: slot{game: s.gameName(), loaded: s.options.Load, path: s.options.Save}}
	a.path = a.slot.prepare
	return a
}

// prepare makes room for a new run's autosaves, unless it continues the save that is there.
func (s *slot) prepare() (path string, err error) {
	switch {
	case s.ready:
	case s.path == "":
		err = s.rotate()
	case !diskfile.Same(s.loaded, s.path):
		s.setAside, err = save.SetAside(s.path)
	}
	s.ready = err == nil
	return s.path, err
}

func (s *slot) rotate() error {
	folder, err := saveFolder()
	if err != nil {
		return err
	}
	if !diskfile.Same(s.loaded, folder.Auto(s.game)) {
		if err := folder.Rotate(s.game); err != nil {
			return fmt.Errorf("cannot save: %w", err)
		}
	}
	s.path = folder.Auto(s.game)
	return nil
}

// write completes a quick copy first, as a game that cannot be saved must move no other's autosave.
func (s *slot) write(game *save.Game) error {
	if err := game.Complete(); err != nil {
		return err
	}
	path, err := s.prepare()
	if err != nil {
		return err
	}
	return game.Write(path)
}

// afterStep puts an autosave off while another save is being written, so that a slow
// disk neither holds up the game nor piles up copies of it.
func (a *autosaver) afterStep() {
	s := a.session
	if !s.options.autosaves() || s.over() {
		return
	}
	a.due = a.due || s.played%a.interval() == 0
	a.everDue = a.everDue || a.due
	if a.due && !s.writer.busy() && !a.startReserving() {
		a.due, a.reserved = false, false
		a.start()
	}
}

// startReserving gets the memory for a large world's copy in the background first.
func (a *autosaver) startReserving() (started bool) {
	if a.reserved {
		return false
	}
	reserve := a.session.Script.Reserve()
	if reserve == nil {
		return false
	}
	a.reserved = true
	a.session.writer.start(func() error {
		reserve()
		return nil
	}, a.report)
	return true
}

func (a *autosaver) interval() int64 {
	return max(int64(a.session.options.Autosave.Seconds()*native.TickRate), 1)
}

func (a *autosaver) start() {
	s := a.session
	game, err := s.Copy()
	if err != nil {
		a.report(err)
		return
	}
	copiedAt := s.journal.mark()
	s.writer.start(func() error { return a.slot.write(game) }, func(err error) {
		a.report(err)
		if err != nil {
			return
		}
		s.notice.Show("Autosaved")
		if copiedAt.work > maxReplayTime {
			s.journal.moveOrigin(fromSave(game), copiedAt)
		}
	})
}

// wantedOnLeaving is false with --save, which has a hook of its own.
func (a *autosaver) wantedOnLeaving() bool {
	s := a.session
	return s.options.autosaves() && s.options.Save == "" && (s.played >= minAutosaveTicks || a.everDue)
}

func (a *autosaver) beforeQuit() {
	if a.wantedOnLeaving() {
		a.exitSave.beforeQuit()
	}
}

func (a *autosaver) end() error {
	if !a.wantedOnLeaving() || a.session.fatal != nil {
		return nil
	}
	err := a.err
	if err == nil {
		err = a.write()
	}
	a.report(err)
	return nil
}

// report tells of each failure once.
func (a *autosaver) report(err error) {
	s := a.session
	if a.slot.setAside != "" {
		s.showNote("%s held another run, which is now kept as %s", a.slot.path, a.slot.setAside)
		a.slot.setAside = ""
	}
	if err != nil && err.Error() != a.lastFailure {
		a.lastFailure = err.Error()
		s.saveFailed(fmt.Errorf("the autosave failed: %w", err))
	}
}
