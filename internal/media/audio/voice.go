package audio

import "github.com/umg/umg/internal/content/asset"

// voice is one playing of a sound, resampled by linear interpolation.
type voice struct {
	Options
	sound   *asset.Sound
	samples asset.Samples // nil until first heard
	ended   bool

	buffer, unread []float32
	from, to       [2]float32 // the left and right samples on either side of now
	between        float64
}

// addTo mixes the next stretch of the sound into pairs of left and right samples.
func (v *voice) addTo(sum []float32) {
	if v.samples == nil {
		v.samples = v.sound.Open()
		v.buffer = make([]float32, 1024)
		v.between = 1 // so that the first sample is read
	}
	step := v.Pitch * float64(v.sound.Rate) / Rate
	gain := [2]float32{float32(v.Volume * min(1, 1-v.Pan)), float32(v.Volume * min(1, 1+v.Pan))}
	for at := 0; at < len(sum); at += 2 {
		for ; v.between >= 1; v.between-- {
			if !v.advance() {
				v.ended = true
				return
			}
		}
		for side := range 2 {
			sum[at+side] += gain[side] * (v.from[side] + (v.to[side]-v.from[side])*float32(v.between))
		}
		v.between += step
	}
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
	v.from, v.to = v.to, [2]float32{v.unread[0], v.unread[channels-1]}
	v.unread = v.unread[channels:]
	return true
}

// refill treats damage in the middle of a sound as its end.
func (v *voice) refill() bool {
	count, _ := v.samples.Read(v.buffer)
	v.unread = v.buffer[:count]
	return count >= v.sound.Channels
}
