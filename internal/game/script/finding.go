package script

import "github.com/umg/umg/engine/ecs"

// Severity says how much a finding matters.
type Severity string

// The severities.
const (
	Error   Severity = "error"   // the line fails when it runs
	Warning Severity = "warning" // it works, but probably not as meant
	Note    Severity = "note"    // it could be faster, or may not be what was meant
)

// Finding is one thing that `umg check` reports.
type Finding struct {
	ecs.Origin
	Severity Severity
	// Code is one word for the kind of mistake.
	Code    string
	Message string
}
