// Package check gathers all that is wrong with a game without playing it: what
// loading it raises, and what its source shows. A big world gets one tick, to find slow loops.
//
// Start at check.go.
package check

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/game/script/catalog"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/internal/host"
)

// Run loads and starts a game, and returns its findings in order of file and line.
// The catalog is nil if the game did not load.
func Run(config host.Config) ([]script.Finding, *catalog.Catalog) {
	config.Stderr, config.Script.Stdout = io.Discard, io.Discard
	h, err := host.Load(config)
	if err != nil {
		return []script.Finding{Failure(err)}, nil
	}
	defer h.Close()
	_ = h.Start() // its error is also in the log
	raised := logged(h.Log)
	var findings []script.Finding
	for _, found := range h.Script.Lint() {
		// A line that has run has already said what is wrong with it.
		if !slices.ContainsFunc(raised, func(f script.Finding) bool { return f.Origin == found.Origin && f.Severity == script.Error }) {
			findings = append(findings, found)
		}
	}
	for _, err := range h.Stage.Assets.Verify() {
		raised = append(raised, script.Finding{Severity: script.Error, Code: "asset", Message: err.Error()})
	}
	for _, f := range raised {
		if !slices.ContainsFunc(findings, func(found script.Finding) bool { return found.Message == f.Message }) {
			findings = append(findings, f)
		}
	}
	findings = append(findings, slowLoops(h)...)
	slices.SortStableFunc(findings, func(a, b script.Finding) int { return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line)) })
	return slices.Compact(findings), h.Script.Describe()
}

// Failure turns the error of a game that cannot load into a finding.
func Failure(err error) script.Finding {
	finding := script.Finding{Severity: script.Error, Code: "load", Message: err.Error()}
	if problem, ok := errors.AsType[*sim.Problem](err); ok {
		finding.Origin, finding.Message = problem.Origin, problem.Message
	} else if fault, ok := errors.AsType[*mod.Error](err); ok {
		finding.Origin = ecs.Origin{Mod: fault.Mod, File: fault.File, Line: fault.Line}
		finding.Message = fault.Message
	}
	return finding
}

func logged(log *sim.Log) (findings []script.Finding) {
	for _, problem := range log.Errors {
		findings = append(findings, Failure(problem))
	}
	for _, problem := range log.Warnings {
		finding := Failure(problem)
		finding.Severity = script.Warning
		if strings.HasPrefix(problem.Message, "projection tie") {
			finding.Code = "tie"
		}
		findings = append(findings, finding)
	}
	return findings
}

// manyRows is how many entities a loop must leave to the interpreter in a tick to cost about a millisecond.
const manyRows = 5000

// slowLoops plays one tick of a big world, and notes the loops that mostly left the fast path.
func slowLoops(h *host.Host) (notes []script.Finding) {
	everything, _ := h.World.Group()
	if everything == nil || everything.Len() < manyRows {
		return nil
	}
	before := h.Script.Loops()
	_ = h.Step() // what goes wrong in play is not this command's to find
	for i, loop := range h.Script.Loops() {
		ranBefore := i < len(before) // so it is setup, or its counts are not of one tick
		named := slices.ContainsFunc(h.Config.Mods, func(m *mod.Mod) bool { return m.Named && m.Name == loop.Mod })
		if ranBefore || !named || len(loop.Fallbacks) == 0 {
			continue
		}
		if worst := loop.Fallbacks[0]; worst.Rows >= manyRows && worst.Rows > loop.Rows {
			note := script.Finding{Origin: ecs.Origin{Mod: loop.Mod, File: worst.File, Line: worst.Line}, Severity: script.Note, Code: "loop"}
			note.Message = fmt.Sprintf("the loop at %s:%d leaves the fast path for %d entities a tick, as it %s",
				loop.File, loop.Line, worst.Rows, worst.Reason)
			notes = append(notes, note)
		}
	}
	return notes
}
