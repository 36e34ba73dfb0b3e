package session

import (
	"fmt"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/state/progress"
)

// progressTicks is how often progress is looked at, and so the most that a crash can lose.
const progressTicks = 2 * native.TickRate

// progressKeeper writes umg.progress when it has changed.
type progressKeeper struct {
	noHooks
	session *Session
	// file is nil if nothing is kept. It belongs to the writer while that is busy.
	file        *progress.File
	lastFailure string
	// unseen counts the ticks, and the waits for one, since the last look.
	unseen int
}

// Progress returns each mod's umg.progress as it is now.
func (s *Session) Progress() progress.Tables { return s.Script.Progress() }

// open gives a game that is about to load the progress that it starts with.
func (k *progressKeeper) open(config *host.Config) error {
	s, o := k.session, k.session.options
	config.Script.Progress = o.Progress
	path := o.ProgressFile
	if path == "" && !o.Headless && s.shelfErr == nil {
		path = s.shelf.Progress()
	}
	if path == "" || o.Progress != nil {
		return nil
	}
	file := &progress.File{Path: path, Named: o.ProgressFile != ""}
	tables, mended, err := file.Read()
	switch {
	case err != nil && o.ProgressFile != "":
		return err
	case err != nil:
		s.tell(fmt.Sprintf("%v; the file is left alone, and this run's progress is not kept", err))
		return nil
	case mended != "":
		s.tell(mended)
	}
	k.file, config.Script.Progress = file, tables
	return nil
}

func (k *progressKeeper) afterStep() {
	k.unseen++
	k.lookAfter(progressTicks)
}

// lookAfter puts the look off while a save is being written.
func (k *progressKeeper) lookAfter(ticks int) {
	if k.file != nil && k.unseen >= ticks && !k.session.writer.busy() {
		k.start()
	}
}

func (k *progressKeeper) start() {
	s := k.session
	k.unseen = 0
	tables := s.Progress() // even with no file, so that a modder hears of what cannot be kept
	if k.file == nil || !k.file.Lacks(tables) {
		return
	}
	s.writer.start(func() error {
		if s.options.ProgressFile == "" {
			if err := s.makeShelf(); err != nil {
				return err
			}
		}
		return k.file.Write(tables)
	}, k.report)
}

// report tells of each failure once.
func (k *progressKeeper) report(err error) {
	if err != nil && err.Error() != k.lastFailure {
		k.lastFailure = err.Error()
		k.session.saveFailed(err)
	}
}

// flush returns when the file is up to date.
func (k *progressKeeper) flush() {
	k.session.writer.wait()
	k.start()
	k.session.writer.wait()
}

func (k *progressKeeper) end() error {
	k.flush()
	return nil
}
