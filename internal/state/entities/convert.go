package entities

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/state/snapshot"
)

// declaration is a component as it was declared when the game was saved.
type declaration struct {
	component *ecs.Component
	was       *ecs.Spec
	same      bool
	// standIn says that its mod is absent, and the save's declaration is in force.
	standIn bool
}

func (r *Restorer) readDeclarations() error {
	w := r.world
	for _, saved := range r.saved.Declared {
		mod, was := saved.Mod, specOf(saved)
		c, err := w.Component(saved.Name)
		if err != nil {
			return err
		}
		if err := w.Validate(&was); err != nil {
			return snapshot.Damaged("%v", err)
		}
		d := declaration{component: c, was: &was}
		if c.Spec() == nil && !r.script.Loaded(mod) {
			// If another mod now uses the name undeclared, the values become plain.
			_, err := w.Define(was, ecs.Origin{Mod: mod})
			d.standIn = err == nil
		}
		d.same = c.Spec() != nil && reflect.DeepEqual(declarationOf(c.Spec()), declarationOf(&was))
		r.declared = append(r.declared, d)
	}
	return nil
}

func (r *Restorer) declaration(number int) *declaration {
	if number < 1 || number > len(r.declared) {
		return nil
	}
	return &r.declared[number-1]
}

func declarationOf(s *ecs.Spec) snapshot.Declaration {
	d := snapshot.Declaration{
		Name: s.Name, Kind: s.Kind.String(), Optional: s.Optional, Interned: s.Interned, Hidden: s.Hidden,
		Range: (*snapshot.Range)(s.Range),
	}
	for i := range s.Fields {
		d.Fields = append(d.Fields, declarationOf(&s.Fields[i]))
	}
	if s.Elem != nil {
		elem := declarationOf(s.Elem)
		d.Elem = &elem
	}
	return d
}

func specOf(d snapshot.Declaration) ecs.Spec {
	s := ecs.Spec{Name: d.Name, Optional: d.Optional, Hidden: d.Hidden, Range: (*ecs.Range)(d.Range)}
	for kind := ecs.KindNil; kind <= ecs.KindAny; kind++ {
		if kind.String() == d.Kind {
			s.Kind = kind
		}
	}
	s.Interned = d.Interned && s.Kind == ecs.KindString
	for i := 0; s.Kind == ecs.KindRecord && i < len(d.Fields); i++ {
		s.Fields = append(s.Fields, specOf(d.Fields[i]))
	}
	if s.Kind == ecs.KindList && d.Elem != nil {
		elem := specOf(*d.Elem)
		s.Elem = &elem
	}
	return s
}

// installRows converts one entity at a time, as each may need another archetype.
func (r *Restorer) installRows(ids []ecs.Entity, typ *ecs.Type, sources []source) error {
	for at, e := range ids {
		t, values, err := r.row(typ, sources, at, e)
		if err != nil {
			return err
		}
		row := r.rebuilder.AddRows(t, ids[at:at+1])
		for _, a := range values {
			r.rebuilder.Write(t, row, a)
		}
	}
	return nil
}

func (r *Restorer) installRemains(saved *snapshot.Table, ref *ecs.Ref) error {
	sources, err := r.sources(saved)
	if err != nil {
		return err
	}
	t, values, err := r.row(r.typeNamed(saved.Type), sources, 0, 0)
	if err == nil {
		r.rebuilder.SetRemains(ref, t, values)
	}
	return err
}

// row reads one entity. Its losses are reported as e's, unless that is zero.
func (r *Restorer) row(typ *ecs.Type, sources []source, at int, e ecs.Entity) (*ecs.Table, []ecs.Assignment, error) {
	var entries []ecs.Entry
	var values []ecs.Assignment
	for _, s := range sources {
		v, err := r.whole(&s, at)
		if err != nil {
			return nil, nil, err
		}
		if v.Kind() == ecs.KindNil && s.same && s.was != nil && s.was.Kind == ecs.KindEntity {
			v = noEntity.Value() // or else a deleted entity would lose the component
		}
		if !s.same {
			v = r.convert(e, s.entry.Component, s.was, v)
			if v.Kind() == ecs.KindNil {
				continue
			}
			s.entry.Kept = v.Kind()
			if math.IsNaN(v.Float()) { // in a column NaN means nil
				s.entry.Kept = ecs.KindAny
			}
		}
		entries = append(entries, s.entry)
		values = append(values, ecs.Assignment{Component: s.entry.Component, Value: v})
	}
	t, err := r.world.Archetype(typ, entries)
	return t, values, err
}

// whole reads one row of all of a source's columns.
func (r *Restorer) whole(s *source, row int) (v ecs.Value, err error) {
	fields := make([]ecs.Value, len(s.saved.Columns))
	for i := 0; i < len(fields) && err == nil; i++ {
		fields[i], err = r.cell(s, i, row)
	}
	if isRecord(s.was) {
		return ecs.Record(fields...), err
	}
	if len(fields) > 0 {
		v = fields[0]
	}
	return v, err
}

// convert fits a whole component to today's declaration, or gives nil.
func (r *Restorer) convert(e ecs.Entity, c *ecs.Component, was *ecs.Spec, v ecs.Value) ecs.Value {
	if c.Spec() == nil || v.Kind() == ecs.KindNil {
		return r.script.Plain(was, v)
	}
	f := fitter{r, snapshot.Loss{Entity: uint64(e), Mod: c.Origin().Mod, Component: c.Name()}}
	return f.fit("", was, c.Spec(), v)
}

// fitter matches fields by name, gives new ones their defaults, and moves numbers
// into range. It reports each value that it has to give up.
type fitter struct {
	*Restorer
	loss snapshot.Loss
}

// noEntity stands for a required entity that has been deleted since. No entity has slot 0.
const noEntity ecs.Entity = 1 << 24

func (f *fitter) fit(path string, was, now *ecs.Spec, v ecs.Value) ecs.Value {
	fitted, bad := f.world.Conform(now, f.loss.Component+path, f.reshape(path, was, now, v))
	if bad == nil {
		return fitted
	}
	f.lose(path, path != "", was, v, bad.Error())
	return ecs.Value{}
}

func (f *fitter) reshape(path string, was, now *ecs.Spec, v ecs.Value) ecs.Value {
	switch {
	case v.Kind() == ecs.KindNil && now.Kind == ecs.KindEntity && !now.Optional:
		return noEntity.Value()
	case now.Kind == ecs.KindAny:
		return f.script.Plain(was, v)
	case v.Kind() == ecs.KindAny:
		return f.script.Declared(now, v)
	case v.Kind() != now.Kind || was == nil && v.Kind() >= ecs.KindList:
	case v.Kind() == ecs.KindNumber && now.Range != nil && !now.Range.Holds(v.Float()):
		f.lose(path, true, was, v, fmt.Sprintf("%s%s must be %s", f.loss.Component, path, now.Range))
		x := v.Float()
		if now.Range.Whole {
			x = math.Round(x)
		}
		return ecs.Number(min(max(x, now.Range.Min), now.Range.Max))
	case v.Kind() == ecs.KindRecord:
		return f.record(path, was, now, v.Items())
	case v.Kind() == ecs.KindList:
		elements := slices.Clone(v.Items())
		for i, element := range elements {
			elements[i] = f.reshape(fmt.Sprintf("%s[%d]", path, i+1), was.Elem, now.Elem, element)
		}
		return ecs.List(elements...)
	}
	return v
}

func (f *fitter) record(path string, was, now *ecs.Spec, saved []ecs.Value) ecs.Value {
	fields := make([]ecs.Value, len(now.Fields))
	for i, v := range saved {
		old := &was.Fields[i]
		switch at := now.Index(old.Name); {
		case at >= 0 && (v.Kind() != ecs.KindNil || old.Kind == ecs.KindEntity):
			fields[at] = f.fit(path+"."+old.Name, old, &now.Fields[at], v)
		case v.Kind() != ecs.KindNil && !old.Hidden:
			f.lose(path+"."+old.Name, true, old, v, fmt.Sprintf("%s%s has no field %s any more", f.loss.Component, path, old.Name))
		}
	}
	return ecs.Record(fields...)
}

func (f *fitter) lose(path string, mended bool, was *ecs.Spec, v ecs.Value, cause string) {
	if loss := f.loss; loss.Entity != 0 {
		loss.Field = strings.TrimPrefix(path, ".")
		loss.Mended = mended
		loss.Cause = cause
		f.script.Lost(loss, was, v)
	}
}
