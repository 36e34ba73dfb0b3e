package bus

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
)

// adopt makes payload the topic's struct, if it has none. A struct that only starts
// with the same fields is a view, through which calls can be heard but not made.
func (t *Topic) adopt(d *Dispatcher, payload, result reflect.Type) (view bool, err error) {
	switch {
	case t.reducer == nil && result != nil:
		return false, fmt.Errorf("%q is an event, not a question; use FindEvent", t.name)
	case t.reducer != nil && result == nil:
		return false, fmt.Errorf("%q is a question, not an event; use FindQuestion", t.name)
	case t.payload == nil:
		return false, t.adoptFirst(d, payload, result)
	case t.result != result:
		return false, fmt.Errorf("%q is answered with a %v, not a %v; use the same type", t.name, t.result, result)
	case !startsWith(t.payload, payload):
		return false, fmt.Errorf("the arguments of %q are %s; use a struct with those fields, or with the first of them", t.name, fieldsOf(t.payload))
	}
	return t.payload != payload, nil
}

func (t *Topic) adoptFirst(d *Dispatcher, payload, result reflect.Type) error {
	if t.Script != nil && d.hooks.Suits != nil {
		if err := d.hooks.Suits(t, payload); err != nil {
			return fmt.Errorf("%v does not suit %q: %w", payload, t.name, err)
		}
	}
	t.payload, t.result = payload, result
	return nil
}

func checkStruct(name string, payload reflect.Type) error {
	if payload.Kind() != reflect.Struct {
		return fmt.Errorf("the arguments of %q must be a struct, not %v", name, payload)
	}
	return nil
}

func checkReducer(r *Reducer, result reflect.Type) error {
	switch {
	case result == nil:
	case r == nil || r.Fold == nil:
		return errors.New("a question needs a reducer with a Fold, such as bus.Add or bus.Or")
	case r.Numeric && result.Kind() != reflect.Float64:
		return fmt.Errorf("the reducer %s takes numbers, so it cannot combine answers of type %v", r.Name, result)
	}
	return nil
}

// startsWith says whether a pointer to whole may be read as one to part.
func startsWith(whole, part reflect.Type) bool {
	if part.NumField() > whole.NumField() {
		return false
	}
	for i := range part.NumField() {
		if a, b := whole.Field(i), part.Field(i); a.Name != b.Name || a.Type != b.Type {
			return false
		}
	}
	return true
}

func fieldsOf(t reflect.Type) string {
	var fields []string
	for f := range t.Fields() {
		fields = append(fields, f.Name+" "+f.Type.String())
	}
	return "struct{ " + strings.Join(fields, "; ") + " }"
}

// Inherit defines the topics that Go added to an earlier game during its play, so
// that a save of it finds them. Go may then define each once more.
func (d *Dispatcher) Inherit(earlier *Dispatcher) error {
	for _, old := range earlier.Topics() {
		if !old.addedInPlay || d.topics[old.name] != nil {
			continue
		}
		t, err := d.For(old.mod).Define(old.name, old.reducer)
		if err != nil {
			return err
		}
		t.Doc, t.payload, t.result = old.Doc, old.payload, old.result
		t.addedInPlay, t.inherited = true, true
	}
	return nil
}

// BeginPlay marks the end of what a load defines again by itself.
func (d *Dispatcher) BeginPlay() { d.playing = true }
