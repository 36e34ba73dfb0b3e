package ecs

import "slices"

// Observer is a callback on a group. Observers run in the flush, after the
// membership has changed, in the order that they were added. Existing members
// are not replayed.
type Observer struct {
	group     *Group
	joining   bool
	origin    Origin
	notify    func(Reader)
	cancelled bool
}

// observers are those of one world.
type observers struct {
	all       []*Observer // some perhaps cancelled
	cancelled int
	// audiences says who sees each move between tables that has been made so far.
	audiences map[[2]*Table][]*Observer
}

// notice is an entity, and the observers that are owed a call with it.
type notice struct {
	audience []*Observer
	ref      *Ref
}

// OnAdded calls notify for each entity that joins.
func (g *Group) OnAdded(origin Origin, notify func(Reader)) *Observer {
	return g.observe(true, origin, notify)
}

// OnRemoved calls notify for each entity that leaves. A deleted one can still be
// read through the Reader.
func (g *Group) OnRemoved(origin Origin, notify func(Reader)) *Observer {
	return g.observe(false, origin, notify)
}

func (g *Group) observe(joining bool, origin Origin, notify func(Reader)) *Observer {
	o := &Observer{group: g, joining: joining, origin: origin, notify: notify}
	if isNil(g, errNilGroup) || notify == nil && g.world.refuses(errNilCallback) {
		o.cancelled = true
		return o
	}
	g.world.refuses(g.world.ended)
	known := &g.world.observers
	known.all = append(known.all, o)
	known.audiences = nil
	return o
}

// Cancel stops the observer for good.
func (o *Observer) Cancel() {
	if o == nil || o.cancelled {
		return
	}
	known := &o.group.world.observers
	o.cancelled = true
	known.audiences = nil
	known.cancelled++
	if 2*known.cancelled > len(known.all) { // so that cancelling many is not quadratic
		known.all = slices.DeleteFunc(known.all, func(o *Observer) bool { return o.cancelled })
		known.cancelled = 0
	}
}

// ObservedByGo returns the group of each observer that no script's file has added.
func (w Store) ObservedByGo() (groups []*Group) {
	for _, o := range w.observers.all {
		if !o.cancelled && o.origin.File == "" {
			groups = append(groups, o.group)
		}
	}
	return groups
}

func (o *Observer) call(ref *Ref) { ref.world.callFor(o.origin.Mod, func() { o.notify(ref) }) }

// sees says whether a move between tables concerns the observer. Nil is outside the world.
func (o *Observer) sees(from, to *Table) bool {
	was, is := from != nil && o.group.Matches(from), to != nil && o.group.Matches(to)
	return was != is && is == o.joining
}

// audience returns those that see a move, in a slice that never changes.
func (known *observers) audience(from, to *Table) []*Observer {
	audience, found := known.audiences[[2]*Table{from, to}]
	if found {
		return audience
	}
	for _, o := range known.all {
		if !o.cancelled && o.sees(from, to) {
			audience = append(audience, o)
		}
	}
	if known.audiences == nil {
		known.audiences = map[[2]*Table][]*Observer{}
	}
	known.audiences[[2]*Table{from, to}] = audience
	return audience
}

// lastMove spares the look-up, as the next move is usually the same.
type lastMove struct {
	from, to *Table
	audience []*Observer
}

// collectNotices works out who must hear of the pending changes, before rows move.
func (w *World) collectNotices() {
	p := &w.pending
	p.lastMove = lastMove{}
	for _, ref := range p.changed {
		if at := ref.place(); at.row < at.table.visible && !w.Deleted(ref.entity) {
			w.announce(ref.entity, at.table, at.change.shape)
		}
	}
	for _, rows := range p.spawned {
		for _, e := range rows.Table.entities[rows.First:rows.End] {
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
	last := &w.pending.lastMove
	if last.from != from || last.to != to {
		*last = lastMove{from, to, w.observers.audience(from, to)}
	}
	if len(last.audience) > 0 {
		ref := w.ref(e)
		ref.observed = true
		w.pending.notices = append(w.pending.notices, notice{last.audience, ref})
	}
}
