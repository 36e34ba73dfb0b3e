package sim

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"strings"

	"github.com/umg/umg/internal/basics/crash"
	"github.com/umg/umg/internal/basics/hint"
)

// Every limit of the log is for one mod, so that none can hide another's words.
const (
	// maxProblems is for distinct errors, and again for warnings.
	maxProblems = 200
	maxPerLine  = 5 // so that one noisy line cannot hide the mod's other errors

	// A mod may write so many bytes at once, and earns them back at a rate.
	// Even an empty line counts as lineBytes.
	maxBytes     = 8 << 20
	bytesPerStep = 4 << 10
	lineBytes    = 64
)

// Log prints each problem once and counts its repeats. Only the first line of an
// entry starts at the margin.
type Log struct {
	// Errors and Warnings are the distinct ones, oldest first.
	Errors, Warnings []*Problem
	// ErrorCount includes repeats.
	ErrorCount int
	// Logger, if set, gets each entry too.
	Logger *slog.Logger

	out      io.Writer
	problems map[problemsKey]*modProblems
	volumes  map[writer]*volume
	steps    int64
	// stopped says that a limit has ended the run. The next new error is why.
	stopped   func() bool
	saidCause bool
}

type problemsKey struct{ mod, label string }

// modProblems is one mod's distinct errors, or its warnings.
type modProblems struct {
	seen       []*Problem
	overflowed bool
}

// writer is a mod that writes lines, and the mod whose handler has it do so.
type writer struct{ mod, caller string }

// volume is a token bucket: the bytes that a writer had left at some step.
type volume struct {
	left, step int64
	warned     bool
}

func newLog(out io.Writer, stopped func() bool) *Log {
	return &Log{out: out, problems: map[problemsKey]*modProblems{}, volumes: map[writer]*volume{}, stopped: stopped}
}

// Error records an error that no mod caught.
func (l *Log) Error(p *Problem) {
	l.ErrorCount++
	if l.stopped() && !l.saidCause {
		l.saidCause = true
		l.add(&l.Errors, "error", p) // past any limit
		return
	}
	l.record(&l.Errors, "error", p)
}

// Warn records something that works, but perhaps not as meant.
func (l *Log) Warn(p *Problem) { l.record(&l.Warnings, "warning", p) }

// Printf prints one of the engine's diagnostics, made safe for a terminal.
func (l *Log) Printf(format string, args ...any) {
	text := hint.Message(fmt.Sprintf(format, args...))
	l.emit(text, slog.LevelInfo, text)
}

// emit writes an entry as a line and as a record. The writer and the logger may be an
// embedding program's, and are called while errors are being handled, so one that panics is dropped.
func (l *Log) emit(line string, level slog.Level, message string, keys ...any) {
	if err := crash.Guard(func() { fmt.Fprintln(l.out, line) }); err != nil {
		l.out = io.Discard
		l.Error(AsProblem(Engine, fmt.Errorf("the writer Stderr gets no more of the log: %w", err)))
	}
	if l.Logger == nil {
		return
	}
	if err := crash.Guard(func() { l.Logger.Log(context.Background(), level, message, keys...) }); err != nil {
		l.Logger = nil
		l.Error(AsProblem(Engine, fmt.Errorf("the Logger gets no more of the log: %w", err)))
	}
}

// PrintRepeats says how often each error came again after it was printed.
func (l *Log) PrintRepeats() {
	for _, p := range l.Errors {
		if p.Count > 1 {
			l.Printf("note: the error at %s happened %d times", p.Origin, p.Count)
		}
	}
}

func (l *Log) problemsOf(mod, label string) *modProblems {
	key := problemsKey{mod, label}
	if l.problems[key] == nil {
		l.problems[key] = &modProblems{}
	}
	return l.problems[key]
}

func (l *Log) record(all *[]*Problem, label string, p *Problem) {
	p.Message = shortened(p.Message)
	own := l.problemsOf(p.Mod, label)
	switch known := own.countedWith(p); {
	case known != nil:
		known.Count++
	case len(own.seen) < maxProblems:
		l.add(all, label, p)
	case !own.overflowed:
		own.overflowed = true
		l.Printf("note: mod %s has more than %d different %ss; the rest of them are not shown", p.Mod, maxProblems, label)
	}
}

func (l *Log) add(all *[]*Problem, label string, p *Problem) {
	p.Message = shortened(p.Message)
	p.Count = 1
	own := l.problemsOf(p.Mod, label)
	own.seen = append(own.seen, p)
	*all = append(*all, p)
	l.emit(hint.Message(fmt.Sprintf("%s: %v", label, p)), levels[label], hint.Message(p.Message), "mod", p.Mod, "file", p.File, "line", p.Line)
}

var levels = map[string]slog.Level{"error": slog.LevelError, "warning": slog.LevelWarn}

// countedWith returns the problem of which p counts as a repeat, or nil.
func (m *modProblems) countedWith(p *Problem) *Problem {
	fromLine := 0
	for _, known := range m.seen {
		if known.Origin != p.Origin {
			continue
		}
		fromLine++
		if p.File != "" && fromLine == maxPerLine || sameShape(known.Message, p.Message) {
			return known
		}
	}
	return nil
}

// sameShape ignores numbers, which vary with the entity and the tick.
func sameShape(a, b string) bool {
	withoutNumbers := func(r rune) rune {
		if strings.ContainsRune("0123456789.-", r) {
			return -1
		}
		return r
	}
	return a == b || strings.Map(withoutNumbers, a) == strings.Map(withoutNumbers, b)
}

// Step lets mods earn room to write. Call it for each frame of input, paused or not.
func (l *Log) Step() { l.steps++ }

// write prints a mod's own line, unless it has written too much of late.
func (l *Log) write(w writer, text string) {
	v := l.volumes[w]
	if v == nil {
		v = &volume{left: maxBytes, step: l.steps}
		l.volumes[w] = v
	}
	v.left = min(v.left+(l.steps-v.step)*bytesPerStep, maxBytes)
	v.step = l.steps
	cost := int64(max(len(text), lineBytes))
	switch {
	case cost <= v.left:
		v.left -= cost
		l.Printf("%s", text)
	case !v.warned:
		v.warned = true
		l.Printf("note: mod %s logs more than %d MB at once or %d KB a tick, so some of its lines are not shown; log less",
			w.caller, maxBytes>>20, bytesPerStep>>10)
	}
}
