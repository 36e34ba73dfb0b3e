package session

import "github.com/umg/umg/internal/state/save"

// exitSave is --save, and the last autosave. It takes the world from before
// @quit, and the mods' save files from after it, which is when some write them.
type exitSave struct {
	noHooks
	session  *Session
	path     func() (string, error)
	forShelf bool

	game  *save.Game
	label label
	err   error
}

// A game that a limit has ended is left to [Session.rescue].
func (e *exitSave) beforeQuit() {
	if e.session.fatal == nil {
		e.capture()
	}
}

func (e *exitSave) end() error {
	if e.session.fatal != nil {
		return nil
	}
	return e.write()
}

func (e *exitSave) capture() {
	e.game, e.err = e.session.Snapshot()
	e.label = e.session.newLabel("", e.forShelf)
}

func (e *exitSave) write() error {
	path, err := e.path()
	if err != nil {
		return err
	}
	if e.err != nil {
		return save.NotSaved(path, e.err)
	}
	if script := e.session.Script; script.Fatal() == nil { // or else @quit left them half written
		e.game.Body.State.Files = script.Files()
	}
	e.label.apply(e.game)
	return e.game.Write(path)
}
