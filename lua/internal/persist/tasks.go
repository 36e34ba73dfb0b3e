package persist

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/tasks"
	"github.com/umg/umg/lua/internal/vm"
)

// A waiter is a task's place in the queue of an event.
type waiter struct {
	topic *bus.Topic
	turn  int
}

// addTasks requires the sleeping ones too, so that a failure names the task and not its timer.
func (s *saver) addTasks() {
	timers, _ := s.rt.Bus.Timers()
	for _, timer := range timers {
		if timer.Topic == s.tasks.Wake && !s.rt.Stale(timer.Payload) {
			s.require(timer.Payload.(*bind.Arguments).Values[0])
		}
	}
	s.tasks.Waiting(func(t *tasks.Task, topic *bus.Topic) {
		s.awaited[t] = waiter{topic, len(s.awaited)}
		s.needTopic(topic.Name())
		s.require(t.Value())
	})
}

func (s *saver) task(t *tasks.Task) snapshot.Object {
	saved := snapshot.Object{Kind: snapshot.TaskObject}
	if s.tasks.Ended(t) {
		return saved
	}
	s.inCode = true
	saved.Items = s.values([]vm.Value{t.Thread.Value(), t.Fn.Value(), t.Entity})
	saved.Source = &snapshot.Source{Mod: t.Mod.Name, File: t.Fn.Proto.File, Line: t.Fn.Proto.Line}
	if w, waits := s.awaited[t]; waits {
		saved.Name, saved.ID = w.topic.Name(), uint64(w.turn)
	}
	return saved
}

func (r *restorer) task(at int) vm.Value {
	o, v := &r.objects[at], r.tasks.NewTask().Value()
	if o.Source == nil || r.Loaded(o.Source.Mod) {
		return v
	}
	if o.Name != "" {
		r.absent.roots = append(r.absent.roots, v)
	}
	return r.freeze(at, v)
}

func (r *restorer) fillTask(o *snapshot.Object, t *tasks.Task) {
	t.Cancel()
	if o.Source == nil {
		return
	}
	const thread, function, entity, parts = 0, 1, 2, 3
	items := r.values(o.Items)
	if len(items) != parts || items[thread].Thread() == nil || items[function].Function() == nil ||
		!items[entity].IsNil() && items[entity].Entity() == nil || !r.Loaded(o.Source.Mod) {
		r.fail(snapshot.Damaged("a task"))
		return
	}
	t.Mod = r.rt.Mod(o.Source.Mod)
	t.Thread = items[thread].Thread()
	t.Fn = items[function].Function()
	t.Entity = items[entity]
}

// eachTask visits the saved tasks that have not ended.
func (r *restorer) eachTask(visit func(o *snapshot.Object, t *tasks.Task)) {
	for _, at := range r.used {
		if o := &r.objects[at]; o.Kind == snapshot.TaskObject {
			if t, _ := vm.As[*tasks.Task](r.made[at]); t.Thread != nil {
				visit(o, t)
			}
		}
	}
}

// installQueues comes after the world, as a task whose entity is gone has ended.
func (r *restorer) installQueues() {
	type savedWaiter struct {
		*snapshot.Object
		task *tasks.Task
	}
	var waiters []savedWaiter
	r.eachTask(func(o *snapshot.Object, t *tasks.Task) {
		if o.Name != "" && !r.tasks.Ended(t) {
			waiters = append(waiters, savedWaiter{o, t})
		}
	})
	slices.SortStableFunc(waiters, func(a, b savedWaiter) int { return cmp.Compare(a.ID, b.ID) })
	r.tasks.ClearQueues()
	for _, w := range waiters {
		if topic := r.rt.Bus.Topic(w.Name); topic != nil && topic.Reducer() == nil {
			r.fail(r.tasks.Await(w.task, topic))
			continue
		}
		w.task.Thread.Kill()
		cause := fmt.Sprintf("it waits for %q, which no mod defines any more", w.Name)
		if at, ok := snapshot.Index(w.Items[0], len(r.objects)); ok {
			r.drop(at, w.task.Thread, &loss{kind: lostCoroutine, source: w.Source, cause: cause})
		}
	}
	for _, h := range r.newHandles {
		if t, ok := vm.As[*tasks.Task](h.node.Value); ok && h.topic != nil {
			r.fail(r.tasks.Await(t, h.topic))
		}
	}
}

// settleTasks deals with those whose coroutines were dropped. While the code is being
// edited they start again, and it returns them.
func (r *restorer) settleTasks() (restarted []*tasks.Task) {
	r.eachTask(func(o *snapshot.Object, t *tasks.Task) {
		lost := r.dropped[t.Thread]
		if lost == nil && r.isFrozen(t.Thread.Value()) {
			lost = &loss{cause: "it is in the code of a mod that is not loaded"}
			at, _ := snapshot.Index(o.Items[0], len(r.objects))
			r.drop(at, t.Thread, lost)
		}
		if lost == nil {
			return
		}
		hasFunction := !r.isDropped(t.Fn.Value()) && !r.isFrozen(t.Fn.Value())
		if r.Reloading && hasFunction {
			lost.mended = true
			restarted = append(restarted, t)
			return
		}
		lost.kind, lost.source, lost.entity = lostTask, o.Source, t.Entity
		lost.name = fmt.Sprintf("the task at %s:%d", o.Source.File, o.Source.Line)
		lost.value = vm.Nil
		if hasFunction {
			lost.value = t.Fn.Value()
		} else if own := r.dropped[t.Fn]; own != nil {
			own.mended = true // one warning will do
		}
		t.Cancel()
	})
	return restarted
}
