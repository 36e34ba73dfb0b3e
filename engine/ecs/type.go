package ecs

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/umg/umg/internal/basics/hint"
)

// Type is a named kind of entity. Its declared components are starting values
// that each entity copies, and its undeclared ones are shared.
type Type struct {
	script any // see Store.ScriptOfType
	world  *World
	name   string
	origin Origin
	shared map[*Component]Value
	start  []Assignment
	empty  *Table // the archetype with no components of its own; nil until defined

	lateness
}

// NewType reserves a name of the form "mod:name". The type can be referred to
// at once, and spawned after [Type.Define].
func (w *World) NewType(name string, origin Origin) (*Type, error) {
	if w.ended != nil {
		return nil, w.ended
	}
	if name == "" {
		return nil, errors.New(`an entity type needs a name, such as "module:thing"`)
	}
	if t := w.types[name]; t != nil && t.inherited {
		return t, nil
	}
	t, err := w.newType(name, origin)
	if err == nil {
		t.addedInPlay = w.playing
	}
	return t, err
}

func (w *World) newType(name string, origin Origin) (*Type, error) {
	if taken := w.types[name]; taken != nil {
		return nil, fmt.Errorf("entity type %q is already defined at %s; choose another name, or patch it in @newEntityType", name, taken.origin)
	}
	if err := w.quotas.types.take(w.payer()); err != nil {
		return nil, err
	}
	t := &Type{world: w, name: name, origin: origin}
	w.types[name] = t
	if _, short, ok := strings.Cut(name, ":"); ok {
		w.shortTypes[short] = append(w.shortTypes[short], t)
	}
	return t, nil
}

// Define gives the type its components, once.
func (t *Type) Define(values ...Assignment) error {
	if t == nil {
		return errNilType
	}
	if err := t.world.checkValues(t, values); err != nil {
		return err
	}
	if t.empty != nil && !t.inherited {
		return fmt.Errorf("entity type %q already has its components", t.name)
	}
	shared, start := map[*Component]Value{}, []Assignment(nil)
	for _, a := range values {
		v, err := a.Component.conform(a.Value)
		switch {
		case err != nil:
			return err
		case a.Component.spec == nil:
			shared[a.Component] = v
		default:
			start = append(start, Assignment{a.Component, v})
		}
	}
	if t.inherited {
		return t.redefine(shared, start)
	}
	var err error
	t.shared, t.start = shared, start
	t.empty, err = t.world.table(t, nil)
	return err
}

// FindType returns a type by its full name, or by a short one that only one mod uses.
func (w *World) FindType(name string) (*Type, error) {
	if t := w.types[name]; t != nil {
		return t, nil
	}
	switch matches := w.shortTypes[name]; len(matches) {
	case 0:
		w.effort += len(w.types) * effortPerHint
		cure := cmp.Or(hint.Try(name, slices.Collect(maps.Keys(w.types))), hint.Try(name, slices.Collect(maps.Keys(w.shortTypes))))
		return nil, fmt.Errorf("no entity type %q%s", name, cure)
	case 1:
		return matches[0], nil
	default:
		return nil, fmt.Errorf("entity type %q could be %q or %q; give the full name", name, matches[0].name, matches[1].name)
	}
}

// Name returns the full name.
func (t *Type) Name() string {
	if isNil(t, errNilType) {
		return ""
	}
	return t.name
}

// Origin returns where the type was defined.
func (t *Type) Origin() Origin {
	if isNil(t, errNilType) {
		return Origin{}
	}
	return t.origin
}

// Get returns the shared or starting value of c, or nil. A nil type has none.
func (t *Type) Get(c *Component) Value {
	if t == nil {
		return Value{}
	}
	if v := find(t.start, c); v != nil {
		return *v
	}
	return t.shared[c]
}

// public hides the stand-in type of untyped entities.
func (t *Type) public() *Type {
	if t == t.world.untyped {
		return nil
	}
	return t
}
