package lockstep

import (
	"slices"
	"time"
)

const (
	// maxBuffer is the most delay that is added to smooth a connection. What comes later still is a stall.
	maxBuffer = 200 * time.Millisecond
	// slew is how far the delay moves for each message, so that the game never jumps.
	slew = 2 * time.Millisecond
	// jitterSamples are the latest messages that count, and jitterShare those of them that should be in time.
	jitterSamples = 120
	jitterShare   = 0.95
)

// arrival is when what a poll finds is taken to have come. A machine that polls seldom, as at
// a low frame rate, must not take that for jitter and add to its own delay.
func arrival(lastPoll, now time.Duration) time.Duration { return min(lastPoll+Tick, now) }

// jitterBuffer finds when to act on a sender's messages, so that they keep the
// spacing that they were sent with. The two clocks need not agree.
type jitterBuffer struct {
	// lags are each a time of arrival less a time of sending; sorted has them in order.
	lags, sorted []time.Duration
	offset       time.Duration
}

func (j *jitterBuffer) arrived(sent, now time.Duration) {
	if len(j.lags) == jitterSamples {
		at, _ := slices.BinarySearch(j.sorted, j.lags[0])
		j.sorted = slices.Delete(j.sorted, at, at+1)
		j.lags = j.lags[1:]
	}
	lag := now - sent
	at, _ := slices.BinarySearch(j.sorted, lag)
	j.sorted = slices.Insert(j.sorted, at, lag)
	j.lags = append(j.lags, lag)
	if len(j.lags) == 1 {
		j.offset = lag
	}
	least, goal := j.sorted[0], j.sorted[int(jitterShare*float64(len(j.sorted)-1))]
	j.offset += min(max(goal-j.offset, -slew), slew)
	j.offset = min(max(j.offset, least), least+maxBuffer)
}

// lateness is how long ago a message was due. It is negative until then.
func (j *jitterBuffer) lateness(sent, now time.Duration) time.Duration { return now - sent - j.offset }
