// Package jsonfile reads JSON5 files as people and their editors save them: in
// UTF-8 or UTF-16, with any line ending, comments and trailing commas. It keeps
// the order of keys and the line of every value, so that callers can point at
// a mistake.
//
// Start at value.go, then parse.go.
package jsonfile

import (
	"fmt"
	"strconv"
)

// Kind is the JSON type of a Value.
type Kind int

// The kinds of value.
const (
	Null Kind = iota
	Bool
	Number
	String
	List
	Object
)

// String names the kind as an error message would: "a number".
func (k Kind) String() string {
	return [...]string{"null", "true or false", "a number", "a string", "a list", "an object"}[k]
}

// Value is one value in a file.
type Value struct {
	Kind    Kind
	Line    int
	Bool    bool
	Number  float64 // may be NaN or infinite, as JSON5 allows
	Text    string  // a string's contents, or a number as it was written
	Items   []*Value
	Members []Member // in the file's order; keys are unique
}

// Member is one key of an object.
type Member struct {
	Key   string
	Line  int
	Value *Value
}

// Get returns the value under key, or nil.
func (v *Value) Get(key string) *Value {
	for _, member := range v.Members {
		if member.Key == key {
			return member.Value
		}
	}
	return nil
}

// Scalar returns a bool, float64 or string, or nil for the other kinds.
func (v *Value) Scalar() any {
	switch v.Kind {
	case Bool:
		return v.Bool
	case Number:
		return v.Number
	case String:
		return v.Text
	}
	return nil
}

// String shows the value briefly, for an error message.
func (v *Value) String() string {
	switch v.Kind {
	case Bool:
		return strconv.FormatBool(v.Bool)
	case Number:
		return fmt.Sprintf("%.40s", v.Text)
	case String:
		return fmt.Sprintf("%.40q", v.Text)
	}
	return v.Kind.String()
}

// Error is a mistake in a file.
type Error struct {
	File    string
	Line    int
	Message string
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message)
}
