package combat

import (
	"fmt"
	"math"

	"github.com/umg/umg/engine/combat/internal/spatial"
	"github.com/umg/umg/engine/ecs"
)

// A chain may have this many blasts from combat.explode, and more for each body.
// Those of explosive entities need no limit, as each uses one up.
const (
	chainAllowance = 10_000
	chainPerBody   = 4
)

type blast struct {
	x, y, radius, damage, minFalloff float64
	blow
}

// blasts is a chain in progress. Its queue is empty between chains.
type blasts struct {
	queue []blast
	// newcomers are the bodies that had been spawned, but not flushed, when it began.
	newcomers []ecs.Rows
	// scripted counts the chain's calls of combat.explode, and endless is set once they are too many.
	scripted int
	endless  bool
}

type blastOptions struct {
	X, Y       float64
	Radius     float64    `doc:"How far it reaches."`
	Damage     float64    `doc:"The damage at the centre. It falls with distance, and is rounded down."`
	MinFalloff *float64   `doc:"The least share of the damage that anything in reach takes. The default is 0.2."`
	Knockback  float64    `lua:"knockback,optional" doc:"How far it pushes a body at the centre. It falls as the damage does."`
	Owner      ecs.Entity `lua:"owner,optional" doc:"The attacker. The blast passes over this entity and its team."`
	Source     ecs.Entity `lua:"source,optional" doc:"What handlers are given as the source."`
}

func (c *combat) explode(o blastOptions) error {
	b := blast{
		x: o.X, y: o.Y, radius: o.Radius, damage: o.Damage, minFalloff: valueOr(o.MinFalloff, defaultMinFalloff),
		blow: blow{source: c.existing(o.Source), side: Side{Owner: o.Owner, Team: c.teamOf(o.Owner)}, knockback: o.Knockback},
	}
	if err := check(argument{"x", b.x, finite}, argument{"y", b.y, finite},
		argument{"radius", b.radius, notNegative}, argument{"damage", b.damage, notNegative},
		argument{"minFalloff", b.minFalloff, fraction}, argument{"knockback", b.knockback, finite}); err != nil {
		return err
	}
	chain := &c.blasts
	if len(chain.queue) > 0 {
		if b.side.Owner == 0 {
			b.side = chain.queue[0].side
		}
		chain.scripted++
		if limit := chainAllowance + chainPerBody*c.index.count(); chain.scripted > limit {
			chain.endless = true
			return fmt.Errorf("blasts set each other off without end (%d in one chain), so the rest are dropped; "+
				"stop the chain with a condition, or delay each blast with umg.after", limit)
		}
	}
	c.beginChain()
	c.setOff(b)
	return nil
}

// beginChain settles which new bodies the next chain can hit, unless one is
// running. What its handlers spawn is safe from it, so it cannot feed itself.
func (c *combat) beginChain() {
	chain := &c.blasts
	if len(chain.queue) > 0 {
		return
	}
	chain.newcomers = chain.newcomers[:0]
	for _, t := range c.groups.bodies.Tables() {
		if hidden := hiddenRows(t); hidden.length() > 0 && c.indexes(t) {
			chain.newcomers = append(chain.newcomers, ecs.Rows{Table: t, First: hidden.first, End: hidden.end})
		}
	}
}

// detonate sets off an entity's explosive on behalf of a side.
func (c *combat) detonate(e ecs.Entity, s Side) {
	if x, y, placed := c.position(e); placed {
		c.setOff(blast{
			x: x, y: y, radius: c.explosive.radius.Float(e), damage: c.explosive.damage.Float(e), minFalloff: c.explosive.minFalloff.Float(e),
			blow: blow{source: e, side: s, knockback: or(c.knockback.Float(e), 0)},
		})
	}
}

// setOff runs a blast and all that it sets off, or queues it if a chain is running.
func (c *combat) setOff(first blast) {
	chain := &c.blasts
	chain.queue = append(chain.queue, first)
	if len(chain.queue) > 1 {
		return
	}
	defer func() { *chain = blasts{queue: chain.queue[:0], newcomers: chain.newcomers} }()
	for next := 0; next < len(chain.queue) && !chain.endless; next++ {
		b := chain.queue[next]
		c.burst(&b)
	}
}

// burst deals one blast's damage.
func (c *combat) burst(b *blast) {
	targets := harming(b.side)
	if len(c.blasts.newcomers) > 0 {
		targets.newcomers = true
		targets.spawnedBefore = c.blasts.newcomers
	}
	found := c.overlapping(spatial.Shape{Radius: b.radius}, b.x, b.y, unlimited, &targets)
	for i := found.first; i < found.end; i++ {
		target := c.overlaps[i]
		share := 1.0
		if target.distance2 > 0 {
			share = max(1-math.Sqrt(target.distance2)/b.radius, b.minFalloff)
		}
		by := b.blow
		by.knockback *= share
		c.hurt(target.entity, math.Floor(b.damage*share), &by, target.dx, target.dy)
	}
	c.overlaps = c.overlaps[:found.first]
	c.exploded.Call(Exploded{b.x, b.y, b.radius, b.source})
}
