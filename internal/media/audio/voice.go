package audio

import "github.com/umg/umg/internal/content/asset"

// voice is one playing of a sound.
type voice struct {
	Options
	resampler
	sound *asset.Sound
	fade  fader
	gains [2]float32 // as the last stretch ended

	leaving bool // it ends when it has faded out
	ended   bool
}

// resampler is a place in a sound, which may lie between two samples.
type resampler struct {
	samples        asset.Samples // nil until first heard
	buffer, unread []float32
	near           [4][2]float32 // left and right samples; now is between the middle two
	between        float32
}

func (v *voice) started() bool { return v.samples != nil }

func (v *voice) fadeOut(seconds float64) {
	v.leaving = true
	v.fade.aim(0, seconds)
}

// addTo mixes the next stretch of the sound into pairs of left and right samples.
// Its gains slide to the new ones, since a jump would click.
func (v *voice) addTo(sum []float32, gains [2]float32) {
	if !v.started() {
		v.resampler = resampler{samples: v.sound.Open(), buffer: make([]float32, 1024), between: 1}
		v.gains = gains
	}
	step := float32(v.Pitch * float64(v.sound.Rate) / Rate)
	slideLength := min(len(sum)/2, shortestFade*Rate)
	for at := range len(sum) / 2 {
		for ; v.between >= 1; v.between-- {
			if !v.advance() {
				v.ended = true
				return
			}
		}
		level := v.fade.next()
		for side := range 2 {
			if at < slideLength {
				v.gains[side] += (gains[side] - v.gains[side]) / float32(slideLength-at)
			}
			sum[2*at+side] += level * v.gains[side] * v.sample(side)
		}
		v.between += step
	}
	v.ended = v.leaving && v.fade.level == 0
}

// sample follows a Catmull-Rom spline. A straight line would dull music that was made at 44.1 kHz.
func (r *resampler) sample(side int) float32 {
	a, b, c, d := r.near[0][side], r.near[1][side], r.near[2][side], r.near[3][side]
	t := r.between
	return b + t/2*(c-a+t*(2*a-5*b+4*c-d+t*(3*(b-c)+d-a)))
}

// advance moves on by one of the sound's own samples, if there is another.
func (v *voice) advance() bool {
	channels := v.sound.Channels
	if len(v.unread) < channels && !v.refill() {
		if !v.Loop {
			return false
		}
		v.samples = v.sound.Open()
		if !v.refill() {
			return false
		}
	}
	v.near = [4][2]float32{v.near[1], v.near[2], v.near[3], {v.unread[0], v.unread[channels-1]}}
	v.unread = v.unread[channels:]
	return true
}

// refill treats damage in the middle of a sound as its end.
func (v *voice) refill() bool {
	count, _ := v.samples.Read(v.buffer)
	v.unread = v.buffer[:count]
	return count >= v.sound.Channels
}
