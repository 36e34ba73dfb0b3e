package combat

import (
	"math"

	"github.com/umg/umg/engine/combat/internal/spatial"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/simmath"
)

const (
	// retryTicks is how long one that found no target waits to look again.
	retryTicks      = 5
	steerRows       = 512
	homersPerWorker = 4096
)

// steering is the table that the homing system's workers are sharing.
type steering struct {
	job func(worker, chunk int)
	dt  float64

	entities                          []ecs.Entity
	vx, vy, rot, target, wait         []float64
	x, y, turnRate, seek, owner, team ecs.View
	projectiles                       bool
}

// steer is the homing system.
func (c *combat) steer(dt float64) {
	s, h := &c.steering, &c.homing
	for _, t := range c.groups.homers.Tables() {
		if t.Len() == 0 {
			continue
		}
		c.refresh()
		c.index.share(centres)
		*s = steering{
			job: s.job, dt: dt, entities: t.Entities(), projectiles: t.Has(c.projectile.component),
			vx: floatsOf(t, c.vx.Field), vy: floatsOf(t, c.vy.Field), rot: floatsOf(t, c.rot.Field),
			target: floatsOf(t, h.target), wait: floatsOf(t, h.wait),
			x: t.Column(c.x.Field).View(), y: t.Column(c.y.Field).View(),
			turnRate: t.Column(h.turnRate).View(), seek: t.Column(h.seek).View(),
			owner: t.Column(c.projectile.owner).View(), team: t.Column(c.team.Field).View(),
		}
		if s.projectiles {
			s.team = t.Column(c.projectile.team).View()
		}
		c.host.Parallel(1+t.Len()/homersPerWorker, (t.Len()+steerRows-1)/steerRows, s.job)
	}
}

// steerChunk runs beside others, and writes only its own rows.
func (c *combat) steerChunk(_, chunk int) {
	s, first := &c.steering, chunk*steerRows
	end := min(first+steerRows, len(s.entities))
	var toX, toY, spareRates [steerRows]float64
	for row := first; row < end; row++ {
		x, y, found := c.locate(ecs.EntityOf(s.target[row]))
		if !found {
			x, y, found = c.retarget(row)
		}
		if found {
			toX[row-first], toY[row-first] = x-s.x.At(row), y-s.y.At(row)
		}
	}
	chasers := spatial.Chasers{VX: s.vx[first:end], VY: s.vy[first:end],
		ToX: toX[:end-first], ToY: toY[:end-first], Rate: s.turnRate.Slice(first, end, spareRates[:])}
	chasers.Steer(s.dt)
	if s.rot != nil {
		face(s.rot[first:end], chasers.VX, chasers.VY, toX[:end-first])
	}
}

// face sets each rot to the angle of a velocity. What stands still keeps its own.
func face(rot, vx, vy, spare []float64) {
	simmath.Atan2s(spare, vy, vx)
	for i, angle := range spare {
		if (vx[i] != 0 || vy[i] != 0) && given(angle) {
			rot[i] = angle
		}
	}
}

// locate returns where a target is. The index knows sooner than the world does.
func (c *combat) locate(target ecs.Entity) (x, y float64, found bool) {
	if b := c.index.find(target); b != nil {
		return b.x, b.y, true
	}
	if !c.world.Exists(target) {
		return 0, 0, false
	}
	return c.position(target)
}

// retarget gives a row the nearest thing that it could still damage, if it is
// time to look, and returns where that is.
func (c *combat) retarget(row int) (x, y float64, found bool) {
	s := &c.steering
	s.target[row] = math.NaN()
	if s.wait[row] > 0 {
		s.wait[row]--
		return 0, 0, false
	}
	nearest := c.nearestTarget(row)
	if nearest == nil {
		s.wait[row] = retryTicks - 1
		return 0, 0, false
	}
	s.target[row] = float64(nearest.entity)
	return nearest.x, nearest.y, true
}

func (c *combat) nearestTarget(row int) (nearest *body) {
	s := &c.steering
	e := s.entities[row]
	x, y := s.x.At(row), s.y.At(row)
	wanted := harming(sideFrom(s.owner.At(row), s.team.At(row)))
	wanted.self = e
	if seek := s.seek.At(row); given(seek) {
		wanted.with = c.world.FindComponent(c.world.Interned(seek))
		if wanted.with == nil {
			return nil
		}
	}
	probe := spatial.Nearby(x, y, math.Inf(1))
	layers := c.layers(&wanted)
	c.index.search(centres, &probe, &layers, func(b *body, number int) {
		if c.admits(&wanted, b) && !c.isVictim(e, b.entity) {
			probe.Tighten(spatial.Square(b.x-x, b.y-y), number)
			nearest = b
		}
	})
	return nearest
}
