package audio

import "math"

// Listener is where the player's ears are in the world.
type Listener struct {
	X, Y, Rot float64
	// HalfWidth is how far the view reaches to each side, in the world's units.
	HalfWidth float64
}

// Place is where a sound is in the world.
type Place struct {
	X, Y float64
	// Range is the distance at which it falls silent, or 0 for three times the listener's HalfWidth.
	Range float64
}

const (
	// A sound is at its full volume for this share of its range.
	nearShare = 1.0 / 3
	// widestPan leaves a little in the far ear, as headphones need.
	widestPan = 0.8
)

// gains returns how loud a sound is in the left and right speakers.
func (l Listener) gains(o Options) [2]float32 {
	volume, pan := o.Volume, o.Pan
	if o.Placed {
		x, y := o.Place.X-l.X, o.Place.Y-l.Y
		reach := o.Place.Range
		if reach == 0 {
			reach = l.HalfWidth / nearShare
		}
		nearness := (1 - math.Hypot(x, y)/reach) / (1 - nearShare)
		if !(nearness > 0) {
			return [2]float32{}
		}
		volume *= min(nearness, 1)
		sin, cos := math.Sincos(l.Rot)
		pan = clampPan(pan + widestPan*clampPan((x*cos+y*sin)/l.HalfWidth))
	}
	return [2]float32{float32(volume * min(1, 1-pan)), float32(volume * min(1, 1+pan))}
}

func (l Listener) loudness(o Options) float32 {
	gains := l.gains(o)
	return max(gains[0], gains[1])
}

func clampPan(pan float64) float64 { return min(max(pan, -1), 1) }
