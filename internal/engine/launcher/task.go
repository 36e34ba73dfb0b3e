package launcher

import (
	"errors"
	"path/filepath"
	"sync/atomic"

	"github.com/umg/umg/internal/engine/mod"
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

// startTask runs work, and leaves the function that it returns for finish to call.
func startTask(title string, work func(*task) func()) *task {
	t := &task{title: title, done: make(chan func(), 1)}
	go func() { t.done <- work(t) }()
	return t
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
	l.selection.memory.store(l.options.MemoryFile)
	l.task = startTask("Loading "+e.title, func(t *task) func() {
		game, err := l.options.Start(choice, func(share float64, doing string) { t.progress.Store(&progress{share, doing}) })
		if err != nil {
			return func() { l.news = failure(e.title+" could not start", err) }
		}
		return func() { l.next = game }
	})
}

func (l *Launcher) install(path string) {
	name, dir := filepath.Base(path), l.options.Places.PlayerDir
	l.task = startTask("Installing "+name, func(*task) func() {
		installed, err := mod.Installed{}, errors.New("there is no folder for your mods; set UMG_HOME to one")
		if dir != "" {
			installed, err = mod.Install(dir, path)
		}
		if err != nil {
			return func() { l.news = failure(name+" was not installed", err) }
		}
		return func() { l.adopt(installed) }
	})
}

func (l *Launcher) adopt(installed mod.Installed) {
	l.editor = nil
	l.selection.adopt(installed)
	// Of several files dropped together, a failure is the one to show.
	if l.news.color != bad && l.selection.problem == nil {
		l.news = notice{color: good, title: "Installed " + installed.Title, text: installed.Path}
	}
	l.arrange()
	l.showChosen()
}
