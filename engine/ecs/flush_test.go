package ecs_test

import (
	"testing"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

// Between ticks a value function is an outermost handler, after which the host flushes.
func TestRowsDoNotMoveUnderAValueFunction(t *testing.T) {
	w := ecs.NewStore(100)
	source, target := native.Must(w.Component("source")), native.Must(w.Component("target"))
	err := w.Project(ecs.Rule{Source: native.Must(w.Group(source)), Target: target, Compute: func(ref ecs.Reader) ecs.Value {
		_ = w.Flush()
		return ecs.Number(float64(ref.Entity()))
	}})
	if err != nil {
		t.Fatal(err)
	}
	made := native.Must(native.Must(w.Prototype(nil, ecs.Assignment{Component: source, Value: ecs.Bool(true)})).Spawn(5, nil))
	for i, e := range made {
		if got := target.Get(e).Float(); got != float64(i+1) {
			t.Errorf("entity %d of the batch was granted %v", i+1, got)
		}
	}
}
