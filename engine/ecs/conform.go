package ecs

import "fmt"

// conformNamed is [Store.Conform].
func (w *World) conformNamed(s *Spec, name string, v Value) (Value, error) {
	v, bad := w.conform(s, v)
	if bad != nil {
		return Value{}, bad.in(name)
	}
	return v, nil
}

// violation is an error whose path grows as it is returned, so that values without
// one never pay for naming.
type violation struct {
	path  string
	cause error
}

func (f *violation) in(parent string) *violation {
	f.path = parent + f.path
	return f
}

func (f *violation) Error() string { return f.path + " " + f.cause.Error() }
func (f *violation) Unwrap() error { return f.cause }

func (w *World) mustBe(wanted string, v Value) *violation {
	return &violation{cause: fmt.Errorf("must be %s, not %s", wanted, w.describe(v))}
}

func (w *World) conform(s *Spec, v Value) (Value, *violation) {
	if v.kind == KindNil {
		if s.Optional {
			return v, nil
		}
		return v, &violation{cause: errMissing}
	}
	var bad *violation
	switch {
	case s.Kind == KindAny:
		if s.Only != "" && (v.kind != KindAny || w.script.TypeName(v.ref) != s.Only) {
			bad = w.mustBe(withArticle(s.Only), v)
		}
	case s.Kind == KindNumber && (v.kind != KindNumber || !s.Range.Holds(v.num)):
		bad = w.mustBe(s.Range.String(), v)
	case s.Kind == KindRecord && v.kind != KindRecord:
		bad = w.mustBe("a table of fields", v)
	case s.Kind != v.kind:
		bad = w.mustBe(withArticle(s.Kind.String()), v)
	case s.Kind == KindRecord:
		v, bad = w.conformRecord(s, v.Items())
	case s.Kind == KindList:
		v, bad = w.conformList(s.Elem, v.Items())
	}
	if bad != nil {
		return v, bad
	}
	if s.Check != nil {
		if err := s.check(v); err != nil {
			return v, &violation{cause: err}
		}
	}
	if s.Interned {
		if err := w.admitName(v.Text()); err != nil {
			return v, &violation{cause: err}
		}
	}
	return v, nil
}

func (w *World) conformRecord(s *Spec, given []Value) (Value, *violation) {
	if len(given) > len(s.Fields) {
		return Value{}, &violation{cause: fmt.Errorf("has %d fields, but was given %d values", len(s.Fields), len(given))}
	}
	values := make([]Value, len(s.Fields))
	copy(values, given)
	for i := range s.Fields {
		field := &s.Fields[i]
		if values[i].kind == KindNil {
			values[i] = w.copyOf(field.Default)
		}
		var bad *violation
		values[i], bad = w.conform(field, values[i])
		if bad != nil {
			return Value{}, bad.in("." + field.Name)
		}
	}
	return Record(values...), nil
}

func (w *World) conformList(elem *Spec, given []Value) (Value, *violation) {
	values := make([]Value, len(given))
	w.effort += len(values) * effortPerItem
	for i, item := range given {
		var bad *violation
		values[i], bad = w.conform(elem, item)
		if bad != nil {
			return Value{}, bad.in(fmt.Sprintf("[%d]", i+1))
		}
	}
	return List(values...), nil
}
