package ecs

import "slices"

// plan is the next step that projection calls for in an archetype. Entities
// follow plans from table to table until they reach one that calls for nothing,
// so nothing is kept per entity and rule.
//
// A plan depends only on the table and the declarations. Its grants are made as
// soon as they are due, so that a write can be read back; its revocation waits
// for the flush, like any removal.
type plan struct {
	declarations int           // the world's count when it was made
	grant        *Projection   // the first of grants
	grants       []*Projection // should be supplying their targets, and are not
	revoke       *Component    // is projected, and has no source left
}

func (t *Table) planned() *plan {
	if t.plan.declarations != t.world.declarations {
		t.plan = t.makePlan()
	}
	return &t.plan
}

func (t *Table) makePlan() plan {
	p := plan{declarations: t.world.declarations}
	live := t.liveComponents()
	offered := map[*Component]bool{}
	var computed []*Projection
	for _, r := range t.world.rules {
		// The rules are in order of priority, so the first that fires has the target.
		if offered[r.Target] || !r.fires(live) {
			continue
		}
		offered[r.Target] = true
		if e := t.entry(r.Target); t.byHand(r.Target) || e != nil && e.rule == r {
			continue
		}
		if r.Compute == nil {
			p.grants = append(p.grants, r)
		} else {
			computed = append(computed, r)
		}
	}
	// Constants go first, as a spawn can apply them before it has a row.
	p.grants = append(p.grants, computed...)
	if len(p.grants) > 0 {
		p.grant = p.grants[0]
	}
	for _, e := range t.entries {
		if e.rule != nil && !e.rule.StandIn && !offered[e.component] {
			p.revoke = e.component
			break
		}
	}
	return p
}

// byHand says whether c was set directly or comes from the type. No rule overrides that.
func (t *Table) byHand(c *Component) bool {
	if e := t.entry(c); e != nil {
		return e.rule == nil
	}
	_, shared := t.typ.shared[c]
	return shared
}

// liveComponents returns those that can project: the ones set by hand, and the
// ones that follow from them. Starting from the roots is what stops a cycle
// from keeping itself alive.
func (t *Table) liveComponents() map[*Component]bool {
	live := map[*Component]bool{}
	for c := range t.typ.shared {
		live[c] = t.Has(c)
	}
	for _, e := range t.entries {
		live[e.component] = e.rule == nil && !e.dormant
	}
	for grew := true; grew; {
		grew = false
		t.world.effort += len(t.world.rules) * effortPerMatch
		for _, r := range t.world.rules {
			if t.Has(r.Target) && !live[r.Target] && r.fires(live) {
				live[r.Target] = true
				grew = true
			}
		}
	}
	return live
}

func (r *Projection) fires(live map[*Component]bool) bool {
	return !slices.ContainsFunc(r.Source.components, func(c *Component) bool { return !live[c] })
}

// computedFrom returns the winning rules whose value functions depend on c.
func (t *Table) computedFrom(c *Component) []*Projection {
	var rules []*Projection
	for _, e := range t.entries {
		if e.rule != nil && e.rule.Compute != nil && slices.Contains(e.rule.Source.components, c) {
			rules = append(rules, e.rule)
		}
	}
	return rules
}
