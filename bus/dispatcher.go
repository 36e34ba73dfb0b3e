package bus

import (
	"maps"
	"reflect"
	"slices"
)

// Dispatcher is one mod's connection to the bus in untyped form, which drives it
// and binds a scripting language. Topics, handlers and timers made through it
// belong to that mod.
//
// For the host only.
type Dispatcher struct {
	*shared
	mod       string
	lastQuota *quota // saves a lookup for each delayed call
}

type shared struct {
	hooks   Hooks
	watcher Watcher
	topics  map[string]*Topic
	quotas  map[holder]*quota

	running []*Handler // outermost first
	runaway *runaway

	playing bool
	ended   error

	now       int64
	lastTimer uint64
	timers    timerHeap
}

// Hooks connect a bus to its host. Any may be nil.
//
// For the host only.
type Hooks struct {
	// Settle runs after each outermost handler.
	Settle func()
	// Failed receives each handler's error or panic. The other handlers still run.
	Failed func(*Handler, error)
	// Stale says whether a delayed call has lost its point and should be dropped.
	Stale func(payload any) bool
	// Recovered words a panic, while its stack is still there.
	Recovered func(cause any) error
	// Suits says why a Go struct cannot carry the arguments of a script's topic.
	Suits func(*Topic, reflect.Type) error
	// Locked says why Go cannot delay a call just now.
	Locked func() error
	// CheckFilter says why a Go handler cannot have this filter.
	CheckFilter func(Filter) error
}

// Watcher is told as each handler starts and ends. The calls nest.
//
// For the host only.
type Watcher interface {
	Enter(*Handler)
	Leave(*Handler)
}

// NewDispatcher returns an empty bus, connected as mod.
//
// For the host only.
func NewDispatcher(mod string, hooks Hooks) *Dispatcher {
	return &Dispatcher{shared: &shared{hooks: hooks, topics: map[string]*Topic{}, quotas: map[holder]*quota{}}, mod: mod}
}

// Public returns the same connection as a native module gets it.
func (d *Dispatcher) Public() *Bus { return &Bus{d} }

// For returns another mod's connection to the same bus.
func (d *Dispatcher) For(mod string) *Dispatcher { return &Dispatcher{shared: d.shared, mod: mod} }

// Watch replaces the watcher; nil removes it. Call it between dispatches.
func (d *Dispatcher) Watch(w Watcher) { d.watcher = w }

// Topic returns the event or question with this name, or nil.
func (d *Dispatcher) Topic(name string) *Topic { return d.topics[name] }

// Topics returns every event and question, by name.
func (d *Dispatcher) Topics() []*Topic {
	var topics []*Topic
	for _, name := range slices.Sorted(maps.Keys(d.topics)) {
		topics = append(topics, d.topics[name])
	}
	return topics
}

// Running returns the innermost handler that is running, or nil.
func (d *Dispatcher) Running() *Handler {
	if len(d.running) == 0 {
		return nil
	}
	return d.running[len(d.running)-1]
}

// fail blames an error that has no other way out on the running handler.
func (d *Dispatcher) fail(err error) {
	if err == nil || d.hooks.Failed == nil {
		return
	}
	culprit := d.Running()
	if culprit == nil {
		culprit = &Handler{owner: d}
	}
	d.hooks.Failed(culprit, err)
}
