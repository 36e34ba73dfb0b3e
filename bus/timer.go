package bus

import (
	"cmp"
	"container/heap"
	"slices"
)

// Timer is a delayed call. Calls due in the same tick run in the order that
// they were made. Its fields are for reading, and for [Dispatcher.RestoreTimers].
//
// For the host only.
type Timer struct {
	ID      uint64
	Due     int64 // the tick
	Mod     string
	Topic   *Topic
	Subject uint64
	Payload any

	waiting *timerHeap // nil once run or cancelled
	index   int
	quota   *quota // counts it while it waits
}

// After dispatches a topic this many ticks from now, and never sooner than the next.
func (d *Dispatcher) After(ticks int64, t *Topic, subject uint64, payload any) (*Timer, error) {
	q := d.quota()
	if q.timers >= maxTimers {
		return nil, q.exceeded(maxTimers, "delayed calls waiting", "cancel old ones, or count down in a component")
	}
	d.lastTimer++
	timer := &Timer{ID: d.lastTimer, Due: d.now + max(ticks, 1), Mod: d.mod, Topic: t, Subject: subject, Payload: payload, quota: q}
	heap.Push(&d.timers, timer)
	return timer, nil
}

// Cancel drops the call. It is harmless once the call has run.
func (t *Timer) Cancel() {
	if t.waiting != nil {
		heap.Remove(t.waiting, t.index)
	}
}

// Advance sets the clock to tick and makes the calls that are due.
func (d *Dispatcher) Advance(tick int64) {
	d.now = tick
	for len(d.timers) > 0 && d.timers[0].Due <= tick {
		timer := heap.Pop(&d.timers).(*Timer)
		if d.hooks.Stale == nil || !d.hooks.Stale(timer.Payload) {
			_, err := d.Dispatch(timer.Topic, timer.Subject, timer.Payload)
			d.fail(err)
		}
	}
}

// Timers returns the waiting calls, soonest first, and the last ID given out.
func (d *Dispatcher) Timers() (waiting []*Timer, lastID uint64) {
	return slices.SortedFunc(slices.Values(d.timers), compareTimers), d.lastTimer
}

// RestoreTimers sets the clock to tick and replaces the waiting calls with
// what [Dispatcher.Timers] once returned.
func (d *Dispatcher) RestoreTimers(tick int64, waiting []*Timer, lastID uint64) {
	for len(d.timers) > 0 {
		d.timers.Pop()
	}
	d.now, d.lastTimer = tick, lastID
	for _, timer := range waiting {
		timer.quota = d.quotaOf(holder{timer.Mod, timer.Mod})
		heap.Push(&d.timers, timer)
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
	timer.quota.timers++
	*h = append(*h, timer)
}

func (h *timerHeap) Pop() any {
	last := len(*h) - 1
	timer := (*h)[last]
	(*h)[last] = nil
	timer.waiting = nil
	timer.quota.timers--
	*h = (*h)[:last]
	return timer
}
