// Package beams is the native module for lasers: a ray that is cast, and does
// damage, in every tick. The mod beams switches it on.
//
// It keeps nothing outside its component. beams.go has the system, and draw.go the look.
package beams

import (
	"math"

	"github.com/umg/umg/engine/combat"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/engine/simmath"
)

// Module is what a manifest switches on with native: ["beams"].
var Module = native.Module{Name: "beams", Needs: []string{"combat"}, Install: install}

// maxLength keeps a beam's far end finite, and exact enough.
const maxLength = 1e9

type beams struct {
	host  native.Host
	world *ecs.World
	space *combat.Space
	group *ecs.Group

	component                            *ecs.Component
	length, width, damage, pierce, reach *ecs.Field
	owner, ownersTeam                    *ecs.Field
	x, y, rot, team, solid, knockback    *ecs.Field

	// side and hits are those of the beam that is being cast.
	side combat.Side
	hits []combat.RayHit
}

func install(host native.Host) error {
	space, err := combat.SpaceOf(host)
	if err != nil {
		return err
	}
	b := &beams{host: host, world: host.World(), space: space}
	b.declare()
	host.System("beams", 75, b.burn)
	host.Look(native.Look{Component: b.component, Draw: b.draw})
	return nil
}

func (b *beams) declare() {
	find, size := b.world.FindComponent, &ecs.Range{Max: maxLength}
	b.component = b.host.Component(combat.Owned(ecs.Spec{
		Name: "beam", Kind: ecs.KindRecord, Doc: "A laser from x, y along rot. It does damage in each tick, and stops at solids.",
		Fields: []ecs.Spec{
			{Name: "length", Kind: ecs.KindNumber, Range: size, Doc: "How far it goes if nothing stops it. At 0 it is off."},
			{Name: "width", Kind: ecs.KindNumber, Range: size, Default: ecs.Number(4), Doc: "How wide it hits, and is drawn."},
			{Name: "damagePerSecond", Kind: ecs.KindNumber, Range: ecs.AtLeast(0), Default: ecs.Number(0), Doc: "What each victim takes."},
			{Name: "pierce", Kind: ecs.KindNumber, Range: &ecs.Range{Min: 1, Max: math.Inf(1), Whole: true}, Default: ecs.Number(1),
				Doc: "It ends on this victim. With math.huge only a solid ends it."},
			{Name: "reach", Kind: ecs.KindNumber, Range: size, Optional: true, Doc: "How far it went in the last tick, for you to read."},
		},
	}, find("team")))
	field := b.component.Field
	b.length, b.width = field("length"), field("width")
	b.damage, b.pierce = field("damagePerSecond"), field("pierce")
	b.owner, b.ownersTeam = field("owner"), field("team")
	b.reach = field("reach")

	scalar := func(name string) *ecs.Field { return find(name).Field("") }
	b.x, b.y, b.rot = scalar("x"), scalar("y"), scalar("rot")
	b.team, b.solid = scalar("team"), scalar("solid")
	b.knockback = scalar("knockback")
	b.group = native.Must(b.world.Group(b.component, find("x"), find("y")))
}

// burn is the system. Damage runs Lua, so each beam is read afresh.
func (b *beams) burn(dt float64) {
	for _, t := range b.group.Tables() {
		for _, e := range t.Entities() {
			if b.host.Spend(0) {
				return
			}
			if b.group.Accepts(uint64(e)) && !b.world.Deleted(e) {
				b.burnOne(e, dt)
			}
		}
	}
}

func (b *beams) burnOne(e ecs.Entity, dt float64) {
	angle := or(b.rot.Float(e), 0)
	b.reach.SetFloat(e, b.cast(e, b.x.Float(e), b.y.Float(e), angle))
	amount := b.damage.Float(e) * dt
	if amount == 0 {
		return
	}
	blow := combat.Blow{Source: e, Side: b.side, Knockback: or(b.knockback.Float(e), 0) * dt, DX: simmath.Cos(angle), DY: simmath.Sin(angle)}
	for _, hit := range b.hits {
		b.space.Damage(hit.Entity, amount, blow)
	}
}

// cast finds a beam's side and its hits, and returns how far it goes.
func (b *beams) cast(e ecs.Entity, x, y, angle float64) (reach float64) {
	b.side = b.sideOf(e)
	b.hits = b.hits[:0]
	length := b.length.Float(e)
	if length == 0 {
		return 0
	}
	limit := int(min(b.pierce.Float(e), math.MaxInt32))
	toX, toY := x+float64(simmath.Cos(angle)*length), y+float64(simmath.Sin(angle)*length)
	b.hits = b.space.RaycastAll(b.hits, x, y, toX, toY, limit, combat.Filter{Except: e, Spares: &b.side, Width: b.width.Float(e)})
	if last := len(b.hits) - 1; last >= 0 && (len(b.hits) == limit || b.solid.Float(b.hits[last].Entity) == 1) {
		return min(b.hits[last].Distance, length)
	}
	return length
}

// sideOf returns the owner's side or, for a beam that has none, its own entity's.
func (b *beams) sideOf(e ecs.Entity) combat.Side {
	side := combat.Side{Owner: ecs.EntityOf(b.owner.Float(e)), Team: b.ownersTeam.Float(e)}
	if !b.world.Exists(side.Owner) {
		return combat.Side{Owner: e, Team: or(side.Team, b.team.Float(e))}
	}
	return side
}

// or returns x, or fallback if x stands for nil.
func or(x, fallback float64) float64 {
	if math.IsNaN(x) {
		return fallback
	}
	return x
}
