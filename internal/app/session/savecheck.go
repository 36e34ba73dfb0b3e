package session

import (
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/media/input"
)

// saveChecker is --check-saves. It ends the run at the first difference.
type saveChecker struct {
	noHooks
	session *Session
	check   host.SaveCheck
	err     error
}

// newSaveChecker comes before the game loads, so that it can hear what that prints.
func newSaveChecker(s *Session) *saveChecker {
	c := &saveChecker{session: s, check: host.SaveCheck{Every: s.options.CheckSaves}}
	c.check.Listen(&s.options.Host)
	return c
}

func (c *saveChecker) active() bool { return c.err == nil && c.session.fatal == nil }

func (c *saveChecker) note(err error) {
	if err != nil {
		c.err = err
		c.session.ended = true
	}
}

func (c *saveChecker) beforeStep(*input.Frame) {
	if o := c.session.options; c.active() {
		c.check.Disturbed = !o.Headless || o.Screenshot != "" && c.session.over()
		c.note(c.check.BeforeStep(c.session.Host))
	}
}

// follow comes straight after a step, before a restart can replace the game.
func (c *saveChecker) follow() {
	if c.active() {
		c.note(c.check.AfterStep(c.session.frame))
	}
}

func (c *saveChecker) beforeQuit() { c.beforeStep(nil) }

func (c *saveChecker) end() error {
	defer c.check.Close()
	if c.active() && c.session.Script.Fatal() == nil {
		c.note(c.check.AfterQuit())
	}
	switch s := c.session; {
	case !c.active():
	case c.check.Saves == 0:
		s.options.Printf("warning: no save was checked, as the run ended after %d ticks; give --check-saves a smaller number", s.played)
	default:
		s.options.Printf("note: saves checked: %d; each loaded game agreed with the unbroken one", c.check.Saves)
	}
	return c.err
}
