package ecs

import "slices"

// Observer is a callback on a group. Observers run in the flush, after the
// membership has changed, in the order that they were added. Existing members
// are not replayed.
type Observer struct {
	group     *Group
	joining   bool
	origin    Origin
	notify    func(*Ref)
	cancelled bool
}

// notice is a call that an observer is owed.
type notice struct {
	observer *Observer
	ref      *Ref
}

// OnAdded calls notify for each entity that joins.
func (g *Group) OnAdded(origin Origin, notify func(*Ref)) *Observer {
	return g.observe(true, origin, notify)
}

// OnRemoved calls notify for each entity that leaves. A deleted one can still be
// read through the Ref.
func (g *Group) OnRemoved(origin Origin, notify func(*Ref)) *Observer {
	return g.observe(false, origin, notify)
}

func (g *Group) observe(joining bool, origin Origin, notify func(*Ref)) *Observer {
	o := &Observer{group: g, joining: joining, origin: origin, notify: notify}
	g.world.observers = append(g.world.observers, o)
	return o
}

// Cancel stops the observer for good.
func (o *Observer) Cancel() {
	o.cancelled = true
	w := o.group.world
	w.observers = slices.DeleteFunc(w.observers, func(other *Observer) bool { return other == o })
}

// sees says whether a move between tables concerns the observer. Nil is outside the world.
func (o *Observer) sees(from, to *Table) bool {
	was, is := from != nil && o.group.Matches(from), to != nil && o.group.Matches(to)
	return was != is && is == o.joining
}

// audience remembers who saw the last move, as the next is usually the same.
type audience struct {
	from, to  *Table
	observers []*Observer
}

// collectNotices works out who must hear of the pending changes, before rows move.
func (w *World) collectNotices() {
	p := &w.pending
	p.audience = audience{observers: p.audience.observers[:0]}
	for _, ref := range p.changed {
		if at := ref.place(); at.row < at.table.visible && !w.Deleted(ref.entity) {
			w.announce(ref.entity, at.table, at.change.shape)
		}
	}
	for _, span := range p.spawned {
		for _, e := range span.table.entities[span.first:span.end] {
			if !w.Deleted(e) {
				w.announce(e, nil, w.place(e).shape())
			}
		}
	}
	for _, e := range p.destructionQueue {
		if t, row := w.Locate(e); row < t.visible {
			w.announce(e, t, nil)
		}
	}
}

func (w *World) announce(e Entity, from, to *Table) {
	a := &w.pending.audience
	if a.from != from || a.to != to {
		*a = audience{from, to, a.observers[:0]}
		for _, o := range w.observers {
			if o.sees(from, to) {
				a.observers = append(a.observers, o)
			}
		}
	}
	for _, o := range a.observers {
		ref := w.Ref(e)
		ref.observed = true
		w.pending.notices = append(w.pending.notices, notice{o, ref})
	}
}
