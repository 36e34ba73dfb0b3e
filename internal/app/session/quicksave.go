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
		err = s.quickSave()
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

func (s *Session) quickSave() error {
	folder, err := saveFolder()
	if err != nil {
		return err
	}
	path := folder.Quick(s.gameName())
	if err := s.Save(path); err != nil {
		return err
	}
	s.options.Printf("note: saved %s", path)
	s.notice.Show("Saved. F9 comes back here.")
	return nil
}

func (s *Session) quickLoad() error {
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
