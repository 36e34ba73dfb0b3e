package snapshot

import (
	"errors"
	"fmt"
)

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

// ErrDamaged is the cause when a snapshot contradicts itself.
var ErrDamaged = errors.New("its contents make no sense")

// Damaged returns an error that wraps [ErrDamaged].
func Damaged(format string, args ...any) error {
	return fmt.Errorf("%w (%s)", ErrDamaged, fmt.Sprintf(format, args...))
}
