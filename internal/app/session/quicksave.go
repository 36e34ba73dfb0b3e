package session

import (
	"os"

	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/state/save"
)

// quickKeys is the layer in which F5 saves and F9 loads.
type quickKeys struct{ session *Session }

func (q quickKeys) Draw(*draw.Canvas) {}

func (q quickKeys) Tick(frame *input.Frame) {
	s := q.session
	var err error
	switch {
	case s.over() || s.options.replaying:
	case frame.Take("f5"):
		s.quickSave()
	case frame.Take("f9"):
		err = s.quickLoad()
	}
	if err != nil {
		s.showError(err)
	}
	// The player's hands have moved since the game was saved.
	if s.releaseKeys {
		frame.Events = append([]input.Event{{Kind: input.ReleaseAll}}, frame.Events...)
		s.releaseKeys = false
	}
}

// maxWaitingSaves bounds the copies of the world that a held key could make.
const maxWaitingSaves = 2

func (s *Session) quickSave() {
	if len(s.writer.jobs) >= maxWaitingSaves {
		s.writer.wait()
	}
	folder, err := saveFolder()
	if err != nil {
		s.saveFailed(err)
		return
	}
	path := folder.Quick(s.gameName())
	game, err := s.Copy()
	if err != nil {
		s.saveFailed(save.NotSaved(path, err))
		return
	}
	s.writer.start(func() error { return game.CompleteAndWrite(path) }, func(err error) {
		if err != nil {
			s.saveFailed(err)
			return
		}
		s.options.Printf("note: saved %s", path)
		s.notice.Show("Saved. F9 comes back here.")
	})
}

func (s *Session) quickLoad() error {
	s.writer.wait()
	folder, err := save.PlayerFolder()
	if err != nil {
		return err
	}
	path := folder.Quick(s.gameName())
	if _, err := os.Stat(path); os.IsNotExist(err) {
		s.showNote("there is no quick save of %s yet; F5 makes one", s.gameName())
		return nil
	}
	game, err := save.Read(path)
	if err != nil {
		return err
	}
	next, err := host.Resume(s.configAgain(), game)
	if err != nil {
		return save.NotLoaded(path, err)
	}
	if s.recording != nil {
		s.recording.loading(game)
	}
	s.replace(next, fromSave(game))
	s.options.Printf("note: loaded %s", path)
	s.notice.Show("Loaded the quick save")
	s.reportAbsent(nil)
	s.releaseKeys = true
	return nil
}
