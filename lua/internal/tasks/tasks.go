// Package tasks is umg.task, umg.wait and umg.waitFor: coroutines that the engine resumes.
//
// A sleeping task is a delayed call on the bus, so it keeps its order among those of
// umg.after, stops with the pause, and is dropped with its entity. One that waits for
// an event is in that event's queue. Read tasks.go, then waiting.go.
package tasks

import (
	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/events"
	"github.com/umg/umg/lua/internal/vm"
)

const taskCost = 100

// A Task is the Go side of what umg.task returns.
type Task struct {
	Mod *bind.Mod
	Fn  *vm.Function
	// Entity is nil in a task that has none.
	Entity vm.Value
	// Thread is nil once the task has ended.
	Thread *vm.Thread
	// Timer wakes it, if it is asleep.
	Timer *bus.Timer

	value vm.Value
	// next is what it asked for as it yielded. Only a yield that succeeds may schedule it.
	next request
}

// A request is for so many ticks of sleep or, if topic is set, for an event.
type request struct {
	ticks int64
	topic *bus.Topic
}

// Class implements [bind.Object].
func (*Task) Class() *bind.Class { return taskClass }

// Value returns the task's one Lua value.
func (t *Task) Value() vm.Value { return t.value }

// EachValue implements [vm.Holder].
func (t *Task) EachValue(visit func(vm.Value)) {
	if t.Thread != nil {
		visit(t.Thread.Value())
		visit(t.Fn.Value())
		visit(t.Entity)
	}
}

// Cancel ends the task. One that is running goes on to its next wait.
func (t *Task) Cancel() {
	if t.Timer != nil {
		t.Timer.Cancel()
	}
	*t = Task{Mod: t.Mod, Entity: vm.Nil, value: t.value}
}

var taskClass = &bind.Class{
	Name: "umg.Task", Noun: "a task", Doc: "A function that runs over many ticks.",
	Methods: []bind.Func{{Name: "cancel", Writes: true, Doc: "Ends it at the wait that it is in or, if it is running, at its next.",
		Go: func(c bind.Call) int {
			bind.Self[*Task](c).Cancel()
			return 0
		}}},
}

// A Scheduler runs the tasks of one game.
type Scheduler struct {
	rt *bind.Runtime
	// Wake is the topic of sleeping tasks' delayed calls. It has no name, so no mod can reach it.
	Wake *bus.Topic

	running *Task
	thread  *vm.Thread // of the running task, which outlives its being cancelled
	runners map[*bind.Mod]*bind.Callback
	queues  map[*bus.Topic]*queue
}

// Declare gives tasks to a runtime that has no mods yet.
func Declare(rt *bind.Runtime) *Scheduler {
	s := &Scheduler{rt: rt, Wake: &bus.Topic{}, runners: map[*bind.Mod]*bind.Callback{}, queues: map[*bus.Topic]*queue{}}
	native.Must(rt.Bus.Listen(s.Wake, bus.Options{Name: "tasks"}, s.wake))
	rt.Roots = append(rt.Roots, s.roots)
	rt.Declare(bind.Library{
		Title:   "Tasks",
		Doc:     "A task is a function that can wait. It is saved where it waits, with its locals.",
		Classes: []*bind.Class{taskClass},
		Funcs: []bind.Func{
			{Name: "umg.task", Params: "ent: umg.Entity|function, body: (fun(ent: umg.Entity))?", Returns: "umg.Task", Writes: true, Go: s.task,
				Overloads: []string{"body: function"},
				Cure:      "write umg.task(function() ... end), with any entity before the function",
				Doc: "Runs a function now, as a coroutine, up to its first wait. Given an entity, it passes that on, and ends when that is deleted. " +
					"An error ends the task alone."},
			{Name: "umg.wait", Params: "seconds: number?", Go: s.wait,
				Doc: "In a task, sleeps in game time, as `umg.after` counts it. With no argument it sleeps until the next tick."},
			{Name: "umg.waitFor", Params: "event: string", Returns: "any ...", Go: s.waitFor,
				Doc: "In a task, sleeps until the event is next called, and returns its arguments. Tasks go on before the event's handlers run."},
		},
	})
	return s
}

// NewTask returns one that has ended, for the caller to fill in.
func (s *Scheduler) NewTask() *Task {
	t := &Task{Entity: vm.Nil}
	t.value = s.rt.NewObject(t)
	return t
}

func (s *Scheduler) task(c bind.Call) int {
	c.Bill(taskCost)
	t := s.NewTask()
	t.Mod, t.Fn = c.Mod, c.Function(1)
	if t.Fn == nil {
		t.Entity, t.Fn = c.Arg(1), c.Function(2)
	} else if !c.Arg(2).IsNil() {
		c.Fail("give it one function, after any entity")
	}
	if t.Fn == nil {
		c.Fail("give it a function after the entity")
	}
	s.Start(t)
	return c.Return(t.value)
}

// Start runs a task from the top of its function.
func (s *Scheduler) Start(t *Task) {
	t.Thread = s.rt.VM.NewCoroutine(t.Fn)
	if t.Entity.IsNil() {
		s.resume(t)
	} else {
		s.resume(t, t.Entity)
	}
}

// Ended says whether a task will never run again.
func (s *Scheduler) Ended(t *Task) bool {
	ref := t.Entity.Entity()
	return t.Thread == nil || t.Thread.Status() == vm.Dead || ref != nil && s.rt.World.Deleted(ref.Entity())
}

// resume runs a task up to its next wait, as a handler of its mod's.
func (s *Scheduler) resume(t *Task, args ...vm.Value) {
	if s.Ended(t) {
		t.Cancel()
		return
	}
	runner, err := s.runner(t.Mod)
	if err != nil {
		s.stop(t, err)
		return
	}
	outer, outerThread, outerOrigin := s.running, s.thread, runner.Origin
	s.running, s.thread = t, t.Thread
	runner.Origin = t.origin()
	t.next = request{}
	runner.Run(args...)
	s.running, s.thread = outer, outerThread
	runner.Origin = outerOrigin
	s.schedule(t)
}

func (t *Task) origin() ecs.Origin {
	return ecs.Origin{Mod: t.Mod.Name, File: t.Fn.Proto.File, Line: t.Fn.Proto.Line}
}

// stop ends a task that cannot go on.
func (s *Scheduler) stop(t *Task, err error) {
	s.rt.Log.Error(&sim.Problem{Origin: t.origin(), Message: "this task is stopped: " + err.Error()})
	t.Cancel()
}

// runner returns the callback through which a mod's tasks run. A runaway switches it
// off, and then the next task gets a new one.
func (s *Scheduler) runner(m *bind.Mod) (*bind.Callback, error) {
	if runner := s.runners[m]; runner != nil {
		return runner, nil
	}
	resume := vm.NewNative("resume", func(c vm.Call) int { return c.Resume(s.thread, 1, false) }).Value()
	runner, err := s.rt.NewCallback(vm.NewNative("task", func(c vm.Call) int {
		if results := c.Invoke(resume, c.Args...); !results[0].Truthy() {
			s.rt.Report(s.rt.Problem(m.Name, c.Failure(s.thread, results[1])))
		}
		return 0
	}), ecs.Origin{Mod: m.Name, File: "tasks"})
	if err != nil {
		return nil, err
	}
	runner.OnCancel = func() { delete(s.runners, m) }
	s.runners[m] = runner
	return runner, nil
}

func (s *Scheduler) wait(c bind.Call) int {
	const never = 1 << 53
	if c.Number(1) < 0 {
		c.Fail("seconds must be 0 or more, not %s", bind.Describe(c.Arg(1)))
	}
	return s.yield(c, request{ticks: int64(min(events.TicksIn(c.Number(1)), never))})
}

func (s *Scheduler) waitFor(c bind.Call) int {
	if c.String(1) == "@draw" {
		c.Fail("tasks are part of the game, and do not run while it is drawn; wait for the next tick with umg.wait()")
	}
	return s.yield(c, request{topic: c.Event(1)})
}

func (s *Scheduler) yield(c bind.Call, next request) int {
	switch {
	case s.running == nil:
		c.Fail("only a task can wait; wrap this code in umg.task(function() ... end)")
	case c.Running() != s.thread:
		c.Fail("only a task itself can wait, not a handler or a coroutine that it has started; wrap this code in umg.task(function() ... end)")
	}
	s.running.next = next
	return c.Yield(nil)
}
