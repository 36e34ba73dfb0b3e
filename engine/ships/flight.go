package ships

import (
	"github.com/umg/umg/engine/combat"
	"github.com/umg/umg/engine/ecs"
)

// steerMissiles turns each missile toward its target, keeping its speed.
func (m *module) steerMissiles(dt float64) {
	for _, t := range m.missiles.group.Tables() {
		for _, missile := range t.Entities() {
			m.steer(missile, dt)
		}
	}
}

func (m *module) steer(missile ecs.Entity, dt float64) {
	target := m.homing.target.Get(missile).Entity()
	if !m.transform.Has(target) {
		return
	}
	velocity := m.missiles.velocity.get(missile)
	heading, moving := velocity.Unit()
	wanted, apart := m.transform.position.get(target).Sub(m.transform.position.get(missile)).Unit()
	if !moving || !apart {
		return
	}
	turned := turnToward(heading, wanted, m.homing.turnRate.Float(missile)*dt)
	m.missiles.velocity.set(missile, turned.Times(velocity.Dot(heading)))
	m.transform.setRotation(missile, facing(turned))
}

// typicalStep estimates how far a round flies in a tick, from a sample of them.
func (m *module) typicalStep(dt float64) float64 {
	const samples = 32
	total, count := 0.0, 0
	for _, kind := range [...]*rounds{&m.bullets, &m.missiles} {
		members := kind.group.Len()
		for at := 0; at < members; at += 1 + members/samples {
			round := kind.group.At(at)
			total += min(kind.velocity.get(round).Length()*dt, kind.reach.Float(round))
			count++
		}
	}
	return total / float64(max(count, 1))
}

// flyRounds moves every round of one kind, and notes those that reach a ship.
// It calls no events, so the columns stay put.
func (m *module) flyRounds(kind *rounds, dt float64) {
	for _, t := range kind.group.Tables() {
		// An entity that is both flies once, as a missile.
		if t.Len() > 0 && (kind == &m.missiles || !t.Has(m.missiles.Component)) {
			m.flyTable(kind, t, dt)
		}
	}
}

func (m *module) flyTable(kind *rounds, t *ecs.Table, dt float64) {
	x, y, z := m.transform.position.floats(t)
	vx, vy, vz := kind.velocity.floats(t)
	reach := t.Column(kind.reach).Floats()
	owner, team := t.Column(kind.owner), t.Column(kind.team)
	for row, round := range t.Entities() {
		from := vec3{X: x[row], Y: y[row], Z: z[row]}
		step := vec3{X: vx[row], Y: vy[row], Z: vz[row]}.Times(dt)
		share := 1.0 // of the tick, that the step takes
		distance := step.Length()
		if distance > reach[row] {
			heading, _ := step.Unit()
			distance = reach[row]
			share = distance / step.Dot(heading)
			step = heading.Times(distance)
		}
		x[row], y[row], z[row] = from.X+step.X, from.Y+step.Y, from.Z+step.Z
		reach[row] -= distance

		if m.index.query(from, step) {
			s := sweep{from, step, share, round, combat.Side{Owner: ecs.EntityOf(owner.Float(row)), Team: team.Float(row)}}
			if first, ok := m.firstContact(&s, m.index.found); ok {
				m.impacts = append(m.impacts, impact{s, kind, first.along * share})
				continue
			}
		}
		if reach[row] <= 0 {
			m.world.Delete(round)
		}
	}
}
