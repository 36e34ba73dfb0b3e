package session

import "github.com/umg/umg/internal/media/input"

// companion is a feature that follows a session from step to step, in a window or not.
type companion interface {
	// beforeStep may change the input, or replace the session's host.
	beforeStep(*input.Frame)
	afterStep()
	beforeQuit()
	// end runs after @quit. Its error fails the command.
	end() error
}

// passive is for companions to embed: it does nothing.
type passive struct{}

func (passive) beforeStep(*input.Frame) {}
func (passive) afterStep()              {}
func (passive) beforeQuit()             {}
func (passive) end() error              { return nil }

// addCompanions is where those that flags ask for are listed.
func (s *Session) addCompanions() error {
	o := s.options
	s.companions = []companion{newAutosaver(s)}
	if o.Save != "" {
		s.companions = append(s.companions, &exitSave{session: s, path: func() (string, error) { return o.Save, nil }})
	}
	if o.Watch {
		return s.startWatching()
	}
	if o.Record != "" {
		return s.startRecording()
	}
	return nil
}

// quit calls @quit and ends the companions, and says whether they all did well.
func (s *Session) quit() (ok bool) {
	for _, c := range s.companions {
		c.beforeQuit()
	}
	s.Quit()
	ok = true
	for _, c := range s.companions {
		if err := c.end(); err != nil {
			s.options.Printf("error: %v", err)
			ok = false
		}
	}
	return ok
}
