package session

import "github.com/umg/umg/internal/state/save"

// exitSave is --save, and the last autosave. It takes the world from before
// @quit, and the mods' save files from after it, which is when some write them.
type exitSave struct {
	noHooks
	session *Session
	path    func() (string, error)
	game    *save.Game
	err     error
}

func (e *exitSave) beforeQuit() { e.game, e.err = e.session.Snapshot() }

func (e *exitSave) end() error {
	path, err := e.path()
	if err != nil {
		return err
	}
	if e.err != nil {
		return save.NotSaved(path, e.err)
	}
	e.game.Body.State.Files = e.session.Script.Files()
	return e.game.Write(path)
}
