package combat

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/umg/umg/engine/ecs"
)

// victimFields is what a projectile has hit. The first few ids are columns, so
// that ordinary piercing allocates nothing, and the rest are a sorted list.
type victimFields struct {
	count *ecs.Field
	first [4]*ecs.Field
	rest  *ecs.Field
}

func (v *victimFields) bindings() []binding {
	fields := []binding{
		{&v.count, withDefault(0, hidden("victims"))},
		{&v.rest, ecs.Spec{Name: "laterVictims", Kind: ecs.KindList, Elem: &ecs.Spec{Kind: ecs.KindNumber}, Optional: true, Hidden: true}},
	}
	for i := range v.first {
		fields = append(fields, binding{&v.first[i], hidden(fmt.Sprint("victim", i+1))})
	}
	return fields
}

func (c *combat) isVictim(projectile, e ecs.Entity) bool {
	v := &c.projectile.victims
	count := int(or(v.count.Float(projectile), 0))
	for _, field := range v.first[:min(max(count, 0), len(v.first))] {
		if field.Float(projectile) == float64(e) {
			return true
		}
	}
	if count <= len(v.first) {
		return false
	}
	_, found := placeOf(e, v.rest.Get(projectile).Items())
	return found
}

func placeOf(e ecs.Entity, ids []ecs.Value) (at int, found bool) {
	return slices.BinarySearchFunc(ids, float64(e), func(id ecs.Value, wanted float64) int { return cmp.Compare(id.Float(), wanted) })
}

// addVictim notes a victim, and has a homing projectile look for the next.
func (c *combat) addVictim(projectile, e ecs.Entity) {
	v := &c.projectile.victims
	count := max(int(or(v.count.Float(projectile), 0)), 0)
	v.count.SetFloat(projectile, float64(count+1))
	if c.homing.target.Float(projectile) == float64(e) {
		c.host.Report(c.homing.target.Set(projectile, ecs.Value{}))
	}
	if count < len(v.first) {
		v.first[count].SetFloat(projectile, float64(e))
		return
	}
	rest := v.rest.Get(projectile)
	if rest.Kind() != ecs.KindList {
		c.host.Report(v.rest.Set(projectile, ecs.List(ecs.Number(float64(e)))))
		return
	}
	ids := rest.Items()
	if count%64 == 0 { // so that one that pierces for ever does not grow for ever
		ids = slices.DeleteFunc(ids, func(id ecs.Value) bool { return !c.world.Exists(ecs.Entity(id.Float())) })
	}
	at, _ := placeOf(e, ids)
	rest.SetItems(slices.Insert(ids, at, ecs.Number(float64(e))))
}

func (c *combat) clearVictims(projectile ecs.Entity) error {
	v := &c.projectile.victims
	if !c.world.Exists(projectile) {
		return nil
	}
	if !c.projectile.component.Has(projectile) {
		return errors.New("this entity is not a projectile; pass the shot, not what it hit")
	}
	v.count.SetFloat(projectile, 0)
	return v.rest.Set(projectile, ecs.Value{})
}
