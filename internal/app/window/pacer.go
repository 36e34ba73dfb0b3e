package window

import (
	"time"

	"github.com/umg/umg/engine/native"
)

const (
	tickLength = time.Second / native.TickRate
	// maxLag is the most lost time that is made up for; after a longer stall the game just resumes.
	maxLag = 15 * tickLength
	// maxWork is how long ticks may keep a frame waiting. Past it the game slows
	// down, rather than falling ever further behind.
	maxWork = 2 * tickLength
)

// pacer fits fixed ticks to frames of any length.
type pacer struct {
	last time.Time
	lag  time.Duration // real time that no tick has played yet
}

// run calls tick as often as is due, or until it returns false.
func (p *pacer) run(now func() time.Time, tick func() bool) {
	start := now()
	if p.last.IsZero() {
		p.last = start.Add(-tickLength)
	}
	p.lag = min(p.lag+start.Sub(p.last), maxLag)
	p.last = start
	for p.lag >= tickLength {
		p.lag -= tickLength
		if !tick() || now().Sub(start) > maxWork {
			p.lag %= tickLength
		}
	}
}

// between returns the share of a tick that has passed since the last was due.
func (p *pacer) between() float64 { return float64(p.lag) / float64(tickLength) }
