package snapshot

// The world and the scripting language each hold the other's values, and meet
// through these interfaces. Ref is the world's handle on an entity.

// Encoder is the scripting language's part in taking a snapshot.
type Encoder[Ref any] interface {
	// Encode returns a reference to an object that a component holds.
	Encode(object any) Value
	// NextGone finishes the objects met so far, and returns each deleted entity
	// among them in turn.
	NextGone() (ref Ref, ok bool)
}
