package combat

import (
	"math"

	"github.com/umg/umg/engine/ecs"
)

// Side is whom a shot, blast or zone belongs to. It holds the one rule about friendly
// fire: they pass over their owner, and the team that the owner had when they were made.
type Side struct {
	Owner ecs.Entity
	// Team is an interned name, or 0 or NaN for none.
	Team float64
}

// noSide spares nobody.
func noSide() Side { return Side{Team: math.NaN()} }

// sideFrom reads a side from the floats of an owner column and a team column.
func sideFrom(owner, team float64) Side { return Side{ecs.EntityOf(owner), team} }

// Spares says whether the shot passes over an entity that is on this team.
func (s Side) Spares(e ecs.Entity, team float64) bool { return e == s.Owner || team == s.Team }

// Owned adds the fields owner and team to a record. Giving an owner notes the
// owner's team component, which then outlasts the owner.
func Owned(record ecs.Spec, team *ecs.Component) ecs.Spec {
	ownerAt, teamAt := len(record.Fields), len(record.Fields)+1
	note := func(v ecs.Value) {
		if owner := v.Items()[ownerAt].Entity(); owner != 0 {
			v.Items()[teamAt] = team.Get(owner)
		}
	}
	record.Fields = append(record.Fields[:ownerAt:ownerAt],
		ecs.Spec{Name: "owner", Kind: ecs.KindEntity, Optional: true, Written: note,
			Doc: "Who made it. It passes over its owner, who is the attacker in what it does."},
		ecs.Spec{Name: "team", Kind: ecs.KindString, Optional: true, Interned: true,
			Doc: "The team that it passes over. It is noted from the owner each time the owner is set."})
	check := record.Check
	record.Check = func(v ecs.Value) error {
		if v.Items()[teamAt].Kind() == ecs.KindNil {
			note(v)
		}
		if check != nil {
			return check(v)
		}
		return nil
	}
	return record
}
