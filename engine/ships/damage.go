package ships

import (
	"fmt"
	"math"

	"github.com/umg/umg/engine/combat"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

// deathSteps is how far along the kill path a ship is. It stops a handler from
// starting the same death again.
type deathSteps uint8

const (
	breakingUp deathSteps = 1 << iota // its parts are being announced
	diedCalled                        // died has been called, by us or by combat
)

func (m *module) declareDamage() {
	m.host.Func(native.Func{
		Name: "destroyShip", Params: []string{"ship", "source?", "attacker?"}, Writes: true, Go: m.destroyShip,
		Doc: "Announces every part that is still attached, calls died, and deletes the ship. A second call does nothing.",
	})
	m.host.Func(native.Func{
		Name: "damagePart", Params: []string{"ship", "part", "amount", "source?", "attacker?"}, Writes: true, Go: m.damagePart,
		Doc: "Damages a part without a round, as a blast or a collision does. It does not call partHit.",
	})
}

// strike deals a round's damage.
func (m *module) strike(ship ecs.Entity, at int, kind *rounds, round ecs.Entity) {
	list := m.parts.of(ship)
	name, attacker := list.def(at).name(), kind.owner.Get(round).Entity()
	list.takeHp(at, kind.damage.Float(round))
	m.partHit.Call(PartHit{ship, name, round})
	m.destroyIfSpent(ship, name, round, attacker)
}

func (m *module) damagePart(ship ecs.Entity, name string, amount float64, source, attacker ecs.Entity) error {
	if err := checkAmount("amount", &amount); err != nil || m.world.Deleted(ship) {
		return err
	}
	list := m.parts.of(ship)
	at := list.find(name)
	if at < 0 {
		var names []string
		for i := range list.defs {
			names = append(names, list.def(i).name())
		}
		return fmt.Errorf("%s has no part %q%s", m.describe(ship), name, native.Suggest(name, names))
	}
	if list.attached(at) {
		list.takeHp(at, amount)
		m.destroyIfSpent(ship, name, source, attacker)
	}
	return nil
}

func (l partList) takeHp(at int, amount float64) {
	l.hp[at] = ecs.Number(max(l.hp[at].Float()-amount, -math.MaxFloat64))
}

// destroyIfSpent finds the part by name, as a handler may have replaced the ship's Parts.
func (m *module) destroyIfSpent(ship ecs.Entity, name string, source, attacker ecs.Entity) {
	list := m.parts.of(ship)
	at := list.find(name)
	if at < 0 || !list.attached(at) || list.hp[at].Float() > 0 || m.world.Deleted(ship) {
		return
	}
	critical := list.def(at).critical()
	m.destroyPart(ship, list, at)
	if critical {
		m.destroyShip(ship, source, attacker)
	}
}

// destroyPart marks a part destroyed and announces it.
func (m *module) destroyPart(ship ecs.Entity, list partList, at int) {
	list.destroyed[at] = ecs.Bool(true)
	list.hp[at] = ecs.Number(min(0, list.hp[at].Float()))
	if !m.partDestroyed.Heard() {
		return
	}
	d := list.def(at)
	centre := d.centre()
	if m.transform.Has(ship) {
		centre = m.transform.position.get(ship).Add(m.rotation(ship).turn(centre))
	}
	m.partDestroyed.Call(PartDestroyed{PartLoss{float64(ship), d.name(), centre.X, centre.Y, centre.Z, d.meshSuffixes()}})
}

func (m *module) destroyShip(ship, source, attacker ecs.Entity) {
	if m.world.Deleted(ship) || m.dying[ship]&breakingUp != 0 {
		return
	}
	m.dying[ship] |= breakingUp
	for at := range m.parts.of(ship).defs {
		// A handler may replace the lists, so they are read again for each part.
		if list := m.parts.of(ship); at < len(list.defs) && list.attached(at) {
			m.destroyPart(ship, list, at)
		}
	}
	if m.dying[ship]&diedCalled == 0 {
		m.died.Call(combat.Died{Target: ship, Source: source, Attacker: attacker})
	}
	m.world.Delete(ship)
}
