package combat

import (
	"fmt"
	"math"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/engine/simmath"
)

// A weapon with neither input nor trigger fires in bursts, timed in milliseconds.
const (
	burstPeriod = 2000
	burstLength = 100
)

// factory is the weapons' and the factory's scratch space and caches.
type factory struct {
	due        []firing
	fan        fan
	prototypes map[*ecs.Type]*prototype
	// byName is keyed by interned type names.
	byName map[float64]*prototype
}

// firing is a weapon that fires in this tick.
type firing struct {
	shooter ecs.Entity
	shots   float64
	player  bool
}

func milliseconds(tick int64) float64 { return float64(tick) * 1000 / native.TickRate }

// fireWeapons is the system that fires weapons. It settles who fires before any
// handler can run.
func (c *combat) fireWeapons(float64) {
	c.factory.due = c.factory.due[:0]
	input := c.world.FindComponent("input")
	for _, t := range c.groups.shooters.Tables() {
		if t.Len() > 0 {
			c.pullTriggers(t, input)
		}
	}
	for _, d := range c.factory.due {
		if c.host.Spend(0) {
			return
		}
		if err := c.fire(d); err != nil {
			c.host.Report(fmt.Errorf("a weapon of %s with fireRateMs %g and count %g cannot fire: %w",
				c.weapon.projectileType.Get(d.shooter).Text(), c.weapon.fireRateMs.Float(d.shooter), c.weapon.count.Float(d.shooter), err))
		}
	}
}

// pullTriggers lists a table's weapons that fire in this tick.
func (c *combat) pullTriggers(t *ecs.Table, input *ecs.Component) {
	w, tick := &c.weapon, c.host.Ticks()
	now, before := milliseconds(tick), milliseconds(tick-1)
	player := input != nil && t.Has(input)
	bursting := math.Mod(now, burstPeriod) < burstLength
	triggers := t.Column(w.trigger).View()
	rates, scales := t.Column(w.fireRateMs).View(), t.Column(w.rateScale.Field).ViewOr(1)
	lastShots := t.Column(w.lastShotTime).Floats()
	for row, e := range t.Entities() {
		held := triggers.At(row) == 1
		if !given(triggers.At(row)) {
			held = player && c.pressesShoot(input, e) || !player && bursting
		}
		if scale := scales.At(row); held && scale > 0 {
			shots := shotsDue(&lastShots[row], max(rates.At(row)/scale, 2*instant), before, now)
			if shots > 0 {
				c.factory.due = append(c.factory.due, firing{e, shots, player})
			}
		}
	}
}

func (c *combat) pressesShoot(input *ecs.Component, e ecs.Entity) bool {
	if shoot := input.Field("shoot"); shoot != nil {
		return shoot.Get(e).Truthy()
	}
	return c.world.Lookup(input.Get(e), "shoot").Truthy()
}

// shotsDue returns the shots that a weapon with its trigger held fires now, and
// moves the time of its last shot on. Before is the time of the previous tick.
func shotsDue(last *float64, interval, before, now float64) (shots float64) {
	ready := *last + interval
	switch {
	case !given(*last) || *last == 0 || ready < before+instant:
		// Had the trigger been held it would have fired already, so nothing carries over.
		*last = now
		return 1
	case ready > now+instant:
		return 0
	}
	shots = max(math.Floor((now+instant-*last)/interval), 1)
	*last += float64(shots * interval)
	if !(*last < now-instant) {
		*last = now
	}
	return shots
}

func (c *combat) fire(d firing) error {
	w, e := &c.weapon, d.shooter
	x, y, placed := c.position(e)
	name := w.projectileType.Float(e)
	if !placed || !given(name) || c.world.Deleted(e) { // by an earlier shot's handler
		return nil
	}
	p, err := c.prototypeNamed(name)
	if err != nil {
		return c.holdFire(c.world.Interned(name), err)
	}
	aim := heading{cos: 1}
	if angle := w.aim.Float(e); given(angle) {
		aim = headingAt(angle)
	} else if !d.player {
		aim = heading{cos: -1, angle: math.Pi}
	}
	count := w.count.Float(e)
	made, err := c.launch(p, &volley{
		x: x, y: y, aim: aim, speed: w.speed.Float(e), damage: w.damage.Float(e), owner: e,
		fan: c.factory.fan.of(int(count), w.spread.Float(e)), size: int(min(d.shots*count, math.MaxInt32/2)),
	})
	if c.weaponFired.Heard() {
		for _, projectile := range made {
			if !c.world.Deleted(projectile) {
				c.weaponFired.Call(WeaponFired{e, projectile})
			}
		}
	}
	return err
}

// holdFire forgives a type that does not exist. Every write is checked, so the name
// came from a save whose mod has gone, and must last until that returns.
func (c *combat) holdFire(typeName string, cause error) error {
	if _, err := c.world.FindType(typeName); err == nil {
		return cause
	}
	c.host.Warn(fmt.Errorf("the saved game has a weapon that fires %s, which no mod defines now; it holds its fire", typeName))
	return nil
}

// heading is a direction, as a unit vector and as an angle from -pi to pi.
type heading struct{ cos, sin, angle float64 }

func headingAt(angle float64) heading {
	if math.Abs(angle) > math.Pi {
		angle = math.Remainder(angle, 2*math.Pi)
	}
	return heading{simmath.Cos(angle), simmath.Sin(angle), angle}
}

func (h heading) turned(by heading) heading {
	angle := h.angle + by.angle
	if math.Abs(angle) > math.Pi {
		angle -= math.Copysign(2*math.Pi, angle)
	}
	return heading{float64(h.cos*by.cos) - float64(h.sin*by.sin), float64(h.sin*by.cos) + float64(h.cos*by.sin), angle}
}

// fan remembers the last pattern of shots, as the next weapon's is often the same.
type fan struct {
	spread float64
	turns  []heading
}

// of returns each shot's turn from the aim. It is good until the next call.
func (f *fan) of(count int, spread float64) []heading {
	if count == 1 {
		return straightAhead
	}
	if count == len(f.turns) && spread == f.spread {
		return f.turns
	}
	step, middle := spread/float64(count-1), float64(count-1)/2
	if spread > 2*math.Pi-1e-4 { // a full turn, however many digits it was typed with
		step, middle = 2*math.Pi/float64(count), 0
	}
	f.spread = spread
	f.turns = f.turns[:0]
	for i := range count {
		f.turns = append(f.turns, headingAt((float64(i)-middle)*step))
	}
	return f.turns
}

var straightAhead = []heading{{cos: 1}}
