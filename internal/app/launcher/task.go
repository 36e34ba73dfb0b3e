package launcher

import (
	"errors"
	"fmt"
	"path/filepath"
	"sync/atomic"

	"github.com/umg/umg/internal/content/mod"
)

// task is slow work on another goroutine, which keeps the window alive.
type task struct {
	title    string
	progress atomic.Pointer[progress] // nil while the share is unknown
	done     chan func()
}

type progress struct {
	share float64
	doing string
}

// start runs work as the task. Its failure becomes a notice with the given title,
// and its success is a function for finish to call.
func (l *Launcher) start(title, failedTitle string, work func(*task) (func(), error)) {
	t := &task{title: title, done: make(chan func(), 1)}
	fail := func(err error) { t.done <- func() { l.outcome = failure(failedTitle, err) } }
	l.task = t
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				fail(fmt.Errorf("umg has a fault of its own: %v; please report it", cause))
			}
		}()
		if apply, err := work(t); err != nil {
			fail(err)
		} else {
			t.done <- apply
		}
	}()
}

// finish reports whether the task is over, once it has applied the outcome.
func (t *task) finish() bool {
	select {
	case apply := <-t.done:
		apply()
		return true
	default:
		return false
	}
}

func (l *Launcher) play() {
	if !l.selection.isPlayable() {
		return
	}
	e, _ := l.selection.current()
	choice := l.selection.choice()
	l.selection.preferences.store(l.options.PreferencesFile)
	l.start("Loading "+e.title, e.title+" could not start", func(t *task) (func(), error) {
		game, err := l.options.Start(choice, func(share float64, doing string) { t.progress.Store(&progress{share, doing}) })
		return func() { l.next = game }, err
	})
}

func (l *Launcher) install(path string) {
	name, dir := filepath.Base(path), l.options.Places.PlayerDir
	l.start("Installing "+name, name+" was not installed", func(*task) (func(), error) {
		if dir == "" {
			return nil, errors.New("there is no folder for your mods; set UMG_HOME to one")
		}
		installed, err := mod.Install(dir, path)
		return func() { l.adopt(installed) }, err
	})
}

func (l *Launcher) adopt(installed mod.Installed) {
	l.editor = nil
	l.selection.adopt(installed)
	// Of several files dropped together, a failure is the one to show.
	if l.outcome.color != bad && l.selection.problem == nil {
		l.outcome = notice{color: good, title: "Installed " + installed.Title, text: installed.Path}
	}
	l.arrange()
	l.showChosen()
}
