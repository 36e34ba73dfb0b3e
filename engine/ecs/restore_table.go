package ecs

import (
	"math"
	"slices"
	"strings"

	"github.com/umg/umg/internal/state/snapshot"
)

// source is a saved entry, with what today's world makes of it.
type source struct {
	saved *snapshot.Entry
	entry entry
	was   *Spec // nil if it was not declared
	// same says that its columns can be copied as they are.
	same bool
}

// installTable copies whole columns, unless a declaration has changed.
func (r *restorer) installTable(saved *snapshot.Table) error {
	typ := r.typeNamed(saved.Type)
	if mod, _, _ := strings.Cut(saved.Type, ":"); typ == r.standIns[saved.Type] && !r.script.Loaded(mod) {
		return r.park(saved)
	}
	sources, err := r.sources(saved)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(sources, func(s source) bool { return !s.same }) {
		return r.installRows(saved, typ, sources)
	}
	t := typ.empty
	for _, s := range sources {
		if t, err = t.with(s.entry); err != nil {
			return err
		}
	}
	count := saved.Entities.Len()
	first := r.addRows(t, saved.Entities, 0, count)
	for _, s := range sources {
		for i := range s.saved.Columns {
			column := &t.columns[t.entry(s.entry.component).column+i]
			if err := r.fill(column, first, count, &s.saved.Columns[i], s.field(i)); err != nil {
				return err
			}
		}
	}
	return nil
}

// typeNamed makes a stand-in, with no components, for a type that is not defined.
func (r *restorer) typeNamed(name string) *Type {
	w := r.world
	if name == "" {
		return w.untyped
	}
	if t := w.types[name]; t != nil && t.empty != nil {
		return t
	}
	if r.standIns[name] == nil {
		t := &Type{world: w, name: name}
		if t.Define() != nil {
			return w.untyped
		}
		r.standIns[name] = t
	}
	return r.standIns[name]
}

// sources checks a table's entries, and leaves out those whose projection is gone.
func (r *restorer) sources(t *snapshot.Table) ([]source, error) {
	var sources []source
	for i := range t.Entries {
		saved := &t.Entries[i]
		c, err := r.world.Component(saved.Component)
		if err != nil {
			return nil, err
		}
		s := source{saved: saved, entry: entry{component: c, storage: storage(saved.Storage), dormant: saved.Dormant}}
		s.same = c.spec == nil || s.entry.storage == storeNothing
		if d := r.declaration(saved.Declared); d != nil && d.component == c {
			s.was, s.same = d.was, d.same
		}
		if !s.isSound(t.Entities.Len()) || i > 0 && t.Entries[i-1].Component >= saved.Component {
			return nil, snapshot.Damaged("the component %q", saved.Component)
		}
		if s.entry.rule = r.ruleFor(saved, c); s.entry.rule != nil || saved.Rule == "" {
			sources = append(sources, s)
		}
	}
	return sources, nil
}

// ruleFor returns nil for a rule that is gone or now grants another value. One
// that an absent mod made for a component of its own gets a stand-in, to keep the data.
func (r *restorer) ruleFor(saved *snapshot.Entry, c *Component) *rule {
	if saved.Rule == "" {
		return nil
	}
	granted, _ := r.value(nil, saved.Granted)
	for _, known := range r.world.rules {
		if known.Target == c && known.key == saved.Rule && (saved.Granted == nil || !known.isPlain() || identical(granted, known.Value)) {
			return known
		}
	}
	if d := r.declaration(saved.Declared); d != nil && d.standIn {
		return &rule{Rule: Rule{Target: c, Value: granted}, key: saved.Rule, absent: true}
	}
	return nil
}

// field returns how a column was declared, or nil.
func (s *source) field(column int) *Spec {
	if s.was != nil && s.was.Kind == KindRecord {
		return &s.was.Fields[column]
	}
	return s.was
}

func (s *source) storage(column int) storage {
	if s.was != nil {
		return storageOf(s.field(column))
	}
	return s.entry.storage
}

// isSound checks the number of columns, and their lengths.
func (s *source) isSound(rows int) bool {
	width := 1
	switch kept := s.entry.storage; {
	case rows == 0 || (s.was != nil) != (kept == storeDeclared) || kept == storeEntity || kept == storeName || kept > storeDeclared:
		return false
	case kept == storeNothing:
		width = 0
	case s.was != nil && s.was.Kind == KindRecord:
		width = len(s.was.Fields)
	}
	for i := 0; i < width && len(s.saved.Columns) == width; i++ {
		column := &s.saved.Columns[i]
		length := len(column.Values) + column.Floats.Len()
		if length != 1 && length != rows || len(column.Values) != length && (len(column.Values) > 0 || s.storage(i) == storeBoxed) {
			return false
		}
	}
	return len(s.saved.Columns) == width
}

// addRows gives t the saved entities from one position to another.
func (r *restorer) addRows(t *Table, ids snapshot.Words, from, to int) (first int) {
	w := r.world
	first = t.grow(to - from)
	for row := first; from < to; row, from = row+1, from+1 {
		e := Entity(ids.At(from))
		s := &w.slots[e.Slot()]
		t.entities[row], s.table, s.row = e, t.id, uint32(row)
		w.live++
	}
	return first
}

func (r *restorer) fill(column *Column, first, count int, saved *snapshot.Column, spec *Spec) error {
	if saved.Floats.Len() > 1 && column.storage != storeName {
		floats := column.Floats()[first:]
		for row := range count {
			floats[row] = saved.Floats.Float(row)
		}
		return nil
	}
	for row := 0; row < count; row++ {
		v, err := r.cell(saved, row, column.storage, spec)
		if err != nil {
			return err
		}
		if len(saved.Values)+saved.Floats.Len() == 1 && v.kind != KindList && v.kind != KindRecord {
			column.set(first, count, v)
			break
		}
		column.set(first+row, 1, v)
	}
	return nil
}

// cell reads one row of a column.
func (r *restorer) cell(saved *snapshot.Column, row int, kept storage, spec *Spec) (Value, error) {
	if len(saved.Values) > 0 {
		return r.value(spec, saved.Values[min(row, len(saved.Values)-1)])
	}
	switch x := saved.Floats.Float(min(row, saved.Floats.Len()-1)); {
	case math.IsNaN(x):
		return Value{}, nil
	case kept == storeEntity:
		return Entity(x).Value(), nil
	case kept != storeName:
		return r.world.decode(kept, x), nil
	case x >= 0 && x < float64(len(saved.Names)):
		return String(saved.Names[int(x)]), nil
	}
	return Value{}, snapshot.Damaged("a name that is not listed")
}

// value reads a saved value, and checks that it has the shape of spec.
func (r *restorer) value(spec *Spec, saved snapshot.Value) (v Value, err error) {
	ok := true
	switch saved := saved.(type) {
	case nil:
		return Value{}, nil
	case bool:
		v = Bool(saved)
	case float64:
		v = Number(saved)
	case string:
		v = String(saved)
	case uint64:
		v = Value{kind: KindEntity, num: float64(saved)}
	case []any:
		v, err = r.items(spec, saved)
	default:
		v, ok = r.script.Object(saved)
	}
	if err == nil && (!ok || spec != nil && spec.Kind != KindAny && spec.Kind != v.kind) {
		err = snapshot.Damaged("a value of the wrong kind")
	}
	return v, err
}

func (r *restorer) items(spec *Spec, saved []any) (v Value, err error) {
	if r.bodiesUsed == len(r.bodies) {
		r.bodies = append(r.bodies, &items{})
	}
	body := r.bodies[r.bodiesUsed]
	r.bodiesUsed++
	v, body.values = Value{kind: KindList, ref: body}, make([]Value, len(saved))
	if spec != nil && spec.Kind == KindRecord && len(saved) == len(spec.Fields) {
		v.kind = KindRecord
	}
	for i := 0; i < len(saved) && err == nil; i++ {
		var inner *Spec
		if v.kind == KindRecord {
			inner = &spec.Fields[i]
		} else if spec != nil {
			inner = spec.Elem
		}
		body.values[i], err = r.value(inner, saved[i])
	}
	return v, err
}
