package main

import (
	"math"
	"slices"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/combat"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/engine/simmath"
)

// lightningModule is switched on by a mod whose manifest has native: ["lightning"].
var lightningModule = native.Module{Name: "lightning", Needs: []string{"combat"}, Install: install}

// lightning is the module's part of one world. All that outlives a tick is in components, so it is saved.
type lightning struct {
	host  native.Host
	space *combat.Space
	sparks

	x, y                 *ecs.Field
	jumps, reach, damage *ecs.Field

	coils      *ecs.Group
	bolts      *ecs.Field
	projectile *ecs.Field
	overload   native.Action

	// struck and near are kept only for their memory.
	struck, near []ecs.Entity
}

func install(host native.Host) error {
	world := host.World()
	arc := host.Component(ecs.Spec{Name: "arc", Kind: ecs.KindRecord, Doc: "Where this projectile hits, lightning leaps on.", Fields: []ecs.Spec{
		{Name: "jumps", Kind: ecs.KindNumber, Default: ecs.Number(3), Range: &ecs.Range{Max: 100, Whole: true}},
		{Name: "reach", Kind: ecs.KindNumber, Default: ecs.Number(150), Range: ecs.AtLeast(0), Doc: "The longest jump."},
		{Name: "damage", Kind: ecs.KindNumber, Default: ecs.Number(5), Range: ecs.AtLeast(0), Doc: "What each jump deals."},
	}})
	coil := host.Component(ecs.Spec{Name: "coil", Kind: ecs.KindRecord, Doc: "Fires a ring when player 1 presses overload.", Fields: []ecs.Spec{
		{Name: "bolts", Kind: ecs.KindNumber, Default: ecs.Number(12), Range: &ecs.Range{Max: 1000, Whole: true}},
		{Name: "projectileType", Kind: ecs.KindString, Default: ecs.String("base:bullet")},
	}})
	x, y := world.FindComponent("x"), world.FindComponent("y")
	l := &lightning{
		host: host, space: native.Must(combat.SpaceOf(host)), sparks: declareSparks(host),
		x: x.Field(""), y: y.Field(""),
		jumps: arc.Field("jumps"), reach: arc.Field("reach"), damage: arc.Field("damage"),
		coils: native.Must(world.Group(coil, x, y)), bolts: coil.Field("bolts"), projectile: coil.Field("projectileType"),
		overload: host.Action("overload", "e", "pad:x"),
	}
	hit := native.Must(bus.FindEvent[combat.ProjectileHit](host.Bus(), "projectileHit"))
	native.Must(hit.On(bus.Options{Name: "arcs", Filter: native.Must(world.Group(arc))}, l.leap))
	host.System("coils", 50, l.discharge)
	return nil
}

// leap goes from victim to victim, and strikes none twice.
func (l *lightning) leap(hit combat.ProjectileHit) {
	shot, from := hit.Projectile, hit.Target
	side := l.space.SideOf(shot)
	l.struck = append(l.struck[:0], from)
	for range int(l.jumps.Float(shot)) {
		x, y := l.x.Float(from), l.y.Float(from)
		l.near = l.space.InRadius(l.near[:0], x, y, l.reach.Float(shot), len(l.struck)+1, combat.Filter{Spares: &side})
		next := slices.IndexFunc(l.near, func(e ecs.Entity) bool { return !slices.Contains(l.struck, e) })
		if next < 0 {
			return
		}
		from = l.near[next]
		l.struck = append(l.struck, from)
		l.host.Report(l.spark(x, y, l.x.Float(from), l.y.Float(from)))
		l.space.Damage(from, l.damage.Float(shot), combat.Blow{Source: shot, Side: side})
	}
}

// discharge is the system that fires each coil's ring.
func (l *lightning) discharge(float64) {
	if !l.overload.Pressed(1) {
		return
	}
	for i := range l.coils.Len() {
		coil := l.coils.At(i)
		bolts := l.bolts.Float(coil)
		for bolt := range int(bolts) {
			angle := 2 * math.Pi * float64(bolt) / bolts
			_, err := l.space.Fire(combat.Shot{
				X: l.x.Float(coil), Y: l.y.Float(coil), DX: simmath.Cos(angle), DY: simmath.Sin(angle),
				Speed: 500, Owner: coil, Type: l.projectile.Get(coil).Text(),
			})
			l.host.Report(err)
		}
	}
}
