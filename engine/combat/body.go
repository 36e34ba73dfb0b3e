package combat

import (
	"github.com/umg/umg/engine/combat/internal/spatial"
	"github.com/umg/umg/engine/ecs"
)

// body is what collisions and queries need to know of an entity.
type body struct {
	entity ecs.Entity
	// x and y are where it is, at the end of this tick's move of dx, dy.
	x, y, dx, dy float64
	shape        spatial.Shape
	class
	// owner is set for a projectile, so that one owner's missiles miss each other.
	owner ecs.Entity
}

// class is what many bodies have in common, and filters mostly go by.
type class struct {
	table             *ecs.Table
	team              float64
	solid, damageable bool
}

func (a *class) equals(b *class) bool {
	return a.table == b.table && identical(a.team, b.team) && a.solid == b.solid
}

// shapeViews reads the hitboxes in a table. With none, every shape is a point.
type shapeViews struct{ w, h, radius ecs.View }

func (c *combat) shapeViews(t *ecs.Table) shapeViews {
	return shapeViews{t.Column(c.hitbox.w).View(), t.Column(c.hitbox.h).View(), t.Column(c.hitbox.radius).ViewOr(0)}
}

func (v *shapeViews) at(row int) spatial.Shape {
	if radius := v.radius.At(row); given(radius) {
		return spatial.Shape{Radius: radius}
	}
	return spatial.Shape{HalfW: v.w.At(row) / 2, HalfH: v.h.At(row) / 2}
}

// furthest returns how far the largest of the first rows extends from its centre.
func (v *shapeViews) furthest(rows int) (half float64) {
	_, sameW := v.w.Constant()
	_, sameH := v.h.Constant()
	if _, sameRadius := v.radius.Constant(); sameW && sameH && sameRadius {
		rows = 1
	}
	for row := range rows {
		if s := v.at(row); s.HalfW > half || s.HalfH > half || s.Radius > half {
			half = max(s.HalfW, s.HalfH, s.Radius)
		}
	}
	return half
}

// bodyViews reads the bodies in a table.
type bodyViews struct {
	table                            *ecs.Table
	x, y, dx, dy, solid, team, owner ecs.View
	shapes                           shapeViews
	damageable                       bool
}

func (c *combat) bodyViews(t *ecs.Table) bodyViews {
	team := t.Column(c.team.Field)
	if team == nil {
		team = t.Column(c.projectile.team)
	}
	return bodyViews{
		table: t, shapes: c.shapeViews(t), damageable: t.Has(c.health.component),
		x: t.Column(c.x.Field).View(), y: t.Column(c.y.Field).View(),
		dx: t.Column(c.hitbox.movedX).ViewOr(0), dy: t.Column(c.hitbox.movedY).ViewOr(0),
		solid: t.Column(c.solid.Field).View(), team: team.View(), owner: t.Column(c.projectile.owner).View(),
	}
}

func (v *bodyViews) read(row int, b *body) {
	b.entity = v.table.AllEntities()[row]
	b.owner = ecs.EntityOf(v.owner.At(row))
	b.x, b.y = v.x.At(row), v.y.At(row)
	b.dx, b.dy = v.dx.At(row), v.dy.At(row)
	b.shape = v.shapes.at(row)
	b.table = v.table
	b.team = v.team.At(row)
	b.solid = v.solid.At(row) == 1
	b.damageable = v.damageable
}

// velocityViews reads how fast the entities in a table move.
type velocityViews struct{ vx, vy, scale ecs.View }

func (c *combat) velocityViews(t *ecs.Table) velocityViews {
	return velocityViews{t.Column(c.vx.Field).View(), t.Column(c.vy.Field).View(), t.Column(c.speedScale.Field).ViewOr(1)}
}

// at returns a row's velocity, times its speedScale.
func (v *velocityViews) at(row int) (vx, vy float64) {
	scale := v.scale.At(row)
	return v.vx.At(row) * scale, v.vy.At(row) * scale
}
