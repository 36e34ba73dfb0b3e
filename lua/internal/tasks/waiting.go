package tasks

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

// A queue has the tasks that wait for one event, in the order that they began to. It has
// one handler, before all others, so a task never wakes to a call that is already under way.
type queue struct {
	handler *bus.Handler
	tasks   []*Task
	// sweepAt is the length at which those that have ended are next taken out.
	sweepAt int
}

// schedule files a task that has just yielded. A bare coroutine.yield sleeps for a tick.
func (s *Scheduler) schedule(t *Task) {
	var err error
	switch {
	case s.Ended(t):
		t.Cancel()
	case t.next.topic != nil:
		err = s.Await(t, t.next.topic)
	default:
		// With the entity among its arguments, the call is dropped once that is deleted.
		t.Timer, err = t.Mod.Bus.After(t.next.ticks, s.Wake, 0, s.rt.NewArguments([]vm.Value{t.value, t.Entity}))
	}
	if err != nil {
		s.stop(t, err)
	}
}

func (s *Scheduler) wake(payload any) (bus.Reply, error) {
	t, _ := vm.As[*Task](payload.(*bind.Arguments).Values[0])
	t.Timer = nil
	s.resume(t)
	return nil, nil
}

// Await puts a task at the end of an event's queue.
func (s *Scheduler) Await(t *Task, topic *bus.Topic) error {
	q := s.queues[topic]
	if q == nil {
		handler, err := s.rt.Bus.Listen(topic, bus.Options{Name: "tasks", Order: math.Inf(-1)}, func(payload any) (bus.Reply, error) {
			s.hear(topic, payload)
			return nil, nil
		})
		if err != nil {
			return err
		}
		q = &queue{handler: handler}
		s.queues[topic] = q
	}
	if len(q.tasks) >= q.sweepAt {
		q.tasks = slices.DeleteFunc(q.tasks, s.Ended)
		q.sweepAt = 2*len(q.tasks) + 16
	}
	q.tasks = append(q.tasks, t)
	return nil
}

func (s *Scheduler) hear(topic *bus.Topic, payload any) {
	if s.rt.Drawing {
		return // a game without a window would not hear this call
	}
	q := s.queues[topic]
	woken := q.tasks
	q.tasks = nil
	args := s.rt.PayloadValues(topic, payload, nil)
	for _, t := range woken {
		s.resume(t, args...)
	}
	if len(q.tasks) == 0 && s.queues[topic] == q {
		q.handler.Cancel()
		delete(s.queues, topic)
	}
}

// Waiting visits the tasks that wait for events, by the event's name and then in order.
func (s *Scheduler) Waiting(visit func(*Task, *bus.Topic)) {
	byName := func(a, b *bus.Topic) int { return strings.Compare(a.Name(), b.Name()) }
	for _, topic := range slices.SortedFunc(maps.Keys(s.queues), byName) {
		for _, t := range s.queues[topic].tasks {
			if !s.Ended(t) {
				visit(t, topic)
			}
		}
	}
}

// ClearQueues forgets who waits for what, so that a load can say.
func (s *Scheduler) ClearQueues() {
	for _, q := range s.queues {
		q.handler.Cancel()
	}
	clear(s.queues)
}

func (s *Scheduler) roots(visit func(mod string, value vm.Value)) {
	s.Waiting(func(t *Task, _ *bus.Topic) { visit(t.Mod.Name, t.value) })
}
