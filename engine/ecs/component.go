package ecs

import (
	"fmt"
	"math"
	"slices"
)

// Component is a name that entities can hold a value under. It is undeclared,
// and takes any value, until it is declared with a spec.
type Component struct {
	world  *World
	id     int
	name   string
	spec   *Spec
	origin Origin
	fields []*Field

	// recomputes marks a source of a rule that has a value function.
	recomputes bool
	companions []Assignment
}

// Assignment is a value for a component.
type Assignment struct {
	Component *Component
	Value     Value
}

// Component returns the component with this name, making an undeclared one if need be.
func (w *World) Component(name string) (*Component, error) {
	if c := w.components[name]; c != nil {
		return c, nil
	}
	if w.ended != nil {
		return nil, w.ended
	}
	if len(name) > maxNameLength {
		return nil, fmt.Errorf("a component's name is over %d bytes; shorten it", maxNameLength)
	}
	if err := w.quotas.components.take(w.payer()); err != nil {
		return nil, err
	}
	c := &Component{world: w, id: len(w.componentsByID), name: name}
	c.fields = []*Field{{component: c}}
	w.components[name] = c
	w.componentsByID = append(w.componentsByID, c)
	return c, nil
}

// FindComponent returns the component with this name, or nil if nothing has used it.
func (w *World) FindComponent(name string) *Component { return w.components[name] }

// Visible is [World.FindComponent] for the components that mods can see.
func (w Store) Visible(name string) *Component {
	if c := w.components[name]; c != nil && !c.Hidden() {
		return c
	}
	return nil
}

// Hidden says whether the component is kept from mods.
//
// For the host only.
func (c *Component) Hidden() bool { return c.spec != nil && c.spec.Hidden }

// Components returns every component, in order of first use.
func (w *World) Components() []*Component { return slices.Clone(w.componentsByID) }

// define is [Store.Define].
func (w *World) define(spec Spec, origin Origin) (*Component, error) {
	c, err := w.Component(spec.Name)
	if err != nil {
		return nil, err
	}
	if c.spec != nil {
		if !sameSpec(c.spec, &spec) {
			earlier := fmt.Sprintf("mod %s (at %s)", c.origin.Mod, c.origin)
			if c.origin.File == "" {
				earlier = "the native module " + c.origin.Mod
			}
			return nil, fmt.Errorf("mod %s declares component %q differently from %s; make them agree, or rename one", origin.Mod, c.name, earlier)
		}
		return c, nil
	}
	if err := w.validate(&spec, spec.Name); err != nil {
		return nil, err
	}
	if err := w.checkUnused(c, &spec); err != nil {
		return nil, err
	}
	c.spec, c.origin = &spec, origin
	c.fields[0].spec = c.spec
	if c.isRecord() {
		c.fields = nil
		for i := range spec.Fields {
			c.fields = append(c.fields, &Field{component: c, index: i, spec: &spec.Fields[i]})
		}
	}
	w.declared()
	return c, nil
}

// checkUnused refuses a declaration that comes too late. Deleted entities count,
// as they can still be read and cloned.
func (w *World) checkUnused(c *Component, spec *Spec) error {
	w.effort += len(w.tables)
	held := slices.ContainsFunc(w.tables[1:], func(t *Table) bool {
		_, shared := t.typ.shared[c]
		return shared || t.entry(c) != nil
	})
	if held {
		return fmt.Errorf("component %q has already been on an entity or a type; declare it before its first use", c.name)
	}
	for _, r := range w.rules {
		if r.Target != c || r.Compute != nil {
			continue
		}
		if _, bad := w.conform(spec, r.Value); bad != nil {
			return fmt.Errorf("component %q is already granted by the projection at %s, with a value that does not suit this; declare it before that", c.name, r.Origin)
		}
	}
	return nil
}

// Name returns the name that mods use.
func (c *Component) Name() string {
	if isNil(c, errNilComponent) {
		return ""
	}
	return c.name
}

// Spec returns the declaration, or nil.
func (c *Component) Spec() *Spec {
	if isNil(c, errNilComponent) {
		return nil
	}
	return c.spec
}

// Origin returns where the component was declared.
func (c *Component) Origin() Origin {
	if isNil(c, errNilComponent) {
		return Origin{}
	}
	return c.origin
}

func (c *Component) isRecord() bool { return c.spec != nil && c.spec.Kind == KindRecord }

// Field returns a field of a record, or nil. The name "" gives the one field
// of a component that is not a record.
func (c *Component) Field(name string) *Field {
	if isNil(c, errNilComponent) {
		return nil
	}
	if !c.isRecord() {
		if name == "" {
			return c.fields[0]
		}
		return nil
	}
	if at := c.spec.Index(name); at >= 0 {
		return c.fields[at]
	}
	return nil
}

// Brings makes entities that gain c also gain other, with this value, unless
// they have it already. Unlike a projection, other stays when c goes.
func (c *Component) Brings(other *Component, v Value) {
	if isNil(c, errNilComponent) || c.world.refuses(c.world.checkComponent(other)) {
		return
	}
	c.companions = append(c.companions, Assignment{other, v})
	c.world.declared()
}

// Has says whether e reads a value other than nil for c.
func (c *Component) Has(e Entity) bool {
	if isNil(c, errNilComponent) {
		return false
	}
	c.world.refuses(c.world.stale)
	return c.world.place(e).has(c)
}

// Get returns e's value, or nil. A record comes as a copy.
func (c *Component) Get(e Entity) Value {
	if isNil(c, errNilComponent) {
		return Value{}
	}
	c.world.refuses(c.world.stale)
	return c.world.place(e).get(c)
}

// Set assigns the whole component as a mod would, adding it if need be. An
// entity that is gone ignores it.
func (c *Component) Set(e Entity, v Value) error {
	if c == nil {
		return errNilComponent
	}
	if c.world.locked != nil {
		return c.world.locked
	}
	if ref := c.world.ref(e); ref != nil {
		return ref.Set(c, v)
	}
	return nil
}

// Remove takes c from e at the next flush.
func (c *Component) Remove(e Entity) {
	if isNil(c, errNilComponent) || c.world.refuses(c.world.locked) {
		return
	}
	if ref := c.world.ref(e); ref != nil {
		ref.Remove(c)
	}
}

// conform checks a value that is not nil on its way into c.
func (c *Component) conform(v Value) (Value, error) {
	if c.spec == nil {
		return v, nil
	}
	return c.world.conformNamed(c.spec, c.name, v)
}

// Field is one column's worth of a component: a field of a record, or all of
// any other component. Its writes change a value in place: they add no
// component and rerun no projection.
type Field struct {
	component *Component
	index     int
	spec      *Spec
}

// Spec returns the declaration, or nil.
func (f *Field) Spec() *Spec {
	if isNil(f, errNilField) {
		return nil
	}
	return f.spec
}

// Get returns e's value, or nil.
func (f *Field) Get(e Entity) Value {
	if isNil(f, errNilField) {
		return Value{}
	}
	w := f.component.world
	w.refuses(w.stale)
	return w.place(e).field(f)
}

// Set checks v and writes it. An entity that is gone ignores it.
func (f *Field) Set(e Entity, v Value) error {
	if f == nil {
		return errNilField
	}
	if locked := f.component.world.locked; locked != nil {
		return locked
	}
	if p := f.component.world.place(e); p.table != nil {
		return p.setField(f, v)
	}
	return nil
}

// Float returns what [Column.Floats] would hold for e, and NaN if it lacks the component.
func (f *Field) Float(e Entity) float64 {
	if isNil(f, errNilField) {
		return math.NaN()
	}
	w := f.component.world
	w.refuses(w.stale)
	// Systems call this for each hit, nearly always on a table with nothing pending.
	if s := w.slot(e); s != nil && f.spec != nil && w.tables[s.table].changed == 0 {
		column := w.tables[s.table].Column(f)
		if column == nil {
			return math.NaN()
		}
		if column.storage != storeBoxed {
			return column.Float(int(s.row))
		}
	}
	p := w.place(e)
	if column := p.column(f); column != nil && column.storage != storeBoxed {
		return column.Float(p.row)
	}
	v := p.field(f)
	if v.kind == KindString && f.spec != nil && f.spec.Interned {
		return w.intern(v.Text())
	}
	return v.Float()
}

// SetFloat writes what [Column.Floats] would hold, unchecked, to a declared
// field. It does nothing if e lacks the component.
func (f *Field) SetFloat(e Entity, x float64) {
	if isNil(f, errNilField) {
		return
	}
	w := f.component.world
	if w.refuses(w.locked) {
		return
	}
	p := w.place(e)
	if column := p.column(f); column != nil {
		column.Fill(p.row, 1, x)
	} else if p.has(f.component) && (f.component.isRecord() || !math.IsNaN(x)) {
		p.storeField(f, w.decode(storageOf(f.spec), x))
	}
}
