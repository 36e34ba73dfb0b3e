// Package combat is the native module for two-dimensional shooters: bodies,
// health, weapons, projectiles and blasts. The mod base switches it on.
//
// Other modules join in through the bus, with the structs in this package as
// the arguments; through the components, which they find by name; and through [Space],
// which searches, damages, heals, explodes and fires.
//
// Everything that outlives a tick is kept in components. The spatial index and
// the other caches change how fast an answer comes, never what it is.
//
// Read install in combat.go first: it lists the systems in order. The spec files
// declare the components, index.go finds bodies, flight.go moves projectiles, and
// damage.go is the one path that all damage takes.
package combat

import (
	"math"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

const moduleName = "combat"

// Module is what a manifest switches on with native: ["combat"].
var Module = native.Module{Name: moduleName, Install: func(host native.Host) error {
	install(host)
	return nil
}}

// instant is the time, in seconds or milliseconds, below which a difference is
// only rounding.
const instant = 1e-6

// combat is the module's part of one world. Any event may run Lua that spawns,
// deletes or rewrites entities, so no column slice is kept across one.
type combat struct {
	host  native.Host
	world *ecs.World
	components
	topics
	groups groups

	index       index
	terrain     terrainParts
	walls       walls
	drifts      []drift
	moving      movingTable
	attachments attachments
	factory     factory
	pools       pools
	steering    steering
	flight      flight
	blasts      blasts

	// damaging has the calls of damaged that are under way, outermost first.
	damaging []damageCall
	// overlaps is a stack: a search adds to it, and its caller cuts it back.
	overlaps []overlap
	// listed and rayHits are the last queries' results, which Lua copies.
	listed      []ecs.Entity
	rayHits     []RayHit
	rayContacts []rayContact
	timedOut    []ecs.Entity
}

type groups struct {
	bodies, solids, movers, attached, armed      *ecs.Group
	shooters, projectiles, pooled, homers        *ecs.Group
	zones, contactDamagers, timed, invulnerables *ecs.Group
}

func install(host native.Host) *combat {
	c := &combat{host: host, world: host.World()}
	c.declareBodies()
	c.declareHazards()
	c.declareProjectiles()
	c.declareWeapons()
	c.defineTopics(host.Bus())
	c.makeGroups()
	c.openIndex()
	c.openPools()
	host.Provide(&Space{c: c})
	c.terrain.parts = map[partKey]*terrainPart{}
	c.factory.prototypes = map[*ecs.Type]*prototype{}
	c.factory.byName = map[float64]*prototype{}
	c.attachments.roots = map[ecs.Entity]ecs.Entity{}
	c.moving.job = c.moveChunk
	c.flight.job = c.flyChunk
	c.steering.job = c.steerChunk

	host.System("movement", 40, c.move)
	host.System("weapons", 50, c.fireWeapons)
	host.System("homing", 55, c.steer)
	host.System("pools", 60, c.capPools)
	host.System("projectiles", 60, c.fly)
	host.System("attachments", 70, c.catchUpAttachments)
	host.System("contact damage", 70, c.dealContactDamage)
	host.System("damage zones", 70, c.pulseZones)
	host.System("lifetimes", 70, c.countDown)

	c.exposeProjectiles()
	c.exposeDamage()
	c.exposeQueries()
	return c
}

func (c *combat) makeGroups() {
	all := func(components ...*ecs.Component) *ecs.Group { return native.Must(c.world.Group(components...)) }
	placed := func(components ...*ecs.Component) *ecs.Group {
		return all(append(components, c.x.component, c.y.component)...)
	}
	vx, vy := c.vx.component, c.vy.component
	c.groups = groups{
		bodies:          placed(c.hitbox.component),
		solids:          placed(c.hitbox.component, c.solid.component),
		movers:          placed(vx, vy),
		attached:        placed(c.attachedTo.component, c.attachment.component),
		armed:           all(c.weapon.component),
		shooters:        placed(c.weapon.component),
		projectiles:     placed(c.projectile.component, vx, vy),
		pooled:          all(c.projectile.component, c.pool.component),
		homers:          placed(c.homing.component, vx, vy),
		zones:           placed(c.damageZone.component),
		contactDamagers: placed(c.contactDamage.component, c.hitbox.component),
		timed:           all(c.lifetime.component),
		invulnerables:   all(c.invulnerability.component),
	}
}

// existing returns e, or none if it is gone.
func (c *combat) existing(e ecs.Entity) ecs.Entity {
	if c.world.Exists(e) {
		return e
	}
	return 0
}

// position returns where e is, and false if it is nowhere.
func (c *combat) position(e ecs.Entity) (x, y float64, ok bool) {
	x, y = c.x.Float(e), c.y.Float(e)
	return x, y, given(x) && given(y)
}

// given says whether a column's float stands for something other than nil.
func given(x float64) bool { return !math.IsNaN(x) }

// or returns x, or fallback if x stands for nil.
func or(x, fallback float64) float64 {
	if math.IsNaN(x) {
		return fallback
	}
	return x
}

// identical is == except that nil equals nil.
func identical(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) }
