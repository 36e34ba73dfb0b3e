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
	options.Start, options.Join = l.start, l.join
	return launcher.New(options)
}

func (l *lobby) start(choice launcher.Choice, progress widgets.Progress) (window.Screen, error) {
	run := l.run
	run.Mods.Targets, run.Mods.Settings = choice.Targets, choice.Settings
	chooseFile(&run, choice.File)
	run.Mods.Progress = launcher.InMegabytes(progress)
	if choice.Host != nil {
		run.Hosting = session.HostOptionsOf(*choice.Host)
	}
	run.NewSeed = true
	run.Printf = l.said.tee(l.run.Printf)
	run.Host.Progress = func(done, total int, next *mod.Mod) {
		// The last share is for making the world.
		progress(float64(done+1)/float64(total+1), fmt.Sprintf("%s (%d of %d)", next, done+1, total))
	}
	s, err := session.Open(run)
	if err != nil {
		l.mutex.Lock()
		defer l.mutex.Unlock()
		l.failed = errReported // the launcher logs it
		return nil, err
	}
	return l.show(s), nil
}

// chooseFile plays a save, a replay or a pack, unless the path is "".
func chooseFile(run *session.Options, path string) {
	if path != "" && !run.OpenFile(path) {
		run.Mods.Targets = []string{path}
	}
}

func (l *lobby) join(m *menu.Menu, enter func(window.Screen)) {
	run := l.run
	run.Printf = l.said.tee(l.run.Printf)
	session.OfferJoining(m, run, func(s *session.Session) { enter(l.show(s)) })
}

func (l *lobby) show(s *session.Session) window.Screen {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.playing = s
	return s.Screen(func() window.Screen { return l.back(s) })
}

// back returns a new launcher, which waits for the game to be saved.
func (l *lobby) back(from *session.Session) window.Screen {
	next := l.newLauncher()
	if from.IsGuest() && from.Ended() {
		next.Tell("The host has ended the game")
	}
	next.Await("Leaving the game", "The game did not end well", func() error {
		_ = l.said.take() // the game has shown those itself
		_ = l.finish()    // it has said why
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
