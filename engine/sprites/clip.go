package sprites

import (
	"math"
	"slices"
)

const (
	// slack is the share of a tick within which two times are equal, so that rounding never adds a tick to a frame.
	slack = 1e-6
	// never is a time that no sprite reaches.
	never = math.MaxFloat64
)

// tag says how a run of frames is played. Frames count from 0.
type tag struct {
	// from is played first, so it is above to in a tag that runs backward.
	from, to int
	pingPong bool
	// passes is 0 for a tag that loops. There and back is two.
	passes int
	// ticks is how long each frame lasts, or 0 to leave that to the sheet.
	ticks float64
}

// clip is a tag laid out in time, which is counted in ticks from its beginning.
type clip struct {
	tag
	// frames is one cycle, and ends is when each of them gives way to the next.
	frames []int
	ends   []float64
	// length is when the clip has ended, or never.
	length float64
}

func newClip(t tag, ticks []float64) *clip {
	c := &clip{tag: t, length: never}
	for frame := min(t.from, t.to); frame <= max(t.from, t.to); frame++ {
		c.frames = append(c.frames, frame)
	}
	if t.from > t.to {
		slices.Reverse(c.frames)
	}
	count := len(c.frames)
	steps := t.passes * count
	if t.pingPong && count > 1 {
		// The frame at a turn is shown once.
		for i := count - 2; i > 0; i-- {
			c.frames = append(c.frames, c.frames[i])
		}
		steps = 1 + t.passes*(count-1)
	}
	end := 0.0
	for _, frame := range c.frames {
		if t.ticks > 0 {
			end += t.ticks
		} else {
			end += ticks[frame]
		}
		c.ends = append(c.ends, end)
	}
	if t.passes > 0 {
		c.length = float64(float64(steps/len(c.frames))*end) + c.start(steps%len(c.frames))
	}
	return c
}

// start returns when a step of the first cycle begins.
func (c *clip) start(step int) float64 {
	if step == 0 {
		return 0
	}
	return c.ends[step-1]
}

// at returns the frame that shows at a time, and when it is due to change.
func (c *clip) at(time float64) (frame int, due float64) {
	time = min(max(time, 0)+slack, c.length-slack)
	period := c.ends[len(c.ends)-1]
	cycle := float64(math.Floor(time/period) * period)
	step, _ := slices.BinarySearch(c.ends[:len(c.ends)-1], time-cycle)
	return c.frames[step], cycle + c.ends[step]
}
