package ecs

import (
	"cmp"
	"errors"
	"math"
)

// A flush gives up when observers have fed each other for this many rounds, or
// have spawned or been told of this many entities after the first few rounds.
const (
	maxRounds      = 20_000
	freeRounds     = 4
	freeSpawning   = 2
	maxLateNotices = 500_000
)

// pending is everything that waits for the flush.
type pending struct {
	changed          []*Ref
	spawned          []Rows // hidden ones
	destructionQueue []Entity

	flushing     bool
	holds        int // scripts that the world is waiting on, under which rows must not move
	holes        []hole
	touched      []*Table
	notices      []notice
	lastMove     lastMove
	spareChanges []*change
}

func (p *pending) noteSpawn(t *Table, first, count int) {
	if last := len(p.spawned) - 1; last >= 0 && p.spawned[last].Table == t {
		p.spawned[last].End += count
	} else {
		p.spawned = append(p.spawned, Rows{t, first, first + count})
	}
}

func (p *pending) newChange(shape *Table) *change {
	last := len(p.spareChanges) - 1
	if last < 0 {
		return &change{shape: shape}
	}
	c := p.spareChanges[last]
	p.spareChanges = p.spareChanges[:last]
	c.shape = shape
	return c
}

func (p *pending) recycle(c *change) {
	clear(c.values)
	c.values, c.removing = c.values[:0], c.removing[:0]
	p.spareChanges = append(p.spareChanges, c)
}

// touch lists a table for compacting.
func (p *pending) touch(t *Table) {
	if !t.touched {
		t.touched = true
		p.touched = append(p.touched, t)
	}
}

// hold puts off any flush while run calls a script, whose caller relies on rows staying put.
func (w *World) hold(run func()) {
	w.pending.holds++
	defer func() { w.pending.holds-- }()
	run()
}

// FlushError is an observer that kept making work for the flush, and was cancelled.
//
// For the host only.
type FlushError struct{ Origin Origin }

func (e *FlushError) Error() string { return e.Origin.String() + ": " + e.Cause() }

// Cause is the message without its origin.
func (e *FlushError) Cause() string {
	return "the world never settles: this group callback keeps adding or removing members, which calls it again, " +
		"so it is switched off; make it skip entities that it has already dealt with"
}

// flush is [Store.Flush]. Each round has four steps:
//
//  1. Removals and revocations settle which archetype each entity is headed for.
//  2. The observers that are owed a call are listed, while both tables are known.
//  3. Rows move. No script runs, so none sees the tables half done.
//  4. The observers run, and what they change is the next round's work.
func (w *World) flush() (failure error) {
	p := &w.pending
	if p.flushing || p.holds > 0 {
		return nil
	}
	for guard := newRunaway(); p.size() > 0; guard.round++ {
		p.flushing = true
		failure = cmp.Or(failure, w.settleChanges())
		if len(w.observers.all) > 0 {
			w.collectNotices()
		}
		w.moveRows()
		guard.count(len(p.notices), w.live)
		culprit := w.notify(guard.ceiling)
		if culprit != nil && guard.tripped(w.live) {
			culprit.Cancel()
			failure = cmp.Or[error](failure, &FlushError{culprit.origin})
			// The other observers get a few rounds to deal with what it left.
			guard = newRunaway()
		}
	}
	p.flushing = false
	return failure
}

// runaway watches a flush for observers that feed each other without end.
type runaway struct {
	round       int
	lateNotices int
	ceiling     int // on the number of entities
}

func newRunaway() runaway { return runaway{ceiling: math.MaxInt} }

// count leaves out the first rounds, in which one honest spawn of any size is heard of.
func (r *runaway) count(notices, live int) {
	if r.round >= freeRounds {
		r.lateNotices += notices
	}
	if r.round == freeSpawning {
		r.ceiling = live + maxLateNotices
	}
}

func (r *runaway) tripped(live int) bool {
	return live > r.ceiling || r.round >= maxRounds || r.lateNotices > maxLateNotices
}

func (p *pending) size() int { return len(p.changed) + len(p.spawned) + len(p.destructionQueue) }

// settleChanges takes away what is being removed and lets projections follow.
// Value functions may change any entity, so it goes on until all are at rest.
func (w *World) settleChanges() (failure error) {
	for range maxGrants {
		busy := false
		for i := 0; i < len(w.pending.changed); i++ { // it may grow
			ref := w.pending.changed[i]
			if w.Deleted(ref.entity) || !ref.change.losing() {
				continue
			}
			err := ref.takeAway()
			busy = busy || err == nil
			failure = cmp.Or(failure, err)
		}
		if !busy {
			return failure
		}
	}
	return errors.New("the world never settles: projection functions keep removing components; make them only return a value")
}

// notify calls the observers, and returns the likeliest to be keeping the flush
// going: the last that spawned, or else the last that changed anything. The first
// to spawn past ceiling is cancelled at once, as one round can multiply the world.
func (w *World) notify(ceiling int) (culprit *Observer) {
	p := &w.pending
	var spawner *Observer
	for _, n := range p.notices {
		for _, o := range n.audience {
			if o.cancelled {
				continue
			}
			sizeBefore, liveBefore := p.size(), w.live
			o.call(n.ref)
			switch {
			case w.live > liveBefore && liveBefore <= ceiling:
				spawner = o
				if w.live > ceiling {
					o.Cancel()
				}
			case p.size() > sizeBefore:
				culprit = o
			}
		}
	}
	clear(p.notices)
	p.notices = p.notices[:0]
	return cmp.Or(spawner, culprit)
}
