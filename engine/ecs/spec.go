package ecs

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Spec declares a component, a field of a record, or the elements of a list.
type Spec struct {
	Name string
	Kind Kind
	Doc  string
	// Optional lets a field be nil. One that is neither optional nor has a
	// default must be given.
	Optional bool
	Default  Value
	// Range limits a number. NaN is refused even without one.
	Range *Range
	// Interned stores a string from a small vocabulary, such as a team, as a
	// number (see [World.Intern]), which hot loops can compare.
	Interned bool
	// Only narrows KindAny to script values of one type, such as "function".
	Only string
	// Fields are a record's, and Elem is a list's.
	Fields []Spec
	Elem   *Spec
	// Fixed stops mods from changing a list's length other than by assigning it.
	Fixed bool
	// Hidden keeps a component or a field from mods. It is still saved and hashed.
	Hidden bool
	// Check adds a rule of your own, and its error follows the value's name. On a
	// record it may fill in fields through Items. It is not run when a number or
	// boolean is written to one of the record's fields.
	Check func(Value) error
	// Written, on a field of a record that has a Check, runs when that field
	// alone is written. It may change the other fields through Items.
	Written func(record Value)
	// Rebase updates a component in a saved game whose entity took it from a type
	// or a scene: was is what that source gave when the game was saved, and now is
	// what it gives today. If the two are alike it must return saved.
	Rebase func(saved, was, now Value) Value
}

// Range is the numbers from Min to Max, both included.
type Range struct {
	Min, Max float64
	Whole    bool
}

// Finite allows every number but the infinities.
func Finite() *Range { return AtLeast(-math.MaxFloat64) }

// AtLeast allows finite numbers from lowest up.
func AtLeast(lowest float64) *Range { return &Range{Min: lowest, Max: math.MaxFloat64} }

// Positive allows finite numbers above zero.
func Positive() *Range { return AtLeast(math.SmallestNonzeroFloat64) }

// Holds says whether x is allowed. A nil range allows all but NaN.
func (r *Range) Holds(x float64) bool {
	if r == nil {
		return !math.IsNaN(x)
	}
	return x >= r.Min && x <= r.Max && (!r.Whole || x == math.Floor(x))
}

// String completes "must be ...".
func (r *Range) String() string {
	if r == nil {
		return "a number"
	}
	noun := "a number"
	if r.Whole {
		noun = "a whole number"
	} else if r.Max == math.MaxFloat64 {
		noun = "a finite number"
	}
	floor, ceiling := r.Min > -math.MaxFloat64, r.Max < math.MaxFloat64
	switch {
	case r.Min == math.SmallestNonzeroFloat64 && ceiling:
		return fmt.Sprintf("%s above 0 and at most %s", noun, formatNumber(r.Max))
	case r.Min == math.SmallestNonzeroFloat64:
		return noun + " above 0"
	case floor && ceiling:
		return fmt.Sprintf("%s from %s to %s", noun, formatNumber(r.Min), formatNumber(r.Max))
	case floor:
		return fmt.Sprintf("%s of at least %s", noun, formatNumber(r.Min))
	case ceiling:
		return fmt.Sprintf("%s of at most %s", noun, formatNumber(r.Max))
	}
	return noun
}

// Index returns the position of a record's field, or -1.
func (s *Spec) Index(name string) int {
	for i := range s.Fields {
		if s.Fields[i].Name == name {
			return i
		}
	}
	return -1
}

// VisibleIndex is Index for the fields that mods can see.
//
// For the host only.
func (s *Spec) VisibleIndex(name string) int {
	if at := s.Index(name); at >= 0 && !s.Fields[at].Hidden {
		return at
	}
	return -1
}

// VisibleNames lists the fields of a record that mods can see.
//
// For the host only.
func (s *Spec) VisibleNames() (names []string) {
	for i := range s.Fields {
		if !s.Fields[i].Hidden {
			names = append(names, s.Fields[i].Name)
		}
	}
	return names
}

// Record builds a value for a record spec from named fields. It panics on a
// name that the spec lacks.
func (s *Spec) Record(fields map[string]Value) Value {
	values := make([]Value, len(s.Fields))
	for name, value := range fields {
		at := s.Index(name)
		if at < 0 {
			panic(fmt.Sprintf("%s has no field %q", s.Name, name))
		}
		values[at] = value
	}
	return Record(values...)
}

// validate finds the mistakes that would make a spec unusable.
func (w *World) validate(s *Spec, path string) error {
	switch {
	case s.Kind == KindNil || s.Kind > KindAny:
		return fmt.Errorf("%s needs a type", path)
	case len(path) > maxSpecPath:
		return fmt.Errorf("%.40s... nests too deep; a spec cannot contain itself", path)
	case s.Range != nil && !(s.Range.Min <= s.Range.Max):
		return fmt.Errorf("%s has a min above its max; swap them", path)
	case s.Kind == KindList && s.Elem == nil:
		return fmt.Errorf("%s needs a type for its elements", path)
	case len(s.Fields) > maxFields:
		return fmt.Errorf("%s has more than %d fields; split it", path, maxFields)
	case s.Kind == KindList:
		if err := w.validate(s.Elem, path+"[]"); err != nil {
			return err
		}
	}
	for i := range s.Fields {
		field := &s.Fields[i]
		if s.Index(field.Name) != i {
			return fmt.Errorf("%s has two fields named %q", path, field.Name)
		}
		if err := w.validate(field, path+"."+field.Name); err != nil {
			return err
		}
	}
	// A Check may depend on what mods define later, so it waits for the first use.
	if s.Default.kind != KindNil && s.Check == nil {
		_, err := w.conformNamed(s, "the default of "+path, s.Default)
		return err
	}
	return nil
}

// sameSpec says whether two declarations mean the same, whatever their docs.
func sameSpec(a, b *Spec) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Name == b.Name && a.Kind == b.Kind && a.Optional == b.Optional && a.Only == b.Only &&
		(a.Range == b.Range || a.Range != nil && b.Range != nil && *a.Range == *b.Range) &&
		sameDefault(a.Default, b.Default) && sameSpec(a.Elem, b.Elem) && len(a.Fields) == len(b.Fields) &&
		!slices.ContainsFunc(a.Fields, func(field Spec) bool {
			at := b.Index(field.Name)
			return at < 0 || !sameSpec(&field, &b.Fields[at])
		})
}

func sameDefault(a, b Value) bool {
	if a.kind == b.kind && a.kind >= KindList {
		return slices.EqualFunc(a.Items(), b.Items(), sameDefault)
	}
	return identical(a, b)
}

var errMissing = errors.New("is missing; give it a value")
