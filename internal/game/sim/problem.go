package sim

import (
	"errors"
	"fmt"
	"strings"

	"github.com/umg/umg/engine/ecs"
)

const maxMessageLength = 4000

// Problem is an error or a warning, and where it arose.
type Problem struct {
	ecs.Origin
	Message   string
	Traceback string
	// Count is how often it has happened.
	Count int
	// Cause is the Go error behind it, or nil.
	Cause error
}

// Unwrap returns the Cause.
func (p *Problem) Unwrap() error { return p.Cause }

// AsProblem returns the Problem in err, or else makes one that blames mod.
func AsProblem(mod string, err error) *Problem {
	var problem *Problem
	if errors.As(err, &problem) {
		return problem
	}
	return &Problem{Origin: ecs.Origin{Mod: mod}, Message: err.Error(), Cause: err}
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
