package bus

import (
	"cmp"
	"container/heap"
	"slices"
)

const maxTimers = 1_000_000

// Timer is a delayed call. Calls due in the same tick run in the order that
// they were made. Its fields are for reading, and for [Bus.RestoreTimers].
type Timer struct {
	ID      uint64
	Due     int64 // the tick
	Mod     string
	Topic   *Topic
	Subject uint64
	Payload any

	waiting *timerHeap // nil once run or cancelled
	index   int
}

// After dispatches a topic this many ticks from now, and never sooner than the next.
func (b *Bus) After(ticks int64, t *Topic, subject uint64, payload any) (*Timer, error) {
	if len(b.timers) >= maxTimers {
		return nil, tooMany("delayed calls are waiting", maxTimers, "cancel old ones, or count down in a component")
	}
	b.lastTimer++
	timer := &Timer{ID: b.lastTimer, Due: b.now + max(ticks, 1), Mod: b.mod, Topic: t, Subject: subject, Payload: payload}
	heap.Push(&b.timers, timer)
	return timer, nil
}

// Cancel drops the call. It is harmless once the call has run.
func (t *Timer) Cancel() {
	if t.waiting != nil {
		heap.Remove(t.waiting, t.index)
	}
}

// Advance sets the clock to tick and makes the calls that are due.
func (b *Bus) Advance(tick int64) {
	b.now = tick
	for len(b.timers) > 0 && b.timers[0].Due <= tick {
		timer := heap.Pop(&b.timers).(*Timer)
		if b.hooks.Stale == nil || !b.hooks.Stale(timer.Payload) {
			_, err := b.Dispatch(timer.Topic, timer.Subject, timer.Payload)
			b.fail(err)
		}
	}
}

// Timers returns the waiting calls, soonest first, and the last ID given out.
func (b *Bus) Timers() (waiting []*Timer, lastID uint64) {
	return slices.SortedFunc(slices.Values(b.timers), compareTimers), b.lastTimer
}

// RestoreTimers sets the clock to tick and replaces the waiting calls with
// what [Bus.Timers] once returned.
func (b *Bus) RestoreTimers(tick int64, waiting []*Timer, lastID uint64) {
	for len(b.timers) > 0 {
		b.timers.Pop()
	}
	b.now, b.lastTimer = tick, lastID
	for _, timer := range waiting {
		heap.Push(&b.timers, timer)
	}
}

func compareTimers(a, b *Timer) int {
	return cmp.Or(cmp.Compare(a.Due, b.Due), cmp.Compare(a.ID, b.ID))
}

type timerHeap []*Timer

func (h timerHeap) Len() int           { return len(h) }
func (h timerHeap) Less(i, j int) bool { return compareTimers(h[i], h[j]) < 0 }

func (h timerHeap) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].index, h[j].index = i, j
}

func (h *timerHeap) Push(item any) {
	timer := item.(*Timer)
	timer.waiting, timer.index = h, len(*h)
	*h = append(*h, timer)
}

func (h *timerHeap) Pop() any {
	last := len(*h) - 1
	timer := (*h)[last]
	(*h)[last], timer.waiting = nil, nil
	*h = (*h)[:last]
	return timer
}
