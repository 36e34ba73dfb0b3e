package ships

import (
	"cmp"
	"math"
	"slices"

	"github.com/umg/umg/engine/combat"
	"github.com/umg/umg/engine/ecs"
)

// hull is a ship as the impact system sees it for one tick. It slides from
// where it was to where it is, turned throughout as it is now.
type hull struct {
	bounds      box // holds every part, all the way
	from, moved vec3
	toLocal     quat
	ship        ecs.Entity
	team        float64 // NaN for none
}

// sweep is one round's flight in one tick.
type sweep struct {
	from, step vec3
	// share is how much of the tick the step takes: less than 1 when range runs out.
	share float64
	round ecs.Entity
	side  combat.Side
}

// contact is where a sweep meets a part.
type contact struct {
	along float64 // the step, from 0 to 1
	hull  int32
	part  int
}

// impact is a sweep that met a part, and waits for its turn to do damage.
type impact struct {
	sweep
	kind *rounds
	time float64 // within the tick, from 0 to 1
}

// gatherHulls lists the ships that can be hit.
func (m *module) gatherHulls() {
	m.hulls = m.hulls[:0]
	tick := m.host.Ticks()
	for _, t := range m.ships.Tables() {
		for _, ship := range t.Entities() {
			now := m.transform.position.get(ship)
			before := m.track.advance(ship, now, tick)
			if radius, solid := m.parts.of(ship).radius(); solid {
				m.hulls = append(m.hulls, hull{
					bounds: span(before, now.Sub(before)).grown(radius),
					from:   before, moved: now.Sub(before), toLocal: m.rotation(ship).inverse(),
					ship: ship, team: m.teamOf(ship),
				})
			}
		}
	}
}

func (m *module) teamOf(ship ecs.Entity) float64 { return m.team.Field("").Float(ship) }

// radius returns how far the attached parts reach, and false if there are none.
func (l partList) radius() (float64, bool) {
	const roundingMargin = 1 + 1e-9
	furthest := -1.0
	for at := range l.defs {
		if l.attached(at) {
			corner := abs(l.def(at).centre()).Add(l.def(at).half())
			furthest = max(furthest, corner.Dot(corner))
		}
	}
	return math.Sqrt(furthest) * roundingMargin, furthest >= 0
}

// firstContact returns the nearest attached part along a sweep. Ties go to the
// earlier hull and then the earlier def, whatever the order of candidates.
func (m *module) firstContact(s *sweep, candidates []int32) (first contact, found bool) {
	if m.host.Spend(len(candidates)) {
		return first, false
	}
	for _, at := range candidates {
		h := &m.hulls[at]
		if s.side.Spares(h.ship, h.team) || h.ship == s.round || m.world.Deleted(h.ship) {
			continue
		}
		from := h.toLocal.turn(s.from.Sub(h.from))
		step := h.toLocal.turn(s.step.Sub(h.moved.Times(s.share)))
		part, along := m.parts.of(h.ship).firstAlong(from, step)
		if part >= 0 && (!found || along < first.along || along == first.along && at < first.hull) {
			first = contact{along, at, part}
			found = true
		}
	}
	return first, found
}

// firstAlong returns the first attached part that a step in the ship's frame meets, or -1.
func (l partList) firstAlong(from, step vec3) (part int, along float64) {
	// Boxes that share a face are a tie, though rounding may put either ahead.
	const tie = 1e-9
	part = -1
	for at := range l.defs {
		if !l.attached(at) {
			continue
		}
		if entry, ok := l.def(at).box().entry(from, step); ok && (part < 0 || entry < along-tie) {
			part, along = at, entry
		}
	}
	return part, along
}

// resolveImpacts deals the damage, earliest first. Each round is swept again,
// since an earlier one may have taken away the part that was in its path.
func (m *module) resolveImpacts() {
	slices.SortStableFunc(m.impacts, func(a, b impact) int { return cmp.Compare(a.time, b.time) })
	pending := m.impacts
	m.impacts = m.impacts[:0]
	for i := range pending {
		m.resolve(&pending[i])
	}
}

func (m *module) resolve(hit *impact) {
	if m.world.Deleted(hit.round) || !hit.kind.Has(hit.round) {
		return
	}
	m.index.query(hit.from, hit.step)
	first, found := m.firstContact(&hit.sweep, m.index.found)
	if found {
		m.transform.position.set(hit.round, hit.from.Add(hit.step.Times(first.along)))
		m.strike(m.hulls[first.hull].ship, first.part, hit.kind, hit.round)
	}
	if found || hit.kind.reach.Float(hit.round) <= 0 {
		m.world.Delete(hit.round)
	}
}
