package ecs

import "slices"

// maxGrants bounds the steps that one entity takes to come to rest.
const maxGrants = 1000

// project grants what the entity's components now call for, after rerunning
// the value functions that depend on assigned, if it is not nil. What a value
// function itself assigns is picked up when it returns.
func (r *Ref) project(assigned *Component) error {
	if r.projecting {
		return nil
	}
	r.projecting = true
	r.world.pending.holds++
	defer func() {
		r.projecting = false
		r.world.pending.holds--
	}()

	var applied []*Projection
	if err := r.recompute(assigned, &applied); err != nil {
		return err
	}
	for range maxGrants {
		grants := r.place().shape().planned().grants
		next := slices.IndexFunc(grants, func(grant *Projection) bool { return !r.mustWait(grant) })
		if next < 0 {
			return nil
		}
		if err := r.apply(grants[next], &applied); err != nil {
			return err
		}
	}
	return r.place().shape().planned().grant.unsettled()
}

// recompute reruns the value functions downstream of c, each at most once.
func (r *Ref) recompute(c *Component, applied *[]*Projection) error {
	if c == nil || !c.recomputes {
		return nil
	}
	for _, stale := range r.place().shape().computedFrom(c) {
		if !slices.Contains(*applied, stale) && !r.mustWait(stale) {
			if err := r.apply(stale, applied); err != nil {
				return err
			}
		}
	}
	return nil
}

// apply grants one rule's value, and notes a value function in applied so that a
// cycle of them runs each once.
func (r *Ref) apply(by *Projection, applied *[]*Projection) error {
	var v Value
	var err error
	if by.Compute == nil {
		v, err = by.constant()
	} else {
		*applied = append(*applied, by)
		r.world.callFor(by.Origin.Mod, func() { v = by.Compute(r) })
		if v.kind != KindNil {
			v, err = by.checked(v)
		}
	}
	if r.place().shape().byHand(by.Target) { // by the value function itself
		return err
	}
	if err != nil {
		v = Value{} // granting nothing lets the entity come to rest
	}
	if putErr := r.put(by.Target, v, by); putErr != nil {
		return putErr
	}
	if err != nil {
		return err
	}
	return r.recompute(by.Target, applied)
}

// mustWait holds back a rule whose source has been set to nil: the flush will
// decide afresh whether it applies. A value function is also spared a source
// that reads nil because the entity that it named is gone.
func (r *Ref) mustWait(by *Projection) bool {
	return slices.ContainsFunc(by.Source.components, func(c *Component) bool {
		return !r.Has(c) && (by.Compute != nil || r.change != nil && slices.Contains(r.change.removing, c))
	})
}

// takeAway is the flush's part of projection: it drops what is being removed and
// what has lost its last source, then lets the next rule take over.
func (r *Ref) takeAway() error {
	c := r.change
	var uncovered []*Component // whose shared values show again
	for c.losing() {
		lost := c.shape.planned().revoke
		if last := len(c.removing) - 1; last >= 0 {
			lost, c.removing = c.removing[last], c.removing[:last]
		}
		shape, err := c.shape.without(lost)
		if err != nil {
			// With no archetype to go to, the entity can only stay as it was.
			*c = change{shape: r.place().table}
			return err
		}
		c.shape = shape
		r.keepBeside(lost, Value{})
		if lost.recomputes && shape.Has(lost) {
			uncovered = append(uncovered, lost)
		}
	}
	for _, source := range uncovered {
		if err := r.project(source); err != nil {
			return err
		}
	}
	return r.project(nil)
}
