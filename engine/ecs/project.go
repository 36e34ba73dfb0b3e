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
	defer func() { r.projecting = false }()

	var applied []*rule
	if err := r.recompute(assigned, &applied); err != nil {
		return err
	}
	for range maxGrants {
		grant := r.place().shape().planned().grant
		if grant == nil || r.mustWait(grant) {
			return nil
		}
		if err := r.apply(grant, &applied); err != nil {
			return err
		}
	}
	return r.place().shape().planned().grant.unsettled()
}

// recompute reruns the value functions downstream of c, each at most once.
func (r *Ref) recompute(c *Component, applied *[]*rule) error {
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

func (r *Ref) apply(by *rule, applied *[]*rule) error {
	var v Value
	var err error
	if by.Compute == nil {
		v, err = by.constant()
	} else {
		*applied = append(*applied, by)
		if v = by.Compute(r); v.kind != KindNil {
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

// mustWait spares a value function a source that has been set to nil. The flush
// will decide afresh whether its rule applies.
func (r *Ref) mustWait(by *rule) bool {
	return by.Compute != nil && slices.ContainsFunc(by.Source.components, func(c *Component) bool { return !r.Has(c) })
}

// takeAway is the flush's part of projection: it drops what is being removed and
// what has lost its last source, then lets the next rule take over.
func (r *Ref) takeAway() error {
	c := r.change
	for len(c.removing) > 0 || c.shape.planned().revoke != nil {
		lost := c.shape.planned().revoke
		if last := len(c.removing) - 1; last >= 0 {
			lost, c.removing = c.removing[last], c.removing[:last]
		}
		shape, err := c.shape.without(lost)
		if err != nil {
			// With no archetype to go to, the entity can only stay as it was.
			c.shape, c.values, c.removing = r.place().table, nil, nil
			return err
		}
		c.shape = shape
		r.keepBeside(lost, Value{})
	}
	return r.project(nil)
}
