// Package entities turns the entities of a world into a [snapshot.World] and
// back. It owns how columns are written down, how saved values are fitted to
// today's declarations, and the entities that wait for an absent mod.
//
// Read capture.go and columns.go first, then restore.go. Script values are not its business:
// it asks an [Encoder] or a [Decoder] about them.
package entities

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/basics/workers"
	"github.com/umg/umg/internal/state/snapshot"
)

// Keeper captures and restores the entities of one world.
type Keeper struct {
	world    ecs.Store
	parked   parked
	workers  workers.Pool
	reserved atomic.Pointer[map[any]room]
}

// NewKeeper returns the keeper for a world. A world has one, as it holds what is parked.
func NewKeeper(world ecs.Store) *Keeper { return &Keeper{world: world} }

// Encoder is the scripting language's part in taking a snapshot.
type Encoder interface {
	// Encode returns a reference to an object or a long string that a component holds.
	Encode(object any) snapshot.Value
	// NextGone finishes the objects met so far, and returns each deleted entity
	// among them in turn.
	NextGone() (ref *ecs.Ref, ok bool)
}

// Decoder is the scripting language's part in restoring one.
type Decoder interface {
	// Object returns what a reference leads to.
	Object(reference snapshot.Value) (ecs.Value, bool)
	// Plain converts a value of a component that is no longer declared.
	Plain(was *ecs.Spec, v ecs.Value) ecs.Value
	// Declared converts an object for a place that is now declared, if it can.
	Declared(now *ecs.Spec, v ecs.Value) ecs.Value
	// Lost reports a value that no longer has a place.
	Lost(loss snapshot.Loss, was *ecs.Spec, v ecs.Value)
	// Graft offers what a projection's function has just returned, to supply the
	// opaque parts of the object that it once returned.
	Graft(reference snapshot.Value, fresh ecs.Value)
	// Loaded says whether the game has a mod.
	Loaded(mod string) bool
}

// keptAs gives [ecs.Entry.Kept] for each way of saving. A declared component goes by its spec.
var keptAs = map[snapshot.Kept]ecs.Kind{
	snapshot.KeptNothing: ecs.KindNil, snapshot.KeptNumbers: ecs.KindNumber, snapshot.KeptBools: ecs.KindBool,
	snapshot.KeptBoxed: ecs.KindAny, snapshot.KeptDeclared: ecs.KindAny,
}

func savedStorage(e ecs.Entry) snapshot.Kept {
	switch {
	case e.Kept == ecs.KindNil:
		return snapshot.KeptNothing
	case e.Component.Spec() != nil:
		return snapshot.KeptDeclared
	case e.Kept == ecs.KindNumber:
		return snapshot.KeptNumbers
	case e.Kept == ecs.KindBool:
		return snapshot.KeptBools
	}
	return snapshot.KeptBoxed
}

// isPlain says whether a rule always grants one number, string or boolean.
func isPlain(p *ecs.Projection) bool { return p.Compute == nil && p.Value.Kind() <= ecs.KindString }

func hasItems(v ecs.Value) bool { return v.Kind() == ecs.KindList || v.Kind() == ecs.KindRecord }

func isRecord(s *ecs.Spec) bool { return s != nil && s.Kind == ecs.KindRecord }

// identical is == by bits: it tells 0 from -0, and NaN equals itself.
func identical(a, b ecs.Value) bool {
	if a.Kind() == ecs.KindNumber && b.Kind() == ecs.KindNumber {
		return math.Float64bits(a.Float()) == math.Float64bits(b.Float())
	}
	return a == b
}

func typeName(t *ecs.Type) string {
	if t == nil {
		return ""
	}
	return t.Name()
}

func packIDs(ids []ecs.Entity, into snapshot.Words) snapshot.Words {
	words := slices.Grow(into, len(ids)*snapshot.WordSize)
	for _, e := range ids {
		words = words.Append(uint64(e))
	}
	return words
}

func unpackIDs(words snapshot.Words) []ecs.Entity {
	ids := make([]ecs.Entity, words.Len())
	for i := range ids {
		ids[i] = ecs.Entity(words.At(i))
	}
	return ids
}
