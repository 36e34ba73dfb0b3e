package bus

import (
	"fmt"
	"reflect"
	"slices"
	"sort"
)

// Topic is an event or a question in untyped form, as a scripting language
// sees it. A payload is a pointer to the topic's Go struct, or a [Foreign].
//
// For the host only.
type Topic struct {
	// Doc describes the topic to modders.
	Doc string
	// Script is the scripting language's own record of the topic.
	Script any

	name, mod   string
	reducer     *Reducer
	payload     reflect.Type
	result      reflect.Type
	handlers    []*Handler
	dispatching int
	walked      bool // a dispatch has ranged over this very slice, so it must be copied to be changed

	// addedInPlay says that Go defined it after the game began, and inherited that it did so in an earlier game.
	addedInPlay, inherited bool
}

// Foreign is a payload made by a scripting language.
//
// For the host only.
type Foreign interface {
	// Decode fills the struct that a Go handler expects.
	Decode(into any) error
}

// Define adds an event or, given a reducer, a question.
func (d *Dispatcher) Define(name string, reducer *Reducer) (*Topic, error) {
	if taken := d.topics[name]; taken != nil {
		return nil, fmt.Errorf("%q is already defined by %s; choose another name", name, taken.mod)
	}
	q := d.quota()
	if q.topics >= maxTopics {
		return nil, q.exceeded(maxTopics, "events and questions", "define each once, and pass what varies as an argument")
	}
	q.topics++
	topic := &Topic{name: name, mod: d.mod, reducer: reducer}
	d.topics[name] = topic
	return topic, nil
}

// Name returns the name that the topic was defined with.
func (t *Topic) Name() string { return t.name }

// Mod returns the mod that defined the topic.
func (t *Topic) Mod() string { return t.mod }

// Reducer returns how a question's answers combine, or nil for an event.
func (t *Topic) Reducer() *Reducer { return t.reducer }

// GoTypes returns the struct of arguments and the type of answer that Go uses
// for the topic. Each is nil if there is none.
func (t *Topic) GoTypes() (payload, result reflect.Type) { return t.payload, t.result }

// Handlers returns the topic's handlers in the order that they run.
func (t *Topic) Handlers() []*Handler { return slices.Clone(t.handlers) }

// Listen adds a handler to a topic. A dispatch that is under way misses it.
func (d *Dispatcher) Listen(t *Topic, options Options, run Func) (*Handler, error) {
	h, err := d.Callback(options, run)
	if err != nil {
		return nil, err
	}
	h.topic = t
	at := sort.Search(len(t.handlers), func(i int) bool { return t.handlers[i].options.Order > options.Order })
	t.handlers = slices.Insert(t.editable(), at, h)
	return h, nil
}

// editable returns a handler list that no dispatch is walking.
func (t *Topic) editable() []*Handler {
	if t.dispatching > 0 && t.walked {
		t.walked = false
		return slices.Clone(t.handlers)
	}
	return t.handlers
}

// Dispatch runs the handlers whose filters match subject, the id in the first
// argument, and returns their combined answer. Their errors go to
// [Hooks.Failed]; its own error means that calls nest without end, or that a
// reducer failed.
func (d *Dispatcher) Dispatch(t *Topic, subject uint64, payload any) (Reply, error) {
	if len(t.handlers) == 0 {
		return nil, nil
	}
	if err := d.checkDepth(t); err != nil {
		return nil, err
	}
	t.dispatching++
	t.walked = true
	defer func() { t.dispatching-- }()

	var total Reply
	answered := false
	for _, h := range t.handlers {
		if !h.Accepts(subject) {
			continue
		}
		reply, ok := h.call(payload)
		if d.runaway != nil {
			break
		}
		switch {
		case !ok || t.reducer == nil:
		case !answered:
			total, answered = reply, true
		default:
			var err error
			total, err = d.fold(t.reducer, total, reply)
			if err != nil {
				return nil, err
			}
		}
	}
	return total, nil
}

// Heard says whether the topic has any handler at all.
func (t *Topic) Heard() bool { return len(t.handlers) > 0 }
