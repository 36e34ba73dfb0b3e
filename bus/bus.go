// Package bus carries typed events and questions between Go and mods, and is
// the scheduler: a system is a handler with an order.
//
//   - To announce something: [DefineEvent], then [Event.Call] or [Event.After].
//   - To collect opinions: [DefineQuestion], then [Question.Ask].
//   - To use what another mod defined: [FindEvent] and [FindQuestion].
//
// Names marked "for the host only" may change in any release. They are reached
// through a [Dispatcher], which a native module is never given.
//
// A bus belongs to one goroutine.
//
// Start at bus.go, the typed face. topic.go and handler.go dispatch a call,
// and timer.go delays one. quota.go and runaway.go are the limits.
package bus

import (
	"fmt"
	"reflect"
	"unsafe"
)

// Bus is one module's connection to the shared bus. Events, handlers and
// delayed calls made through it belong to that module.
type Bus struct{ dispatcher *Dispatcher }

// Handle stands for a handler or a delayed call.
type Handle interface {
	// Cancel stops it for good, even in the middle of a call. Doing so twice is harmless.
	Cancel()
}

// Event is a topic whose arguments are the fields of the struct T, in order.
// If the first field is an id (any uint64 type), handler filters see it.
type Event[T any] struct{ typed[T] }

// Answer is what a question may be answered with in Go.
type Answer interface{ bool | float64 | string }

// Question is a topic that takes arguments as an [Event] does, and whose
// handlers answer with an R.
type Question[T any, R Answer] struct{ typed[T] }

// DefineEvent adds an event.
func DefineEvent[T any](b *Bus, name, doc string) (*Event[T], error) {
	if err := define(b, name, doc, nil); err != nil {
		return nil, err
	}
	return FindEvent[T](b, name)
}

// DefineQuestion adds a question.
func DefineQuestion[T any, R Answer](b *Bus, name string, reducer *Reducer, doc string) (*Question[T, R], error) {
	if err := define(b, name, doc, reducer); err != nil {
		return nil, err
	}
	return FindQuestion[T, R](b, name)
}

// FindEvent returns an event that Go or a mod has defined. All of Go must use
// the same T for it.
func FindEvent[T any](b *Bus, name string) (*Event[T], error) {
	event := &Event[T]{}
	return event, event.bind(b, name, nil)
}

// FindQuestion is [FindEvent] for questions.
func FindQuestion[T any, R Answer](b *Bus, name string) (*Question[T, R], error) {
	question := &Question[T, R]{}
	return question, question.bind(b, name, reflect.TypeFor[R]())
}

// On adds a handler.
func (e *Event[T]) On(options Options, handle func(T)) (Handle, error) {
	return e.listen(options, func(args T) Reply {
		handle(args)
		return nil
	})
}

// Heard says whether there is any handler, so that a hot loop can skip
// preparing arguments.
func (e *Event[T]) Heard() bool { return e.topic.Heard() }

// Call runs the matching handlers now. It allocates nothing.
func (e *Event[T]) Call(args T) {
	if e.Heard() {
		e.dispatch(args)
	}
}

// After calls the event this many ticks from now, and never sooner than the next.
func (e *Event[T]) After(ticks int64, args T) (Handle, error) {
	return asHandle(e.dispatcher.After(ticks, e.topic, e.subject(&args), &args))
}

// Answer adds an answerer, which returns false to give no opinion.
func (q *Question[T, R]) Answer(options Options, answer func(T) (R, bool)) (Handle, error) {
	return q.listen(options, func(args T) Reply {
		if result, ok := answer(args); ok {
			return Reply{result}
		}
		return nil
	})
}

// Heard says whether there is any answerer.
func (q *Question[T, R]) Heard() bool { return q.topic.Heard() }

// Ask returns the combined answer, and false if nobody gave one.
func (q *Question[T, R]) Ask(args T) (result R, answered bool) {
	if q.Heard() {
		result, answered = q.dispatch(args).First().(R)
	}
	return result, answered
}

// typed is what events and questions have in common.
type typed[T any] struct {
	dispatcher *Dispatcher
	topic      *Topic
	hasSubject bool
	spare      []*T // payloads to reuse; more than one when calls nest
}

func define(b *Bus, name, doc string, reducer *Reducer) error {
	topic, err := b.dispatcher.Define(name, reducer)
	if err == nil {
		topic.Doc = doc
	}
	return err
}

func (t *typed[T]) bind(b *Bus, name string, result reflect.Type) error {
	topic := b.dispatcher.topics[name]
	payload := reflect.TypeFor[T]()
	switch {
	case topic == nil:
		return fmt.Errorf("%q is not defined; look for a mod's events from @load on", name)
	case (topic.reducer == nil) != (result == nil):
		return fmt.Errorf("%q cannot be both an event and a question", name)
	case payload.Kind() != reflect.Struct:
		return fmt.Errorf("the arguments of %q must be a struct, not %v", name, payload)
	case topic.payload != nil && (topic.payload != payload || topic.result != result):
		return fmt.Errorf("%q is already used with %v; use the same Go types", name, topic.payload)
	}
	topic.payload, topic.result = payload, result
	t.dispatcher, t.topic = b.dispatcher, topic
	t.hasSubject = payload.NumField() > 0 && payload.Field(0).Type.Kind() == reflect.Uint64
	return nil
}

// subject reads the first field without reflection, as events fire per bullet.
func (t *typed[T]) subject(args *T) uint64 {
	if !t.hasSubject {
		return 0
	}
	return *(*uint64)(unsafe.Pointer(args))
}

func (t *typed[T]) dispatch(args T) Reply {
	var payload *T
	if last := len(t.spare) - 1; last >= 0 {
		payload, t.spare = t.spare[last], t.spare[:last]
	} else {
		payload = new(T)
	}
	*payload = args
	reply, err := t.dispatcher.Dispatch(t.topic, t.subject(payload), payload)
	t.spare = append(t.spare, payload)
	t.dispatcher.fail(err)
	return reply
}

func (t *typed[T]) listen(options Options, handle func(T) Reply) (Handle, error) {
	return asHandle(t.dispatcher.Listen(t.topic, options, func(payload any) (Reply, error) {
		args, ok := payload.(*T)
		if !ok {
			args = new(T)
			if err := payload.(Foreign).Decode(args); err != nil {
				return nil, err
			}
		}
		return handle(*args), nil
	}))
}

// asHandle keeps a nil pointer from becoming a Handle that is not nil.
func asHandle(h Handle, err error) (Handle, error) {
	if err != nil {
		return nil, err
	}
	return h, nil
}
