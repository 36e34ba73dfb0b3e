package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/umg/umg/internal/app/launcher"
	"github.com/umg/umg/internal/app/menu"
	"github.com/umg/umg/internal/app/session"
	"github.com/umg/umg/internal/app/widgets"
	"github.com/umg/umg/internal/app/window"
	"github.com/umg/umg/internal/content/mod"
)

// lobby takes one window from the launcher to a game and back, any number of times.
type lobby struct {
	run     session.Options
	options launcher.Options

	// mutex is held while a game is being finished, which the program must outlive.
	mutex   sync.Mutex
	playing *session.Session
	failed  error
	// said has the errors that the latest game has printed.
	said errorLines
}

func (l *lobby) newLauncher() *launcher.Launcher {
	options := l.options
	options.Menu = menu.New(l.run.Player, func(err error) { l.run.Printf("error: %v", err) })
	options.Start = l.start
	return launcher.New(options)
}

func (l *lobby) start(choice launcher.Choice, progress widgets.Progress) (window.Screen, error) {
	run := l.run
	run.Mods.Targets, run.Mods.Settings = choice.Targets, choice.Settings
	if choice.File != "" && !run.OpenFile(choice.File) {
		return nil, fmt.Errorf("%s is neither a save nor a replay", choice.File)
	}
	run.Mods.Progress = launcher.InMegabytes(progress)
	run.NewSeed = true
	run.Printf = l.said.tee(l.run.Printf)
	run.Host.Progress = func(done, total int, next *mod.Mod) {
		// The last share is for making the world.
		progress(float64(done+1)/float64(total+1), fmt.Sprintf("%s (%d of %d)", next, done+1, total))
	}
	s, err := session.Open(run)
	if err != nil {
		return nil, err
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.playing = s
	return s.Screen(l.back), nil
}

// back returns a new launcher, which waits for the game to be saved.
func (l *lobby) back() window.Screen {
	next := l.newLauncher()
	next.Await("Leaving the game", "The game did not end well", func() error {
		l.said.take()
		_ = l.finish() // it has said why
		return l.said.take()
	})
	return next
}

// finish ends the game, if there is one, and fails if any game has.
func (l *lobby) finish() error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	s := l.playing
	l.playing = nil
	if s == nil {
		return l.failed
	}
	defer s.Close()
	if s.Begun() { // one that finished loading only as the window closed was never played
		l.failed = cmp.Or(s.Finish(), l.failed)
	}
	return l.failed
}

// errorLines keeps the last error among a session's diagnostics.
type errorLines struct {
	mutex sync.Mutex
	last  error
}

func (e *errorLines) tee(printf func(string, ...any)) func(string, ...any) {
	return func(format string, args ...any) {
		printf(format, args...)
		if text, isError := strings.CutPrefix(fmt.Sprintf(format, args...), "error: "); isError {
			e.mutex.Lock()
			defer e.mutex.Unlock()
			e.last = errors.New(text)
		}
	}
}

func (e *errorLines) take() error {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	err := e.last
	e.last = nil
	return err
}
