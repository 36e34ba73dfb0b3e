package sim

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/basics/hint"
)

const (
	maxProblems      = 200
	maxPerLine       = 5 // so that one noisy line cannot hide every other mod's errors
	maxMessageLength = 4000
)

// Problem is an error or a warning, and where it arose.
type Problem struct {
	ecs.Origin
	Message   string
	Traceback string
	// Count is how often it has happened.
	Count int
}

// AsProblem returns the Problem in err, or else makes one that blames mod.
func AsProblem(mod string, err error) *Problem {
	var problem *Problem
	if errors.As(err, &problem) {
		return problem
	}
	return &Problem{Origin: ecs.Origin{Mod: mod}, Message: err.Error()}
}

// Error returns "mod NAME: file:line: message", then any traceback.
func (p *Problem) Error() string {
	var text strings.Builder
	if p.Mod != "" && p.Mod != Engine {
		fmt.Fprintf(&text, "mod %s: ", p.Mod)
	}
	if p.File != "" {
		fmt.Fprintf(&text, "%s: ", p.Origin)
	}
	text.WriteString(shortened(p.Message))
	if p.Traceback != "" {
		text.WriteString("\n" + p.Traceback)
	}
	return text.String()
}

func shortened(message string) string {
	if len(message) > maxMessageLength {
		return message[:maxMessageLength-3] + "..."
	}
	return message
}

// Log prints each problem once and counts its repeats.
type Log struct {
	// Errors and Warnings are the distinct ones, oldest first.
	Errors, Warnings []*Problem
	// ErrorCount includes repeats.
	ErrorCount int

	out io.Writer
}

// newLog returns a log that prints to out.
func newLog(out io.Writer) *Log { return &Log{out: out} }

// Error records an error that no mod caught.
func (l *Log) Error(p *Problem) {
	l.ErrorCount++
	l.record(&l.Errors, "error", p)
}

// Warn records something that works, but perhaps not as meant.
func (l *Log) Warn(p *Problem) { l.record(&l.Warnings, "warning", p) }

// Printf prints one diagnostic, made safe for a terminal.
func (l *Log) Printf(format string, args ...any) {
	fmt.Fprintln(l.out, hint.Printable(fmt.Sprintf(format, args...)))
}

// PrintRepeats says how often each error came again after it was printed.
func (l *Log) PrintRepeats() {
	for _, p := range l.Errors {
		if p.Count > 1 {
			l.Printf("note: the error at %s happened %d times", p.Origin, p.Count)
		}
	}
}

func (l *Log) record(seen *[]*Problem, label string, p *Problem) {
	p.Message = shortened(p.Message)
	fromLine := 0
	for _, known := range *seen {
		if known.Origin != p.Origin {
			continue
		}
		fromLine++
		if p.File != "" && fromLine == maxPerLine || sameShape(known.Message, p.Message) {
			known.Count++
			return
		}
	}
	if len(*seen) < maxProblems {
		p.Count = 1
		*seen = append(*seen, p)
		l.Printf("%s: %v", label, p)
	}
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
