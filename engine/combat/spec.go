package combat

import (
	"fmt"
	"math"

	"github.com/umg/umg/engine/ecs"
)

// components is a handle on every field that the module reads or writes.
type components struct {
	bodyComponents
	hazardComponents
	projectileComponents
	weapon weaponRecord
}

// scalar is a component that is a single value.
type scalar struct {
	*ecs.Field
	component *ecs.Component
}

func (c *combat) scalar(spec ecs.Spec) scalar {
	component := c.host.Component(spec)
	return scalar{component.Field(""), component}
}

// binding is a field of a record, and where its handle is to be kept.
type binding struct {
	handle **ecs.Field
	spec   ecs.Spec
}

// record declares a record, after any amendments to its spec, and fills in the handles.
func (c *combat) record(name, doc string, fields []binding, amendments ...func(*ecs.Spec)) *ecs.Component {
	spec := ecs.Spec{Name: name, Kind: ecs.KindRecord, Doc: doc}
	for _, field := range fields {
		spec.Fields = append(spec.Fields, field.spec)
	}
	for _, amend := range amendments {
		amend(&spec)
	}
	component := c.host.Component(spec)
	for _, field := range fields {
		*field.handle = component.Field(field.spec.Name)
	}
	return component
}

func number(name string, allowed *ecs.Range, doc string) ecs.Spec {
	return ecs.Spec{Name: name, Kind: ecs.KindNumber, Range: allowed, Doc: doc}
}

func withDefault(value float64, spec ecs.Spec) ecs.Spec {
	spec.Default = ecs.Number(value)
	return spec
}

func optional(spec ecs.Spec) ecs.Spec {
	spec.Optional = true
	return spec
}

// hidden is a number that the module keeps for itself. It starts as nil.
func hidden(name string) ecs.Spec {
	return ecs.Spec{Name: name, Kind: ecs.KindNumber, Optional: true, Hidden: true}
}

// What numbers may be.
var (
	finite      = ecs.Finite()
	notNegative = ecs.AtLeast(0)
	fraction    = &ecs.Range{Max: 1}
	// endless is zero and up, math.huge included.
	endless  = &ecs.Range{Max: math.Inf(1)}
	anyCount = &ecs.Range{Max: math.Inf(1), Whole: true}
)

// argument is a number given to a Lua function, and what it may be.
type argument struct {
	name    string
	value   float64
	allowed *ecs.Range
}

func check(arguments ...argument) error {
	for _, a := range arguments {
		if !a.allowed.Holds(a.value) {
			return fmt.Errorf("%s must be %s, not %.14g", a.name, a.allowed.String(), a.value)
		}
	}
	return nil
}

// valueOr reads an optional argument.
func valueOr(x *float64, fallback float64) float64 {
	if x == nil {
		return fallback
	}
	return *x
}
