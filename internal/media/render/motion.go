package render

import (
	"math"
	"slices"

	"github.com/umg/umg/engine/ecs"
)

// longestStep is the most that an entity can move in a tick and be shown on its
// way. Any further, and it has teleported.
const longestStep = 100

type pose struct{ x, y, rot float64 }

// motion remembers where entities were before the last tick.
type motion struct {
	groups []*ecs.Group // those that have been drawn
	tables []*ecs.Table // others that have been asked about
	before []pastPose   // by slot
	tick   uint32       // counts the calls of Remember; a pose from an earlier one is stale
}

// pastPose keeps the whole id, so that the next entity in the slot starts afresh.
type pastPose struct {
	entity ecs.Entity
	x, y   float64
	rot    float32
	tick   uint32
}

func (m *motion) watch(group *ecs.Group) {
	if !slices.Contains(m.groups, group) {
		m.groups = append(m.groups, group)
	}
}

// Remember notes where everything is; call it before each tick. It costs nothing
// until a group has been drawn.
func (r *Renderer) Remember() {
	m := &r.motion
	m.tick++
	for _, group := range m.groups {
		for _, table := range group.Tables() {
			m.remember(r.world, table)
		}
	}
	for _, table := range m.tables {
		m.remember(r.world, table)
	}
}

func poseColumns(world *ecs.World, table *ecs.Table) (x, y, rot numbers) {
	x, _ = numbersOf(world, table, "x", 0)
	y, _ = numbersOf(world, table, "y", 0)
	rot, _ = numbersOf(world, table, "rot", 0)
	return x, y, rot
}

func (m *motion) remember(world *ecs.World, table *ecs.Table) {
	if table.Len() == 0 {
		return
	}
	x, y, rot := poseColumns(world, table)
	for row, e := range table.Entities() {
		if e.Slot() >= len(m.before) {
			m.before = slices.Grow(m.before, e.Slot()+1-len(m.before))
			m.before = m.before[:cap(m.before)]
		}
		m.before[e.Slot()] = pastPose{e, x.at(row), y.at(row), float32(rot.at(row)), m.tick}
	}
}

// between returns the pose that is a share t of the way to now.
func (m *motion) between(e ecs.Entity, now pose, t float64) pose {
	if e.Slot() >= len(m.before) {
		return now
	}
	was := &m.before[e.Slot()]
	dx, dy := now.x-was.x, now.y-was.y
	turn := now.rot - float64(was.rot)
	if was.entity != e || was.tick != m.tick || !(dx*dx+dy*dy <= longestStep*longestStep) {
		return now
	}
	if math.Abs(turn) > math.Pi {
		turn = math.Remainder(turn, 2*math.Pi)
	}
	return pose{now.x - dx*(1-t), now.y - dy*(1-t), now.rot - turn*(1-t)}
}
