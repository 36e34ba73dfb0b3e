// Package modtest runs the tests in a mod's tests folder, each in a game of its own.
package modtest

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/media/input"
)

// maxPrinted is how much of what a test prints is kept.
const maxPrinted = 1 << 16

// Runner runs tests and prints how they went.
type Runner struct {
	Config host.Config
	// Resolve finds the same mods again, with further settings.
	Resolve func(settings []string) ([]*mod.Mod, error)
	// Filter picks tests by their file and name.
	Filter *regexp.Regexp
	// Verbose also lists the tests that pass, and what they print.
	Verbose bool
	// CheckSaves is the ticks between the saves of a [host.SaveCheck] in each test, or 0 for none.
	CheckSaves int64
	Out        io.Writer

	Passed, Failed int
}

// testFiles lists a mod's test files. Those with a name that starts with _ are helpers.
func testFiles(m *mod.Mod) ([]string, error) {
	names, err := m.Sources()
	return slices.DeleteFunc(names, func(name string) bool {
		return !mod.IsTest(name) || strings.Contains(name, "/_")
	}), err
}

// Run runs one mod's tests. It fails only if the game itself cannot load.
func (r *Runner) Run(m *mod.Mod) error {
	files, err := testFiles(m)
	if err != nil {
		return err
	}
	for _, file := range files {
		if err := r.runFile(m, file); err != nil {
			return err
		}
	}
	return nil
}

func (r *Runner) runFile(m *mod.Mod, file string) error {
	h, err := host.Load(quiet(r.Config, io.Discard))
	if err != nil {
		return err
	}
	tests, err := h.Script.LoadTests(m, file)
	h.Close()
	if err != nil {
		r.report(m.DisplayPath(file), []error{err}, "")
		return nil
	}
	for _, test := range tests {
		if r.Filter.MatchString(m.DisplayPath(file)) || r.Filter.MatchString(test.Name) {
			printed := &transcript{}
			failures := r.runTest(m, file, test, printed)
			r.report(fmt.Sprintf("%s:%d: %s", m.DisplayPath(file), test.Line, test.Name), failures, printed.String())
		}
	}
	return nil
}

func quiet(config host.Config, printed io.Writer) host.Config {
	config.Script.Stdout, config.Stderr = printed, io.Discard
	return config
}

func (r *Runner) runTest(m *mod.Mod, file string, test script.Test, printed io.Writer) []error {
	config, err := r.configFor(test)
	if err != nil {
		return []error{err}
	}
	config = quiet(config, printed)
	saves := newSaveChecker(r.CheckSaves, &config, m, file)
	defer saves.Close()
	h, err := host.Load(config)
	if err != nil {
		return []error{err}
	}
	defer h.Close()
	err = play(h, m, file, test, saves.stepper(h))
	var failures []error
	if saves.err != nil {
		failures = append(failures, saves.err)
	}
	for _, problem := range h.Log.Errors {
		failures = append(failures, problem)
	}
	if err != nil {
		failures = append(failures, err)
	}
	return failures
}

func (r *Runner) configFor(test script.Test) (config host.Config, err error) {
	config = r.Config
	config.Autopilot = test.Autopilot
	if test.Players != nil {
		config.Players = input.Seats(*test.Players, false)
	}
	if test.Seed != nil {
		config.Seed = *test.Seed
	}
	if len(test.Settings) > 0 {
		config.Mods, err = r.Resolve(test.Settings)
	}
	return config, err
}

func play(h *host.Host, m *mod.Mod, file string, wanted script.Test, step func(input.Frame) error) error {
	tests, err := h.Script.LoadTests(m, file)
	if err != nil {
		return err
	}
	at := slices.IndexFunc(tests, func(t script.Test) bool { return t.Name == wanted.Name })
	if at < 0 {
		return errors.New("with this seed and these settings the file does not declare the test; give it a fixed name")
	}
	h.Events.Load.Call(struct{}{})
	h.Script.Loaded()
	if wanted.CreateWorld {
		h.Events.CreateWorld.Call(struct{}{})
	}
	h.JoinPlayers()
	if h.Log.ErrorCount > 0 {
		return nil // the log says why the game did not start
	}
	return tests[at].Run(script.Player{Stage: h.Stage, Play: step, Draw: h.Picture})
}

func (r *Runner) report(title string, failures []error, printed string) {
	verdict := "FAIL"
	if len(failures) > 0 {
		r.Failed++
	} else {
		r.Passed++
		verdict = "ok  "
	}
	if len(failures) == 0 && !r.Verbose {
		return
	}
	lines := []string{verdict + " " + hint.OneLine(title)}
	for line := range strings.Lines(printed) {
		lines = append(lines, "| "+strings.TrimSuffix(line, "\n"))
	}
	for _, failure := range failures {
		lines = append(lines, strings.Split(describe(failure), "\n")...)
	}
	fmt.Fprintln(r.Out, hint.Printable(strings.Join(lines, "\n     ")))
}

// describe leaves out a traceback that would only repeat the line.
func describe(failure error) string {
	var problem *sim.Problem
	if !errors.As(failure, &problem) || problem.File == "" {
		return failure.Error()
	}
	short := *problem
	short.Mod = ""
	if strings.Count(short.Traceback, "\n")-strings.Count(short.Traceback, "\n\t[engine]") <= 1 {
		short.Traceback = ""
	}
	return short.Error()
}

// transcript keeps the start of what is written to it.
type transcript struct{ strings.Builder }

func (t *transcript) Write(text []byte) (int, error) {
	t.Builder.Write(text[:min(len(text), maxPrinted-t.Len())])
	return len(text), nil
}
