// Package bus carries typed events and questions between Go and mods, and is
// the scheduler: a system is a handler with an order.
//
//   - To announce something: [DefineEvent], then [Event.Call] or [Event.After].
//   - To collect opinions: [DefineQuestion], then [Question.Ask].
//   - To use what another mod defined: [FindEvent] and [FindQuestion].
//   - To bind a scripting language: [Topic], which is the untyped form of both.
//
// A bus belongs to one goroutine.
package bus

import (
	"fmt"
	"maps"
	"slices"
)

// Bus is one mod's connection to the shared bus. Topics, handlers and timers
// made through it belong to that mod.
type Bus struct {
	*shared
	mod string
}

type shared struct {
	hooks    Hooks
	watcher  Watcher
	topics   map[string]*Topic
	handlers int

	running []*Handler // outermost first
	runaway *runaway

	now       int64
	lastTimer uint64
	timers    timerHeap
}

// Hooks connect a bus to its host. Any may be nil.
type Hooks struct {
	// Settle runs after each outermost handler.
	Settle func()
	// Failed receives each handler's error or panic. The other handlers still run.
	Failed func(*Handler, error)
	// Stale says whether a delayed call has lost its point and should be dropped.
	Stale func(payload any) bool
}

// Watcher is told as each handler starts and ends. The calls nest.
type Watcher interface {
	Enter(*Handler)
	Leave(*Handler)
}

// New returns an empty bus, connected as mod.
func New(mod string, hooks Hooks) *Bus {
	return &Bus{&shared{hooks: hooks, topics: map[string]*Topic{}}, mod}
}

// For returns another mod's connection to the same bus.
func (b *Bus) For(mod string) *Bus { return &Bus{b.shared, mod} }

// Watch replaces the watcher; nil removes it. Call it between dispatches.
func (b *Bus) Watch(w Watcher) { b.watcher = w }

// Topic returns the event or question with this name, or nil.
func (b *Bus) Topic(name string) *Topic { return b.topics[name] }

// Topics returns every event and question, by name.
func (b *Bus) Topics() []*Topic {
	var topics []*Topic
	for _, name := range slices.Sorted(maps.Keys(b.topics)) {
		topics = append(topics, b.topics[name])
	}
	return topics
}

// Running returns the innermost handler that is running, or nil.
func (b *Bus) Running() *Handler {
	if len(b.running) == 0 {
		return nil
	}
	return b.running[len(b.running)-1]
}

// fail blames an error that has no other way out on the running handler.
func (b *Bus) fail(err error) {
	if err == nil || b.hooks.Failed == nil {
		return
	}
	culprit := b.Running()
	if culprit == nil {
		culprit = &Handler{bus: b}
	}
	b.hooks.Failed(culprit, err)
}

func tooMany(what string, limit int, cure string) error {
	return fmt.Errorf("more than %d %s; %s", limit, what, cure)
}
