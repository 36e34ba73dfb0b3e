package number

// Atan2s sets each angle to [Atan2] of a y and an x, several at a time where the
// processor can. Angles may be ys or xs.
func Atan2s(angles, ys, xs []float64) {
	ys, xs = ys[:len(angles)], xs[:len(angles)]
	for i := 0; i < len(angles); i++ {
		i += atan2Vector(angles[i:], ys[i:], xs[i:])
		if i < len(angles) {
			angles[i] = Atan2(ys[i], xs[i])
		}
	}
}
