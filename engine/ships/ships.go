// Package ships is the native module for 3D ships that are shot to pieces.
//
// A ship is an entity with Transform6DOF and Parts, a list of boxes with their
// own hit points. Rounds are entities with Transform6DOF and a Bullet or a
// Missile. Each tick every round is swept against the boxes of the ships near
// it, relative to how those ships have moved.
//
// The module builds on combat, whose team component and died event it shares.
// Other modules join in through [Fleet], and the events' structs.
//
// Read tick in ships.go first, then flight.go and impact.go. parts.go is the data.
package ships

import (
	"errors"
	"math"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/combat"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

const moduleName = "ships"

// Module is what a manifest switches on with native: ["ships"].
var Module = native.Module{Name: moduleName, Needs: []string{"combat"}, Install: func(host native.Host) error {
	return new(module).install(host)
}}

// PartHit is the event "partHit", called once a round's damage is off the part's hit points.
type PartHit struct {
	Ship  ecs.Entity
	Part  string     `doc:"The part's name."`
	Round ecs.Entity `doc:"It is at the point of impact."`
}

// PartDestroyed is the event "wingman.part.destroyed", called once for each part.
type PartDestroyed struct {
	Loss PartLoss
}

// PartLoss says which part has come off a ship, and where.
type PartLoss struct {
	EntityID     float64  `lua:"entityId" doc:"The ship's id."`
	Part         string   `doc:"The part's name."`
	X, Y, Z      float64  `doc:"The part's centre, in world space."`
	MeshSuffixes []string `doc:"The meshes to detach."`
}

const (
	partDestroyedName = "wingman.part.destroyed"
	impactOrder       = 65
)

type module struct {
	host  native.Host
	world *ecs.World

	transform         transforms
	parts             parts
	track             tracks
	bullets, missiles rounds
	homing            homing
	team              *ecs.Component
	ships             *ecs.Group

	partHit       *bus.Event[PartHit]
	partDestroyed *bus.Event[PartDestroyed]
	died          *bus.Event[combat.Died]

	// The rest lasts one tick, and is kept only for its memory.
	hulls   []hull
	index   grid
	impacts []impact
	dying   map[ecs.Entity]deathSteps
}

func (m *module) install(host native.Host) error {
	m.host = host
	m.world = host.World()
	m.dying = map[ecs.Entity]deathSteps{}
	m.team = m.world.FindComponent("team")
	var err error
	m.died, err = bus.FindEvent[combat.Died](host.Bus(), "died")
	if err != nil || m.team == nil || m.team.Spec() == nil {
		return errors.New(`ships builds on combat; put "base" under uses, or "combat" before "ships" under native`)
	}
	m.declareTransform()
	m.declareParts()
	m.declareTrack()
	m.declareRounds()
	m.declareEvents()
	m.declareFiring()
	m.declareDamage()
	m.ships = native.Must(m.world.Group(m.transform.Component, m.parts.Component))
	host.Provide(&Fleet{m: m})
	host.System("ships.impacts", impactOrder, m.tick)
	return nil
}

func (m *module) declareEvents() {
	b := m.host.Bus()
	m.partHit = native.Must(bus.DefineEvent[PartHit](b, "partHit",
		"A round has damaged a part. A handler that raises the part's hp above 0 saves it."))
	m.partDestroyed = native.Must(bus.DefineEvent[PartDestroyed](b, partDestroyedName,
		"A part has come off a ship."))
	m.host.Constant("PartsEvents.DESTROYED", partDestroyedName)

	first := bus.Options{Name: "ships.died", Order: -math.MaxFloat64, Filter: native.Must(m.world.Group(m.parts.Component))}
	native.Must(m.died.On(first, func(death combat.Died) { m.dying[death.Target] |= diedCalled }))
}

func (m *module) tick(dt float64) {
	clear(m.dying)
	m.steerMissiles(dt)
	m.gatherHulls()
	m.index.build(m.hulls, m.typicalStep(dt))
	m.flyRounds(&m.bullets, dt)
	m.flyRounds(&m.missiles, dt)
	m.resolveImpacts()
}
