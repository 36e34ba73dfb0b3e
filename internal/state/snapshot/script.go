package snapshot

import (
	"errors"
	"fmt"
)

// The world and the scripting language each hold the other's values, and meet
// through these interfaces. Ref is the world's handle on an entity.

// Encoder is the scripting language's part in taking a snapshot.
type Encoder[Ref any] interface {
	// Encode returns a reference to an object or a long string that a component holds.
	Encode(object any) Value
	// NextGone finishes the objects met so far, and returns each deleted entity
	// among them in turn.
	NextGone() (ref Ref, ok bool)
}

// Decoder is the scripting language's part in restoring one. Spec and Val are
// the world's declarations and values.
type Decoder[Spec, Val any] interface {
	// Object returns what a reference leads to.
	Object(reference Value) (Val, bool)
	// Plain converts a value of a component that is no longer declared.
	Plain(was *Spec, v Val) Val
	// Declared converts an object for a place that is now declared, if it can.
	Declared(now *Spec, v Val) Val
	// Lost reports a value that no longer has a place.
	Lost(loss Loss, was *Spec, v Val)
	// Graft offers what a projection's function has just returned, to supply the
	// opaque parts of the object that it once returned.
	Graft(reference Value, fresh Val)
	// Loaded says whether the game has a mod.
	Loaded(mod string) bool
}

// Loss is a saved value that today's declarations have no place for.
type Loss struct {
	Entity uint64
	// Mod declares the component.
	Mod, Component string
	// Field is the way from the component to the value, or "" for all of it.
	Field string
	// Mended says that the entity keeps the component, with another value there.
	Mended bool
	Cause  string
}

// Restorer puts a snapshot in a world.
type Restorer[Ref any] interface {
	// Entity returns the handle on a saved entity, and Gone that on a deleted one.
	// They can be read once Install has run.
	Entity(id uint64) Ref
	Gone(index int) Ref
	// Install makes the world what was saved. Running it again undoes all changes.
	Install() error
	// Recompute runs each projection function whose result holds an object.
	Recompute()
	// Announce tells some mods' observers of every member of their groups, without
	// flushing, and says whether there was any.
	Announce(to func(mod string) bool) bool
	// Finish brings the entities up to date with today's types and projections.
	// With follow, values still as their type gave them follow its changes.
	Finish(follow bool) error
}

// ErrDamaged is the cause when a snapshot contradicts itself.
var ErrDamaged = errors.New("its contents make no sense")

// Damaged returns an error that wraps [ErrDamaged].
func Damaged(format string, args ...any) error {
	return fmt.Errorf("%w (%s)", ErrDamaged, fmt.Sprintf(format, args...))
}
