package native

// Action is something that players can do, whatever it is bound to. It changes only as a
// tick starts. Players count from 1, and one who is not in the game does nothing.
//
// Only umg implements it, and later releases may add methods.
type Action interface {
	// Value returns how hard it is held, from 0 to 1.
	Value(player int) float64
	// Down says whether it is held. A tap between two ticks counts for one.
	Down(player int) bool
	// Pressed and Released say whether it began or ended in this tick.
	Pressed(player int) bool
	Released(player int) bool
}

// Sound says how to play a sound. The zero Sound plays it as it was recorded.
type Sound struct {
	// Volume is at most 16, and Pitch from 0.01 to 16. For each, 0 stands for 1.
	Volume, Pitch float64
	// Placed makes it come from At, a point of the world.
	Placed bool
	At     Point
}
