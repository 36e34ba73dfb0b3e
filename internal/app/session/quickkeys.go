package session

import (
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
)

// quickKeys is the layer in which F5 saves and F9 loads. A game that forbids that gets the keys itself.
type quickKeys struct{ session *Session }

func (q quickKeys) Draw(*draw.Canvas) {}

func (q quickKeys) Tick(frame *input.Frame) {
	switch s := q.session; {
	case s.over() || !s.CanSave():
	case frame.Take("f5"):
		s.quickSave()
	case frame.Take("f9"):
		s.quickLoad()
	}
}

func (s *Session) quickSave() {
	path := s.shelf.Quick()
	s.saveTo(path, "", func(err error) {
		if err != nil {
			s.saveFailed(err)
			return
		}
		s.options.Printf("note: saved %s", path)
		s.notice.Show("Saved. F9 comes back here.")
	})
}

func (s *Session) quickLoad() {
	s.writer.wait()
	path := s.shelf.LastQuick()
	if path == "" {
		s.showNote("there is no quick save of %s yet; F5 makes one", s.gameName())
	} else if err := s.LoadSave(path); err != nil {
		s.showError(err)
	} else if len(s.notes) == 0 {
		s.notice.Show("Loaded the quick save")
	}
}
