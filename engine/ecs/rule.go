package ecs

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// Rule is a projection: having all of Source's components grants Target.
type Rule struct {
	Source *Group
	Target *Component
	// Value is what is granted; nil means true.
	Value Value
	// Compute, if set, gives the value instead, and nil to grant nothing. It runs
	// again when a source is assigned whole. Its result must suit the target.
	Compute func(Reader) Value
	// Priority picks among rules for one target: highest, then first added.
	Priority float64
	Origin   Origin
}

// Projection is a [Rule] that is in force.
//
// For the host only.
type Projection struct {
	Rule
	// Key names the rule in table keys and saves, whatever other mods are loaded.
	Key string
	// StandIn marks one that holds the place of a rule whose mod a loaded game
	// lacks. It has no source, and what it granted is never revoked.
	StandIn bool

	lateness
}

// Project adds a rule, and applies it to the entities that already exist.
func (w *World) Project(r Rule) error {
	if err := cmp.Or(w.locked, w.checkGroup(r.Source), w.checkComponent(r.Target)); err != nil {
		return err
	}
	if math.IsNaN(r.Priority) {
		return fmt.Errorf("the priority of a projection to %q is NaN; give a number", r.Target.name)
	}
	return w.project(r, lateness{addedInPlay: w.playing})
}

func (w *World) project(r Rule, late lateness) error {
	if r.Value.kind == KindNil {
		r.Value = Bool(true)
		if r.Target.isRecord() {
			r.Value = Record()
		}
	}
	added := &Projection{Rule: r, Key: w.ruleKey(r), lateness: late}
	if r.Compute == nil {
		if _, err := r.Target.conform(r.Value); err != nil {
			return err
		}
	}
	if late.addedInPlay && !late.inherited && w.claimInherited(r) {
		return nil
	}
	if err := w.quotas.rules.take(w.payer()); err != nil {
		return err
	}
	for _, source := range r.Source.components {
		source.recomputes = source.recomputes || r.Compute != nil
	}
	w.rules = append(w.rules, added)
	slices.SortStableFunc(w.rules, func(a, b *Projection) int { return cmp.Compare(b.Priority, a.Priority) })
	w.declared()
	return w.projectEverywhere()
}

// ruleKey names a rule by its mod, its sources, and how many of that mod's rules
// have had the same sources and target.
func (w *World) ruleKey(r Rule) string {
	key := fmt.Sprintf("<%q", r.Origin.Mod)
	for _, source := range r.Source.components {
		key += fmt.Sprintf("%q", source.name)
	}
	twins := 0
	for _, other := range w.rules {
		if other.Source == r.Source && other.Target == r.Target && other.Origin.Mod == r.Origin.Mod {
			twins++
		}
	}
	return fmt.Sprintf("%s%d>", key, twins)
}

func (w *World) projectEverywhere() error {
	var affected []Entity
	w.effort += (len(w.tables) + len(w.rules)) * effortPerMatch
	for _, t := range w.tables[1:] {
		if len(t.entities) > 0 && (t.changed > 0 || t.planned().grant != nil) {
			affected = append(affected, t.entities...)
		}
	}
	w.effort += len(affected) * effortPerEntry
	slices.Sort(affected) // the order of w.tables depends on history
	for _, e := range affected {
		if err := w.finishProjecting(e, w.place(e).shape()); err != nil {
			return err
		}
	}
	return nil
}

// Rules returns every projection, those that win first.
func (w Store) Rules() []Rule {
	rules := make([]Rule, len(w.rules))
	for i, r := range w.rules {
		rules[i] = r.Rule
	}
	return rules
}

// Why returns the rules that offer c to the entity now, the winner first.
func (r *Ref) Why(c *Component) []Rule {
	shape := r.place().shape()
	live := shape.liveComponents()
	var offers []Rule
	for _, rule := range r.world.rules {
		if rule.Target == c && rule.fires(live) {
			offers = append(offers, rule.Rule)
		}
	}
	return offers
}

// Projected says whether the entity's value for c comes from a rule.
func (r *Ref) Projected(c *Component) bool {
	e := r.place().shape().entry(c)
	return e != nil && e.rule != nil
}

// constant returns the rule's value as one entity gets it.
func (r *Projection) constant() (Value, error) {
	if r.Target.spec == nil {
		return r.Value, nil
	}
	return r.checked(r.Target.world.copyOf(r.Value))
}

func (r *Projection) checked(v Value) (Value, error) {
	v, err := r.Target.conform(v)
	if err != nil {
		return v, fmt.Errorf("the projection at %s: %w", r.Origin, err)
	}
	return v, nil
}

func (r *Projection) unsettled() error {
	return fmt.Errorf("the projection to %q at %s never settles, as what it grants undoes its own source; break the cycle",
		r.Target.name, r.Origin)
}
