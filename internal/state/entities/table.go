package entities

import (
	"math"
	"slices"
	"strings"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/state/snapshot"
)

// source is a saved entry, with what today's world makes of it.
type source struct {
	saved *snapshot.Entry
	entry ecs.Entry
	was   *ecs.Spec // nil if it was not declared
	// same says that its columns can be copied as they are.
	same bool
}

// installTable copies whole columns, unless a declaration has changed.
func (r *Restorer) installTable(saved *snapshot.Table, ids []ecs.Entity) error {
	typ := r.typeNamed(saved.Type)
	if mod, _, _ := strings.Cut(saved.Type, ":"); r.standIns[saved.Type] != nil && !r.script.Loaded(mod) {
		return r.park(saved)
	}
	sources, err := r.sources(saved)
	if err != nil {
		return err
	}
	var entries []ecs.Entry
	for _, s := range sources {
		if !s.same {
			return r.installRows(ids, typ, sources)
		}
		entries = append(entries, s.entry)
	}
	t, err := r.world.Archetype(typ, entries)
	if err != nil {
		return err
	}
	first := r.rebuilder.AddRows(t, ids)
	for _, s := range sources {
		for i := range s.saved.Columns {
			column := t.Column(r.world.Fields(s.entry.Component)[i])
			if err := r.fill(column, first, len(ids), &s, i); err != nil {
				return err
			}
		}
	}
	return nil
}

// typeNamed makes a stand-in, with no components, for a type that is not defined.
func (r *Restorer) typeNamed(name string) *ecs.Type {
	if t := r.world.DefinedType(name); t != nil || name == "" {
		return t
	}
	if r.standIns[name] == nil {
		t, err := r.world.StandInType(name)
		if err != nil {
			return nil
		}
		r.standIns[name] = t
	}
	return r.standIns[name]
}

// sources checks a table's entries, and leaves out those whose projection is gone.
func (r *Restorer) sources(t *snapshot.Table) ([]source, error) {
	var sources []source
	for i := range t.Entries {
		saved := &t.Entries[i]
		c, err := r.world.Component(saved.Component)
		if err != nil {
			return nil, err
		}
		s := source{saved: saved, entry: ecs.Entry{Component: c, Kept: keptAs[saved.Storage], Dormant: saved.Dormant}}
		s.same = c.Spec() == nil || saved.Storage == snapshot.KeptNothing
		if d := r.declaration(saved.Declared); d != nil && d.component == c {
			s.was, s.same = d.was, d.same
		}
		if !s.isSound(t.Entities.Len()) || i > 0 && t.Entries[i-1].Component >= saved.Component {
			return nil, snapshot.Damaged("the component %q", saved.Component)
		}
		s.entry.Projection = r.ruleFor(saved, c)
		if s.entry.Projection != nil || saved.Rule == "" {
			sources = append(sources, s)
		}
	}
	return sources, nil
}

// ruleFor returns nil for a rule that is gone or now grants another value. One that
// an absent mod made gets a stand-in if play may have written to what it gave: a
// component that the mod declared, or a table in one that nobody does.
func (r *Restorer) ruleFor(saved *snapshot.Entry, c *ecs.Component) *ecs.Projection {
	if saved.Rule == "" {
		return nil
	}
	granted, _ := r.value(nil, saved.Granted)
	for _, known := range r.world.Projections() {
		if known.Target == c && known.Key == saved.Rule && (saved.Granted == nil || !isPlain(known) || identical(granted, known.Value)) {
			return known
		}
	}
	d := r.declaration(saved.Declared)
	holdsTables := c.Spec() == nil && slices.ContainsFunc(saved.Columns, holdsObjects)
	if d != nil && d.standIn || holdsTables && !r.script.Loaded(modOfRule(saved.Rule)) {
		return &ecs.Projection{Rule: ecs.Rule{Target: c, Value: granted}, Key: saved.Rule, StandIn: true}
	}
	return nil
}

// modOfRule reads the first quoted name in an [ecs.Projection.Key].
func modOfRule(key string) string {
	_, rest, _ := strings.Cut(key, `"`)
	mod, _, _ := strings.Cut(rest, `"`)
	return mod
}

// field returns how a column was declared, or nil.
func (s *source) field(column int) *ecs.Spec {
	if isRecord(s.was) {
		return &s.was.Fields[column]
	}
	return s.was
}

// kind returns what the floats of a column stand for, or ecs.KindAny if it must have values.
func (s *source) kind(column int) ecs.Kind {
	switch field := s.field(column); {
	case field == nil:
		return s.entry.Kept
	case field.Kind == ecs.KindNumber || field.Kind == ecs.KindBool || field.Kind == ecs.KindEntity || field.Interned:
		return field.Kind
	}
	return ecs.KindAny
}

// isSound checks the number of columns, and their lengths.
func (s *source) isSound(rows int) bool {
	width := 1
	switch _, known := keptAs[s.saved.Storage]; {
	case rows == 0 || !known || (s.was != nil) != (s.saved.Storage == snapshot.KeptDeclared):
		return false
	case s.saved.Storage == snapshot.KeptNothing:
		width = 0
	case isRecord(s.was):
		width = len(s.was.Fields)
	}
	if len(s.saved.Columns) != width {
		return false
	}
	for i, column := range s.saved.Columns {
		floats, values := column.Exact().Len(), len(column.Values)
		if floats+values != 1 && floats+values != rows || floats > 0 && (values > 0 || s.kind(i) == ecs.KindAny) {
			return false
		}
	}
	return true
}

// fill copies one of a source's columns to count rows from first.
func (r *Restorer) fill(column *ecs.Column, first, count int, s *source, field int) error {
	saved := &s.saved.Columns[field]
	if saved.Exact().Len() > 1 && column.Kind() != ecs.KindString {
		floats, words := column.Floats()[first:], saved.Exact()
		for row := range count {
			floats[row] = words.Float(row)
		}
		return nil
	}
	for row := range count {
		v, err := r.cell(s, field, row)
		if err != nil {
			return err
		}
		if len(saved.Values)+saved.Exact().Len() == 1 && !hasItems(v) {
			r.rebuilder.Fill(column, first, count, v)
			break
		}
		r.rebuilder.Fill(column, first+row, 1, v)
	}
	return nil
}

// cell reads one row of one of a source's columns.
func (r *Restorer) cell(s *source, field, row int) (ecs.Value, error) {
	saved := &s.saved.Columns[field]
	if len(saved.Values) > 0 {
		return r.value(s.field(field), saved.Values[min(row, len(saved.Values)-1)])
	}
	words := saved.Exact()
	switch x, kind := words.Float(min(row, words.Len()-1)), s.kind(field); {
	case math.IsNaN(x):
		return ecs.Value{}, nil
	case kind == ecs.KindEntity:
		return ecs.Entity(x).Value(), nil
	case kind == ecs.KindNumber:
		return ecs.Number(x), nil
	case kind == ecs.KindBool:
		return ecs.Bool(x != 0), nil
	case x >= 0 && x < float64(len(saved.Names)):
		return ecs.String(saved.Names[int(x)]), nil
	}
	return ecs.Value{}, snapshot.Damaged("a name that is not listed")
}

// value reads a saved value, and checks that it has the shape of spec.
func (r *Restorer) value(spec *ecs.Spec, saved snapshot.Value) (v ecs.Value, err error) {
	ok := true
	switch saved := saved.(type) {
	case nil:
		return ecs.Value{}, nil
	case bool:
		v = ecs.Bool(saved)
	case float64:
		v = ecs.Number(saved)
	case string:
		v = ecs.String(saved)
	case uint64:
		v = ecs.Entity(saved).Value()
	case []any:
		v, err = r.items(spec, saved)
	default:
		v, ok = r.script.Object(saved)
	}
	if err == nil && (!ok || spec != nil && spec.Kind != ecs.KindAny && spec.Kind != v.Kind()) {
		err = snapshot.Damaged("a value of the wrong kind")
	}
	return v, err
}

// items reads a list, or a record if spec calls for one of that length.
func (r *Restorer) items(spec *ecs.Spec, saved []any) (v ecs.Value, err error) {
	record := isRecord(spec) && len(saved) == len(spec.Fields)
	v = r.nextBody(record)
	values := make([]ecs.Value, len(saved))
	v.SetItems(values)
	for i := 0; i < len(saved) && err == nil; i++ {
		var inner *ecs.Spec
		if record {
			inner = &spec.Fields[i]
		} else if spec != nil {
			inner = spec.Elem
		}
		values[i], err = r.value(inner, saved[i])
	}
	return v, err
}

func (r *Restorer) nextBody(record bool) ecs.Value {
	if r.bodiesUsed == len(r.bodies) {
		r.bodies = append(r.bodies, ecs.Value{})
	}
	body := &r.bodies[r.bodiesUsed]
	r.bodiesUsed++
	if record && body.Kind() != ecs.KindRecord {
		*body = ecs.Record()
	} else if !record && body.Kind() != ecs.KindList {
		*body = ecs.List()
	}
	return *body
}
