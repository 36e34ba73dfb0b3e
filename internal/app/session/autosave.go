package session

import (
	"fmt"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/files/diskfile"
	"github.com/umg/umg/internal/state/save"
)

// minAutosaveTicks is how long a run must last for leaving it to make an autosave.
const minAutosaveTicks = 10 * native.TickRate

// autosaver saves now and then: to the file of --save, or else in the player's
// folder, and then on leaving too. Its failures stop nothing, but fail the command.
type autosaver struct {
	exitSave
	// slot belongs to the writer while that is busy.
	slot slot
	// due says that an autosave is waiting its turn, and everDue that the run has reached one.
	due, everDue bool
	reserved     bool
	// began is how many ticks had been played when the present run began.
	began       int64
	lastFailure string
}

// slot is the file that a run's autosaves go to.
type slot struct {
	session *Session
	loaded  string
	// path is "" until the first, unless --save gives it.
	path  string
	ready bool
	// setAside is where another run's save has been moved, until the player is told.
	setAside string
}

func newAutosaver(s *Session) *autosaver {
	a := &autosaver{exitSave: exitSave{session: s}, slot: slot{session: s, loaded: s.options.Load, path: s.options.Save}}
	a.path = a.slot.prepare
	a.forShelf = s.options.Save == ""
	return a
}

// beginRun gives a new game a slot of its own, unless --save names the file.
func (a *autosaver) beginRun() {
	s := a.session
	a.due, a.everDue, a.began, s.wholeSteps = false, false, s.played, 0
	if a.forShelf {
		a.slot = slot{session: s}
	}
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
	if err := s.session.makeShelf(); err != nil {
		return err
	}
	shelf := s.session.shelf
	if !diskfile.Same(s.loaded, shelf.Auto()) {
		if err := shelf.Rotate(); err != nil {
			return fmt.Errorf("cannot save: %w", err)
		}
	}
	s.path = shelf.Auto()
	return nil
}

// write completes a quick copy first, as a game that cannot be saved must move no other's autosave.
func (s *slot) write(game *save.Game, l label) error {
	if err := game.Complete(); err != nil {
		return err
	}
	path, err := s.prepare()
	if err != nil {
		return err
	}
	l.apply(game)
	return game.Write(path)
}

// afterStep puts an autosave off while another save is being written, so that a slow
// disk neither holds up the game nor piles up copies of it.
func (a *autosaver) afterStep() {
	s := a.session
	if !s.options.autosaves() || s.over() {
		return
	}
	a.due = a.due || s.played > a.began && (s.played-a.began)%a.interval() == 0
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
	copiedAt, from := s.journal.mark(), fromSave(game).with(s.Progress())
	label := s.newLabel("", a.forShelf)
	s.writer.start(func() error { return a.slot.write(game, label) }, func(err error) {
		a.report(err)
		if err != nil {
			return
		}
		s.notice.Show("Autosaved")
		if copiedAt.work > maxReplayTime {
			s.journal.moveOrigin(from, copiedAt)
		}
	})
}

// wantedOnLeaving is false with --save, which has a hook of its own.
func (a *autosaver) wantedOnLeaving() bool {
	s := a.session
	return s.options.autosaves() && s.options.Save == "" && a.worthKeeping()
}

// worthKeeping spares older runs' autosaves from a glance at a new game. Where death is
// final, a continued run counts at once, or leaving quickly would undo one.
func (a *autosaver) worthKeeping() bool {
	s := a.session
	played := s.played - a.began
	return played >= minAutosaveTicks || a.everDue || played > 0 && a.slot.loaded != "" && s.deathIsFinal()
}

func (a *autosaver) beforeQuit() {
	if a.wantedOnLeaving() {
		a.exitSave.beforeQuit()
	}
}

func (a *autosaver) end() error {
	a.leave()
	return nil
}

// leave writes what beforeQuit took.
func (a *autosaver) leave() {
	if !a.wantedOnLeaving() || a.session.fatal != nil {
		return
	}
	err := a.err
	if err == nil {
		err = a.write()
	}
	a.report(err)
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
