package vm

import (
	"math/rand/v2"
	"time"
)

// sampleInterval is the mean of the instructions between two samples.
const sampleInterval = 200

// A sampler tells where Lua's time goes. Each call of a native function is timed, since
// its bill says little of that. The rest is put down to the lines at which samples fall,
// and for those to be fair the compiler gives every statement a meter of its own.
//
// It slows Lua several times over, but leaves its own time out.
type sampler struct {
	// take is given a time that is owed to the running frames.
	take func(took time.Duration)

	phase phase
	since time.Duration // from the epoch
	// unplaced is the interpreter's time since the last sample.
	unplaced time.Duration
	// overhead is what it takes to read the clock.
	overhead time.Duration
}

type phase uint8

const (
	outside phase = iota
	interpreting
	inNative
)

func newSampler(take func(time.Duration)) *sampler {
	s := &sampler{take: take, overhead: time.Second}
	for range 100 {
		start := time.Since(epoch)
		s.overhead = min(s.overhead, time.Since(epoch)-start)
	}
	return s
}

// Sampling says whether the machine is being profiled.
func (m *Machine) Sampling() bool { return m.sampler != nil }

// enter ends a phase, and returns which it was.
func (s *sampler) enter(next phase) (previous phase) {
	took := max(time.Since(epoch)-s.since-s.overhead, 0)
	previous, s.phase = s.phase, next
	switch previous {
	case interpreting:
		s.unplaced += took
	case inNative:
		s.take(took)
	}
	s.since = time.Since(epoch)
	return previous
}

// sample returns how many instructions should pass before the next. That varies, so as not
// to keep step with a loop.
func (s *sampler) sample() int64 {
	if s.phase == interpreting {
		s.enter(outside)
		s.take(s.unplaced)
		s.unplaced = 0
		s.enter(interpreting)
	}
	return 1 + rand.Int64N(2*sampleInterval)
}

// timed returns a Native that tells s when it starts and ends.
func (s *sampler) timed(native Native) Native {
	return func(c Call) int {
		defer s.enter(s.enter(inNative))
		return native(c)
	}
}
