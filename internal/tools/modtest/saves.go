package modtest

import (
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/media/input"
)

// saveChecker is --check-saves for one test. The test runs only in the first game, so
// the second is loaded again whenever the test has changed the first.
type saveChecker struct {
	host.SaveCheck
	err error
}

func newSaveChecker(every int64, config *host.Config, m *mod.Mod, file string) *saveChecker {
	c := &saveChecker{SaveCheck: host.SaveCheck{Every: every, Disturbed: true}}
	c.Prepare = func(loaded *host.Host) error { // the file may declare things
		_, err := loaded.Script.LoadTests(m, file)
		return err
	}
	if every > 0 {
		c.Listen(config)
	}
	return c
}

// stepper returns what plays a tick of the test's game. After a difference it only plays.
func (c *saveChecker) stepper(h *host.Host) func(input.Frame) error {
	if c.Every == 0 {
		return h.Play
	}
	return func(frame input.Frame) error {
		if c.err == nil {
			c.err = c.BeforeStep(h)
		}
		fatal := h.Play(frame)
		if c.err == nil && fatal == nil {
			c.err = c.AfterStep(frame)
		}
		return fatal
	}
}
