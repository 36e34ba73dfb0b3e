package combat

import (
	"fmt"

	"github.com/umg/umg/engine/combat/internal/reuse"
	"github.com/umg/umg/engine/combat/internal/spatial"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

// The answers to projectileContact.
const (
	answerPass = "pass"
	answerKeep = "keep"
)

// maxLookAhead is the most contacts that one sweep gathers.
const maxLookAhead = 256

// collision is a projectile's nearest contact, which it has been put at.
type collision struct {
	projectile ecs.Entity
	step       step
	shape      spatial.Shape
	contact    contact
}

func (c *combat) resolveCollisions() {
	f := &c.flight
	for next := 0; next < len(f.batches); {
		group := f.batches[next:min(next+preloadBatches, len(f.batches))]
		next += len(group)
		c.preloadCollisions(group)
		for _, b := range group {
			for i := b.collisions.first; i < b.collisions.end; i++ {
				c.resolve(&b.worker.collisions[i])
			}
		}
	}
}

// resolve makes a collision count, and then those in the rest of the step for as
// long as the projectile goes on.
func (c *combat) resolve(hit *collision) {
	f := &c.flight
	f.turn++
	f.metTerrain = f.metTerrain[:0]
	s := shot{step: hit.step, entity: hit.projectile, shape: hit.shape, turn: f.turn}
	var goesOn bool
	if c.outdated(hit.contact, f.terrainChanges) {
		c.noteSide(&s)
		goesOn = c.sweepOn(&s, 0)
	} else {
		goesOn = c.meet(&s, hit.contact, true) && c.sweepOn(&s, hit.contact.t)
	}
	if goesOn {
		c.put(&s, 1)
	}
	if !c.world.Deleted(s.entity) {
		f.survivors = append(f.survivors, s.entity)
	}
}

// outdated says whether a contact is with terrain that a handler has changed since.
func (c *combat) outdated(with contact, changesThen int) bool {
	c.terrain.gather()
	return c.terrain.changes != changesThen && with.body >= c.index.tiers[terrain].first
}

// sweepOn meets the contacts after a fraction of the step, and says whether the
// shot got past them all. It looks further ahead each time, so that piercing a
// crowd does not search the crowd once for each victim.
func (c *combat) sweepOn(s *shot, from float64) bool {
	f := &c.flight
	f.contacts = reuse.Resized(f.contacts, maxLookAhead)
	for wanted := 1; c.flying(s.entity); wanted = min(wanted*4, maxLookAhead) {
		c.refresh()
		s.layers = c.layers(&s.filter)
		s.hasVictims = true
		s.kept = c.projectile.kept.Float(s.entity) == 1
		contacts, changes := c.sweep(s, from, f.contacts[:0:wanted]), c.terrain.changes
		if c.host.Spend(len(contacts)) {
			return false
		}
		for _, next := range contacts {
			if c.outdated(next, changes) {
				break
			}
			from = next.t
			if !c.meet(s, next, false) {
				return false
			}
		}
		if len(contacts) < wanted && changes == c.terrain.changes {
			return true
		}
	}
	return false
}

// noteSide reads again whom a shot passes over, which any handler may change.
func (c *combat) noteSide(s *shot) {
	s.filter = filter{spared: c.projectile.side(s.entity), solids: true, damageables: true}
}

// meet deals with one contact, and says whether the shot goes on with its step.
// Handlers may have changed anything since the contact was found.
func (c *combat) meet(s *shot, with contact, inPlace bool) (goesOn bool) {
	if !c.flying(s.entity) {
		return false
	}
	c.refresh()
	b := c.index.body(with.body)
	if c.hasMet(s, b, with.body) {
		return true
	}
	c.noteMet(s, b, with.body)
	c.noteSide(s)
	if !c.canHit(s, b) {
		return true
	}
	if !inPlace {
		c.put(s, with.t)
	}
	other := b.entity // a handler may overwrite b
	answer := c.askContact(s, b, with.t)
	switch {
	case !c.flying(s.entity):
		return false
	case answer == answerPass || c.world.Deleted(other):
	case !c.strike(s, other, answer == answerKeep):
		return false
	}
	return c.staysOnCourse(s, with.t)
}

// flying says whether e is still a projectile, and has not ended.
func (c *combat) flying(e ecs.Entity) bool {
	t, _ := c.world.Locate(e)
	return !c.world.Deleted(e) && (t.Settled(e) || c.projectile.component.Has(e))
}

// put moves a shot to a fraction of its step.
func (c *combat) put(s *shot, t float64) {
	x, y, left := s.at(t)
	c.x.SetFloat(s.entity, x)
	c.y.SetFloat(s.entity, y)
	c.effectiveRange.current.SetFloat(s.entity, left)
}

func (c *combat) askContact(s *shot, b *body, t float64) string {
	if !c.projectileContact.Heard() {
		return ""
	}
	x, y, _ := s.at(t)
	outline, fromX, fromY, dx, dy := s.relative(b)
	nx, ny := outline.Normal(fromX, fromY, dx, dy, t)
	if b.solid && (atStart(dx, dy, t) || atCorner(outline, fromX+float64(dx*t), fromY+float64(dy*t))) {
		s.layers = c.layers(&s.filter)
		walls := c.surfaceFor(s, t)
		nx, ny = walls.normal(b, x-float64(dx*t), y-float64(dy*t), dx, dy, t, nx, ny)
	}
	answer, answered := c.projectileContact.Ask(ProjectileContact{s.entity, b.entity, x, y, nx, ny})
	if answered && answer != answerPass && answer != answerKeep {
		c.host.Report(fmt.Errorf("projectileContact was answered with %q, and the hit is an ordinary one%s",
			answer[:min(len(answer), 40)], native.Suggest(answer, []string{answerKeep, answerPass})))
	}
	return answer
}

// strike is a hit. It says whether the shot pierced.
func (c *combat) strike(s *shot, other ecs.Entity, keep bool) (pierced bool) {
	e := s.entity
	solid, damageable := c.solid.Float(other) == 1, given(c.health.Float(other))
	if !solid && !damageable { // the answerer made it so
		return true
	}
	pierced = !solid && c.projectile.victims.count.Float(e)+1 < c.pierce.Float(e)
	if keep {
		c.projectile.kept.SetFloat(e, 1)
	}
	if !solid && (keep || pierced) {
		c.addVictim(e, other)
	}
	if damageable {
		by := blow{source: e, side: s.filter.spared, knockback: or(c.knockback.Float(e), 0)}
		c.hurt(other, c.projectile.damage.Float(e), &by, s.dx, s.dy)
		c.projectileHit.Call(ProjectileHit{e, other})
	}
	if solid {
		c.projectileHitSolid.Call(ProjectileHitSolid{e, other})
	}
	if !keep && !pierced {
		c.end(e)
	}
	return pierced && !keep && c.flying(e)
}

// staysOnCourse takes in what handlers did to a shot at a fraction of its step.
// One that they moved goes no further in this tick.
func (c *combat) staysOnCourse(s *shot, t float64) bool {
	x, y, left := s.at(t)
	if now := c.effectiveRange.current.Float(s.entity); given(now) && now != left {
		if now < s.length*(1-t) {
			return false
		}
		s.left = now + float64(s.length*t)
	}
	return c.x.Float(s.entity) == x && c.y.Float(s.entity) == y
}
