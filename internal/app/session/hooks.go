package session

import "github.com/umg/umg/internal/media/input"

// hook is a feature that follows a session from step to step, in a window or not.
type hook interface {
	// beforeStep may change the input, or replace the session's host.
	beforeStep(*input.Frame)
	afterStep()
	beforeQuit()
	// end runs after @quit. Its error fails the command.
	end() error
}

// noHooks is for hooks to embed: it does nothing.
type noHooks struct{}

func (noHooks) beforeStep(*input.Frame) {}
func (noHooks) afterStep()              {}
func (noHooks) beforeQuit()             {}
func (noHooks) end() error              { return nil }

// addHooks is where those that flags ask for are listed.
func (s *Session) addHooks() error {
	o := s.options
	s.autosaver = newAutosaver(s)
	s.hooks = []hook{s.autosaver, &s.progress}
	if o.Save != "" {
		s.hooks = append(s.hooks, &exitSave{session: s, path: func() (string, error) { return o.Save, nil }})
	}
	var err error
	if o.Watch {
		err = s.startWatching()
	} else if o.Record != "" || o.keepsRun() {
		err = s.startRecording()
	}
	if s.checker != nil { // after the reloader, which may replace the game
		s.hooks = append(s.hooks, s.checker)
	}
	if s.playback != nil {
		s.hooks = append(s.hooks, s.playback)
		s.playback.afterStep()
	}
	return err
}

// quit calls @quit and ends the hooks, and says whether they all did well.
func (s *Session) quit() (ok bool) {
	s.writer.wait()
	for _, c := range s.hooks {
		c.beforeQuit()
	}
	s.Quit()
	ok = true
	for _, c := range s.hooks {
		if err := c.end(); err != nil {
			s.options.Printf("error: %v", err)
			ok = false
		}
	}
	return ok && !s.unsaved
}
