package combat

import (
	"cmp"
	"slices"

	"github.com/umg/umg/engine/ecs"
)

// birthsPerTick is more than there can be entities.
const birthsPerTick = 1 << 24

// pools caps the types that have a pool. Recycling is deleting: the storage is
// reused in any case, and a new entity can carry nothing over.
type pools struct {
	// lastBirth counts up from each tick's own base, so no save needs it.
	lastBirth float64
	queues    map[*ecs.Type]*queue
	// queued has, by slot, the members that are waiting in the queues.
	queued  []member
	journal *ecs.Journal
}

// queue is a type's oldest projectiles, in order. It is only a cache: one that turns
// up with an age of its own, as a clone does, has it sorted again.
type queue struct {
	members []member
	next    int
}

type member struct {
	born   float64
	entity ecs.Entity
}

func byAge(a, b member) int {
	return cmp.Or(cmp.Compare(a.born, b.born), cmp.Compare(a.entity, b.entity))
}

func (c *combat) openPools() {
	c.pools.queues = map[*ecs.Type]*queue{}
	pooled := func(t *ecs.Table) bool { return t.Has(c.projectile.component) && t.Has(c.pool.component) }
	c.pools.journal = c.world.Journal(pooled, c.projectile.born)
}

// capPools is the system that takes in pooled projectiles that mods spawned directly.
func (c *combat) capPools(float64) {
	for _, t := range c.groups.pooled.Tables() {
		c.numberBirths(t, 0)
	}
	for _, t := range c.groups.pooled.Tables() {
		if t.Len() > 0 {
			c.recycle(t.Type(), t.Column(c.pool.Field).Float(t.Len()-1))
		}
	}
}

// numberBirths gives an age to each row from first that has none.
func (c *combat) numberBirths(t *ecs.Table, first int) {
	if first == len(t.AllEntities()) {
		return
	}
	p := &c.pools
	if c.host.Paused() || p.lastBirth == 0 {
		p.lastBirth = c.latestBirth() // the tick's count may have begun before a save
	}
	p.lastBirth = max(p.lastBirth, float64(c.host.Ticks())*birthsPerTick)
	births := t.Column(c.projectile.born)
	for row := first; row < len(t.AllEntities()); row++ {
		if !given(births.Float(row)) {
			p.lastBirth++
			births.Fill(row, 1, p.lastBirth)
		}
	}
}

func (c *combat) latestBirth() (latest float64) {
	for _, t := range c.groups.pooled.Tables() {
		births := t.Column(c.projectile.born).View()
		for row := range t.AllEntities() {
			latest = max(latest, or(births.At(row), 0))
		}
	}
	return latest
}

// recycle deletes a type's oldest projectiles until no more than limit live.
func (c *combat) recycle(typ *ecs.Type, limit float64) {
	living := 0
	for _, t := range c.groups.pooled.Tables() {
		if t.Type() == typ {
			living += t.Living()
		}
	}
	q := c.pools.queues[typ]
	if q == nil {
		q = &queue{}
		c.pools.queues[typ] = q
	}
	if float64(living) > limit {
		c.checkQueues()
	}
	for float64(living) > limit && (q.next < len(q.members) || c.sortPool(typ, q)) {
		oldest := c.pools.pop(q)
		if c.groups.pooled.Accepts(uint64(oldest.entity)) && !c.world.Deleted(oldest.entity) &&
			c.projectile.born.Float(oldest.entity) == oldest.born {
			c.world.Delete(oldest.entity)
			living--
		}
	}
}

func (p *pools) pop(q *queue) member {
	oldest := q.members[q.next]
	q.next++
	if p.isQueued(oldest) {
		p.queued[oldest.entity.Slot()] = member{}
	}
	return oldest
}

func (p *pools) isQueued(m member) bool {
	return m.entity.Slot() < len(p.queued) && p.queued[m.entity.Slot()] == m
}

// checkQueues empties each queue that lacks a projectile older than its youngest.
func (c *combat) checkQueues() {
	changed, all := c.pools.journal.TakeRows()
	if !all {
		for _, rows := range changed {
			c.checkQueue(rows)
		}
		return
	}
	for _, t := range c.groups.pooled.Tables() {
		c.checkQueue(ecs.Rows{Table: t, End: len(t.AllEntities())})
	}
}

func (c *combat) checkQueue(rows ecs.Rows) {
	p, t := &c.pools, rows.Table
	q, entities := p.queues[t.Type()], t.AllEntities()
	births := t.Column(c.projectile.born).View()
	for row := rows.First; q != nil && q.next < len(q.members) && row < min(rows.End, len(entities)); row++ {
		m := member{births.At(row), entities[row]}
		if m.born <= q.members[len(q.members)-1].born && !p.isQueued(m) && !c.world.Deleted(m.entity) {
			for q.next < len(q.members) {
				p.pop(q)
			}
		}
	}
}

// sortPool refills a queue, and says whether there is anything in it.
func (c *combat) sortPool(typ *ecs.Type, q *queue) bool {
	q.members = q.members[:0]
	q.next = 0
	for _, t := range c.groups.pooled.Tables() {
		if t.Type() != typ {
			continue
		}
		for _, e := range t.AllEntities() {
			if born := c.projectile.born.Float(e); given(born) && !c.world.Deleted(e) && c.groups.pooled.Accepts(uint64(e)) {
				q.members = append(q.members, member{born, e})
			}
		}
	}
	slices.SortFunc(q.members, byAge)
	p := &c.pools
	for _, m := range q.members {
		if lacking := m.entity.Slot() + 1 - len(p.queued); lacking > 0 {
			p.queued = append(p.queued, make([]member, lacking)...)
		}
		p.queued[m.entity.Slot()] = m
	}
	return len(q.members) > 0
}
