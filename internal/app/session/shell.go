package session

import (
	"cmp"
	"fmt"

	"github.com/umg/umg/internal/app/window"
	"github.com/umg/umg/internal/media/input"
)

// Shell is what an exported game puts round its window. Any of it may be missing.
type Shell struct {
	Title string
	// Icon is a PNG.
	Icon []byte
	// LeastSide is as in [window.Options].
	LeastSide int
	// BeforeTick may add to each frame that the window reads. The session is nil until there is
	// one, and playing is false while anything else, such as the menu, takes the input.
	BeforeTick func(frame *input.Frame, s *Session, playing bool)
}

// window returns how to open one. The title is for a game that has no shell.
func (o *Options) window(title string) window.Options {
	shell := o.Shell
	w := window.Options{Title: cmp.Or(shell.Title, title), Screenshot: o.Screenshot, Player: o.Player, Icon: shell.Icon, LeastSide: shell.LeastSide}
	if shell.BeforeTick != nil {
		w.BeforeTick = func(screen window.Screen, frame *input.Frame) {
			if g, ok := screen.(*gameScreen); ok {
				shell.BeforeTick(frame, g.session, !g.menu.IsOpen())
			} else {
				shell.BeforeTick(frame, nil, false)
			}
		}
	}
	return w
}

// openLatest is [Open], but goes on from the latest save if the options allow that.
// A save that no longer loads must not keep a player from the game.
func openLatest(options Options) (*Session, error) {
	if !options.Continue || options.Headless || options.Load != "" || options.Replay != "" || options.Saved != nil {
		return Open(options)
	}
	saved := options
	saved.Load = NewestSave(options)
	s, failure := Open(saved)
	if failure == nil || saved.Load == "" {
		return s, failure
	}
	s, err := Open(options)
	if err == nil {
		s.showError(fmt.Errorf("this is a new game, because %w", failure))
	}
	return s, err
}
