package ecs

import (
	"math"
	"reflect"
	"strconv"
)

// Kind is the sort of thing that a [Value] holds or a [Spec] allows.
type Kind uint8

// The kinds. A value of KindAny is a Go or script object that the world only
// carries; a spec of KindAny allows every value.
const (
	KindNil Kind = iota
	KindBool
	KindNumber
	KindString
	KindEntity
	KindList
	KindRecord
	KindAny
)

// String returns the name that modders know the kind by.
func (k Kind) String() string {
	if k > KindAny {
		return "kind " + strconv.Itoa(int(k))
	}
	return [...]string{"nil", "boolean", "number", "string", "entity", "list", "record", "any"}[k]
}

// Value is what a component or one of its fields holds. The zero Value is nil.
type Value struct {
	kind Kind
	num  float64 // of a string, its length, so that a save need not follow ref
	ref  any
}

// items is the body of a list, or of a record in the order of its fields.
type items struct{ values []Value }

// Number returns x as a value.
func Number(x float64) Value { return Value{kind: KindNumber, num: x} }

// String returns s as a value.
func String(s string) Value { return Value{kind: KindString, num: float64(len(s)), ref: s} }

// Bool returns b as a value.
func Bool(b bool) Value {
	if b {
		return Value{kind: KindBool, num: 1}
	}
	return Value{kind: KindBool}
}

// List returns a list that owns values.
func List(values ...Value) Value { return Value{kind: KindList, ref: &items{values}} }

// Record returns a record that owns values, which follow the order of its
// spec's fields. Those that are nil or left off take their defaults.
func Record(values ...Value) Value { return Value{kind: KindRecord, ref: &items{values}} }

// Any returns a value that carries object. A save fails while the world holds a Go one.
func Any(object any) Value {
	if v := reflect.ValueOf(object); v.IsValid() && v.Kind() != reflect.Pointer && !v.Comparable() {
		object = &incomparable{object}
	}
	return Value{kind: KindAny, ref: object}
}

// incomparable holds a slice or the like, which columns could not compare with its neighbours.
type incomparable struct{ object any }

// Value returns the entity as a value; the zero Entity gives nil.
func (e Entity) Value() Value {
	if e == 0 {
		return Value{}
	}
	return Value{kind: KindEntity, num: float64(e)}
}

// Kind returns what the value holds.
func (v Value) Kind() Kind { return v.kind }

// Truthy says whether the value is neither nil nor false.
func (v Value) Truthy() bool { return v.kind != KindNil && (v.kind != KindBool || v.num != 0) }

// Float returns a number, 0 or 1 for a boolean, an entity's id, and otherwise NaN.
func (v Value) Float() float64 {
	if v.kind == KindNumber || v.kind == KindBool || v.kind == KindEntity {
		return v.num
	}
	return math.NaN()
}

// Text returns a string, and otherwise "".
func (v Value) Text() string {
	text, _ := v.ref.(string)
	return text
}

// Entity returns an entity, and otherwise 0.
func (v Value) Entity() Entity {
	if v.kind != KindEntity {
		return 0
	}
	return Entity(v.num)
}

// Object returns what was given to [Any], and otherwise nil.
func (v Value) Object() any {
	if v.kind != KindAny {
		return nil
	}
	if held, ok := v.ref.(*incomparable); ok {
		return held.object
	}
	return v.ref
}

// Items returns the elements of a list or the fields of a record. A list read
// from a field is the entity's own, so changing an element changes the entity.
func (v Value) Items() []Value {
	if body, ok := v.ref.(*items); ok {
		return body.values
	}
	return nil
}

// SetItems replaces a list's elements in place, unchecked.
func (v Value) SetItems(values []Value) {
	if body, _ := v.ref.(*items); !isNil(body, errNoItems) {
		body.values = values
	}
}

// identical tells 0 from -0, so that a constant column keeps every bit.
func identical(a, b Value) bool {
	return a.kind == b.kind && math.Float64bits(a.num) == math.Float64bits(b.num) && a.ref == b.ref
}

func formatNumber(x float64) string { return strconv.FormatFloat(x, 'g', 14, 64) }

// copyOf returns a value that shares nothing changeable with v.
func (w *World) copyOf(v Value) Value {
	switch v.kind {
	case KindList, KindRecord:
		values := make([]Value, len(v.Items()))
		w.effort += len(values) * effortPerItem
		for i, item := range v.Items() {
			values[i] = w.copyOf(item)
		}
		v.ref = &items{values}
	case KindAny:
		v.ref = w.script.Copy(v.ref)
	}
	return v
}

// describe words a value for an error message.
func (w *World) describe(v Value) string {
	switch v.kind {
	case KindNil:
		return "nil"
	case KindBool:
		return strconv.FormatBool(v.Truthy())
	case KindNumber:
		return formatNumber(v.num)
	case KindString:
		return "the string " + strconv.Quote(v.Text()[:min(len(v.Text()), 40)])
	case KindAny:
		return withArticle(w.script.TypeName(v.ref))
	}
	return withArticle(v.kind.String())
}

func withArticle(noun string) string {
	if noun == KindEntity.String() {
		return "an " + noun
	}
	return "a " + noun
}
