package cli

import "github.com/umg/umg/internal/engine/input"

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
func (s *session) addCompanions() error {
	f := s.flags
	s.companions = []companion{newAutosaver(s)}
	if f.save != "" {
		s.companions = append(s.companions, &exitSave{session: s, path: func() (string, error) { return f.save, nil }})
	}
	if f.watch {
		return s.startWatching()
	}
	if f.record != "" {
		return s.startRecording()
	}
	return nil
}

// quit calls @quit and ends the companions, and says whether they all did well.
func (s *session) quit() (ok bool) {
	for _, c := range s.companions {
		c.beforeQuit()
	}
	s.Quit()
	ok = true
	for _, c := range s.companions {
		if err := c.end(); err != nil {
			s.app.printf("error: %v", err)
			ok = false
		}
	}
	return ok
}
