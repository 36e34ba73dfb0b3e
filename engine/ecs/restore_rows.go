package ecs

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/umg/umg/internal/state/snapshot"
)

// declaration is a component as it was declared when the game was saved.
type declaration struct {
	component *Component
	was       *Spec
	same      bool
	// standIn says that its mod is absent, and the save's declaration is in force.
	standIn bool
}

func (r *restorer) readDeclarations() error {
	w := r.world
	for _, saved := range r.saved.Declared {
		mod, was := saved.Mod, specOf(saved)
		c, err := w.Component(saved.Name)
		if err != nil {
			return err
		}
		if err := w.validate(&was, saved.Name); err != nil {
			return snapshot.Damaged("%v", err)
		}
		d := declaration{component: c, was: &was}
		if c.spec == nil && !r.script.Loaded(mod) {
			// If another mod now uses the name undeclared, the values become plain.
			_, err := w.define(was, Origin{Mod: mod})
			d.standIn = err == nil
		}
		d.same = c.spec != nil && reflect.DeepEqual(declarationOf(c.spec), declarationOf(&was))
		r.declared = append(r.declared, d)
	}
	return nil
}

func (r *restorer) declaration(number int) *declaration {
	if number < 1 || number > len(r.declared) {
		return nil
	}
	return &r.declared[number-1]
}

func declarationOf(s *Spec) snapshot.Declaration {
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

func specOf(d snapshot.Declaration) Spec {
	s := Spec{Name: d.Name, Optional: d.Optional, Hidden: d.Hidden, Range: (*Range)(d.Range)}
	for kind := KindNil; kind <= KindAny; kind++ {
		if kind.String() == d.Kind {
			s.Kind = kind
		}
	}
	s.Interned = d.Interned && s.Kind == KindString
	for i := 0; s.Kind == KindRecord && i < len(d.Fields); i++ {
		s.Fields = append(s.Fields, specOf(d.Fields[i]))
	}
	if s.Kind == KindList && d.Elem != nil {
		elem := specOf(*d.Elem)
		s.Elem = &elem
	}
	return s
}

// installRows converts one entity at a time, as each may need another archetype.
func (r *restorer) installRows(saved *snapshot.Table, typ *Type, sources []source) error {
	for at := range saved.Entities.Len() {
		d, err := r.row(typ, sources, at, Entity(saved.Entities.At(at)))
		if err != nil {
			return err
		}
		row := r.addRows(d.table, saved.Entities, at, at+1)
		for _, a := range d.values {
			d.table.store(d.table.entry(a.Component), row, a.Value)
		}
	}
	return nil
}

func (r *restorer) installRemains(saved *snapshot.Table, ref *Ref) error {
	sources, err := r.sources(saved)
	if err != nil {
		return err
	}
	d, err := r.row(r.typeNamed(saved.Type), sources, 0, 0)
	ref.change = &change{shape: d.table, values: d.values}
	return err
}

// row reads one entity. Its losses are reported as e's, unless that is zero.
func (r *restorer) row(typ *Type, sources []source, at int, e Entity) (d draft, err error) {
	d.table = typ.empty
	for _, s := range sources {
		fields := make([]Value, len(s.saved.Columns))
		for i := range fields {
			if fields[i], err = r.cell(&s.saved.Columns[i], at, s.storage(i), s.field(i)); err != nil {
				return d, err
			}
		}
		c, v := s.entry.component, Record(fields...)
		if s.was == nil || s.was.Kind != KindRecord {
			v = append(fields, Value{})[0]
		}
		if !s.same {
			if v = r.convert(e, c, s.was, v); v.kind == KindNil {
				continue
			}
			s.entry.storage = storageFor(c, v)
		}
		if d.table, err = d.table.with(s.entry); err != nil {
			return d, err
		}
		d.values = append(d.values, Assignment{c, v})
	}
	return d, nil
}

// convert fits a whole component to today's declaration, or gives nil.
func (r *restorer) convert(e Entity, c *Component, was *Spec, v Value) Value {
	if c.spec == nil || v.kind == KindNil {
		return r.script.Plain(was, v)
	}
	f := fitter{r, snapshot.Loss{Entity: uint64(e), Mod: c.origin.Mod, Component: c.name}}
	return f.fit("", was, c.spec, v)
}

// fitter matches fields by name, gives new ones their defaults, and moves numbers
// into range. It reports each value that it has to give up.
type fitter struct {
	*restorer
	loss snapshot.Loss
}

// noEntity stands for a required entity that has been deleted since.
const noEntity Entity = 1 << slotBits

func (f *fitter) fit(path string, was, now *Spec, v Value) Value {
	fitted, bad := f.world.conform(now, f.reshape(path, was, now, v))
	if bad == nil {
		return fitted
	}
	f.lose(path, path != "", was, v, bad.in(f.loss.Component+path).Error())
	return Value{}
}

func (f *fitter) reshape(path string, was, now *Spec, v Value) Value {
	switch {
	case v.kind == KindNil && now.Kind == KindEntity && !now.Optional:
		return noEntity.Value()
	case now.Kind == KindAny:
		return f.script.Plain(was, v)
	case v.kind == KindAny:
		return f.script.Declared(now, v)
	case v.kind != now.Kind || was == nil && v.kind >= KindList:
	case v.kind == KindNumber && now.Range != nil && !now.Range.Holds(v.num):
		f.lose(path, true, was, v, fmt.Sprintf("%s%s must be %s", f.loss.Component, path, now.Range))
		if now.Range.Whole {
			v.num = math.Round(v.num)
		}
		return Number(min(max(v.num, now.Range.Min), now.Range.Max))
	case v.kind == KindRecord:
		return f.record(path, was, now, v.Items())
	case v.kind == KindList:
		elements := slices.Clone(v.Items())
		for i, element := range elements {
			elements[i] = f.reshape(fmt.Sprintf("%s[%d]", path, i+1), was.Elem, now.Elem, element)
		}
		return List(elements...)
	}
	return v
}

func (f *fitter) record(path string, was, now *Spec, saved []Value) Value {
	fields := make([]Value, len(now.Fields))
	for i, v := range saved {
		old := &was.Fields[i]
		switch at := now.Index(old.Name); {
		case at >= 0 && (v.kind != KindNil || old.Kind == KindEntity):
			fields[at] = f.fit(path+"."+old.Name, old, &now.Fields[at], v)
		case v.kind != KindNil && !old.Hidden:
			f.lose(path+"."+old.Name, true, old, v, fmt.Sprintf("%s%s has no field %s any more", f.loss.Component, path, old.Name))
		}
	}
	return Record(fields...)
}

func (f *fitter) lose(path string, mended bool, was *Spec, v Value, cause string) {
	if loss := f.loss; loss.Entity != 0 {
		loss.Field, loss.Mended, loss.Cause = strings.TrimPrefix(path, "."), mended, cause
		f.script.Lost(loss, was, v)
	}
}
