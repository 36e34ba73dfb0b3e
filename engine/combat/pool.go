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
}

// queue is a type's projectiles when they were last sorted, oldest first. Any
// made since are younger than all of them.
type queue struct {
	members []member
	next    int
}

type member struct {
	born   float64
	entity ecs.Entity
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
	p.lastBirth = max(p.lastBirth, float64(c.host.Ticks())*birthsPerTick)
	births := t.Column(c.projectile.born).Floats()[first:]
	for i, born := range births {
		if !given(born) {
			p.lastBirth++
			births[i] = p.lastBirth
		}
	}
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
	for float64(living) > limit && (q.next < len(q.members) || c.sortPool(typ, q)) {
		oldest := q.members[q.next]
		q.next++
		if c.groups.pooled.Accepts(uint64(oldest.entity)) && !c.world.Deleted(oldest.entity) &&
			c.projectile.born.Float(oldest.entity) == oldest.born {
			c.world.Delete(oldest.entity)
			living--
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
	slices.SortFunc(q.members, func(a, b member) int { return cmp.Or(cmp.Compare(a.born, b.born), cmp.Compare(a.entity, b.entity)) })
	return len(q.members) > 0
}
