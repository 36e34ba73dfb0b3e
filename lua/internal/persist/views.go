package persist

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/engine/snapshot"
	"github.com/umg/umg/lua/internal/api"
)

// place is where a list or a nested record lies in an entity.
type place struct {
	entity ecs.Entity
	parent *place
	key    snapshot.Value
}

// nested describes a view by the way to it. One that no entity holds any more
// is only data, and becomes a table.
func (e *encoder) nested(view *api.Nested) snapshot.Object {
	if e.views == nil {
		e.findViews()
	}
	at := e.views[view.Value]
	if at == nil {
		return e.table(e.rt.FromValue(view.Spec, view.Value).(*lua.LTable))
	}
	saved := snapshot.Object{Kind: snapshot.NestedView, ID: uint64(at.entity)}
	for ; at != nil; at = at.parent {
		saved.Items = append(saved.Items, at.key)
	}
	slices.Reverse(saved.Items)
	return saved
}

// findViews goes through the world once, and only for a game that keeps a view.
func (e *encoder) findViews() {
	e.views = map[ecs.Value]*place{}
	everything, err := e.rt.World.Group()
	if err != nil {
		return
	}
	nests := func(s ecs.Spec) bool { return s.Kind == ecs.KindList || s.Kind == ecs.KindRecord }
	for _, c := range e.rt.World.Components() {
		if s := c.Spec(); s == nil || s.Kind != ecs.KindList && !slices.ContainsFunc(s.Fields, nests) {
			continue
		}
		for _, t := range everything.Tables() {
			for row := 0; t.Has(c) && row < t.Len(); row++ {
				id := t.Entities()[row]
				e.noteViews(c.Spec(), c.Get(id), &place{entity: id, key: c.Name()})
			}
		}
	}
}

func (e *encoder) noteViews(spec *ecs.Spec, v ecs.Value, at *place) {
	if v.Kind() != spec.Kind || spec.Kind != ecs.KindList && spec.Kind != ecs.KindRecord {
		return
	}
	e.views[v] = at
	for i, item := range v.Items() {
		if spec.Kind == ecs.KindRecord {
			e.noteViews(&spec.Fields[i], item, &place{at.entity, at, spec.Fields[i].Name})
		} else if item.Items() != nil {
			e.noteViews(spec.Elem, item, &place{at.entity, at, float64(i + 1)})
		}
	}
}
