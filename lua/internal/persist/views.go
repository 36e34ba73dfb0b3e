package persist

import (
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/world"
)

// place is where a list or a nested record lies in an entity.
type place struct {
	entity ecs.Entity
	parent *place
	key    snapshot.Value
}

// nested describes a view by the way to it. One that no entity holds any more
// is only data, and becomes a table.
func (e *encoder) nested(view *world.Nested) snapshot.Object {
	if e.views == nil && e.mode == inWorld {
		e.findViews()
	}
	at := e.views[view.Value]
	if at == nil {
		e.detached = append(e.detached, detachedView{len(e.objects), view.Value})
		return e.copyOfView(view.Spec, view.Value)
	}
	return at.view()
}

// detachedView is one that no living entity holds, and its place in the encoder's objects.
type detachedView struct {
	at    int
	value ecs.Value
}

// ofDeleted is the Name of a [snapshot.NestedView] whose ID is a place in [snapshot.World.Gone].
const ofDeleted = "deleted"

// attachViews finds the views that belong to deleted entities, once all of those are known.
func (s *saver) attachViews() {
	if len(s.detached) == 0 {
		return
	}
	for i, ref := range s.gone {
		for _, c := range ref.Components() {
			if c.Spec() != nil {
				s.noteViews(c.Spec(), ref.Get(c), &place{entity: ecs.Entity(i), key: c.Name()})
			}
		}
	}
	for _, d := range s.detached {
		if at := s.views[d.value]; at != nil {
			s.objects[d.at] = at.view()
			s.objects[d.at].Name = ofDeleted
		}
	}
}

func (at *place) view() snapshot.Object {
	saved := snapshot.Object{Kind: snapshot.NestedView, ID: uint64(at.entity)}
	for ; at != nil; at = at.parent {
		saved.Items = append(saved.Items, at.key)
	}
	slices.Reverse(saved.Items)
	return saved
}

func (e *encoder) copyOfView(spec *ecs.Spec, v ecs.Value) snapshot.Object {
	if table := e.rt.FromValue(spec, v).Table(); table != nil {
		return e.table(table)
	}
	return snapshot.Object{} // the entity has lost the component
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

// resolveViews points each view of a list or a nested record at what is there now.
func (r *restorer) resolveViews() {
	for _, i := range r.used {
		o := &r.objects[i]
		if o.Kind != snapshot.NestedView {
			continue
		}
		v := r.holderOfView(o)
		for _, key := range o.Items {
			if proxy := v.Proxy(); proxy != nil {
				v = proxy.Get(r.valueOfKind(key))
			}
		}
		if _, ok := vm.As[*world.Nested](v); ok {
			*r.made[i].Userdata() = *v.Userdata()
		} else {
			r.standIns[r.made[i].Object()] = snapshot.Object{Kind: o.Kind, ID: o.ID, Items: slices.DeleteFunc(slices.Clone(o.Items), isReference)}
		}
	}
}

func (r *restorer) holderOfView(o *snapshot.Object) vm.Value {
	switch {
	case o.Name != ofDeleted:
		return r.entity(ecs.Entity(o.ID))
	case o.ID < uint64(len(r.state.World.Gone)):
		return r.rt.EntityOf(r.world.Gone(int(o.ID))).Value()
	}
	return vm.Nil
}

func isReference(v snapshot.Value) bool {
	_, ok := v.(int64)
	return ok
}

// fillDetachedView is for a view that the files made, of what no entity holds any more.
func (r *restorer) fillDetachedView(o *snapshot.Object, view *world.Nested) {
	table := r.rt.VM.NewTable(0, 0).Value()
	r.fill(o, table)
	r.afterFilling = append(r.afterFilling, func() {
		v, err := world.ToValue(view.Spec, view.Spec.Name, table)
		if err == nil {
			v, err = r.rt.World.Conform(view.Spec, view.Spec.Name, v)
		}
		if err == nil {
			view.Value = v
		}
	})
}
