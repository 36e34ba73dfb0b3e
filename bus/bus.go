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
// and timer.go delays one. payload.go matches Go's structs to topics. quota.go,
// runaway.go and guard.go are the limits.
package bus

import (
	"cmp"
	"errors"
	"fmt"
	"math"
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
	if err := define(b, name, doc, nil, reflect.TypeFor[T](), nil); err != nil {
		return &Event[T]{refused[T](b, name, err)}, err
	}
	return FindEvent[T](b, name)
}

// DefineQuestion adds a question.
func DefineQuestion[T any, R Answer](b *Bus, name string, reducer *Reducer, doc string) (*Question[T, R], error) {
	if err := define(b, name, doc, reducer, reflect.TypeFor[T](), reflect.TypeFor[R]()); err != nil {
		return &Question[T, R]{refused[T](b, name, err)}, err
	}
	return FindQuestion[T, R](b, name)
}

// FindEvent returns an event that Go or a mod has defined. A mod's gets T as its
// struct, unless its list of arguments contradicts that.
//
// If the event has a struct already, T may be another whose fields have the names
// and types of its first few. That serves to hear the event, but not to call it.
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
	if e == nil {
		return nil, errNoTopic
	}
	if handle == nil {
		return nil, fmt.Errorf("the handler of %q is nil", e.name)
	}
	return e.listen(options, func(args T) Reply {
		handle(args)
		return nil
	})
}

// Heard says whether there is any handler, so that a hot loop can skip
// preparing arguments.
func (e *Event[T]) Heard() bool { return e == nil || e.heard() }

// Call runs the matching handlers now. It allocates nothing.
func (e *Event[T]) Call(args T) {
	if e == nil {
		failAlone(errNoTopic)
	} else if e.heard() {
		e.dispatch(args)
	}
}

// After calls the event this many ticks from now, and never sooner than the next.
// A save keeps the call, and fails if that would lose a field that Lua cannot see.
func (e *Event[T]) After(ticks int64, args T) (Handle, error) {
	if e == nil {
		return nil, errNoTopic
	}
	if err := e.checkCall(); err != nil {
		return nil, err
	}
	if locked := e.dispatcher.hooks.Locked; locked != nil && locked() != nil {
		return nil, locked()
	}
	return asHandle(e.dispatcher.After(min(ticks, never), e.topic, e.subject(&args), &args))
}

// Answer adds an answerer, which returns false to give no opinion.
func (q *Question[T, R]) Answer(options Options, answer func(T) (R, bool)) (Handle, error) {
	if q == nil {
		return nil, errNoTopic
	}
	if answer == nil {
		return nil, fmt.Errorf("the answerer of %q is nil", q.name)
	}
	return q.listen(options, func(args T) Reply {
		if result, ok := answer(args); ok {
			return Reply{result}
		}
		return nil
	})
}

// Heard says whether there is any answerer.
func (q *Question[T, R]) Heard() bool { return q == nil || q.heard() }

// Ask returns the combined answer, and false if nobody gave one.
func (q *Question[T, R]) Ask(args T) (result R, answered bool) {
	if q == nil {
		failAlone(errNoTopic)
	} else if q.heard() {
		result, answered = q.dispatch(args).First().(R)
	}
	return result, answered
}

// never is a delay that no game outlasts, and no clock overflows with.
const never = 1 << 60

// typed is what events and questions have in common.
type typed[T any] struct {
	dispatcher *Dispatcher
	name       string
	topic      *Topic
	// refusal says why no call can be made. If there is no topic, none can be heard either.
	refusal    error
	hasSubject bool
	spare      []*T // payloads to reuse; more than one when calls nest
}

// refused stands for a topic that could not be defined, so that each use says why.
func refused[T any](b *Bus, name string, why error) typed[T] {
	return typed[T]{dispatcher: b.connection(), name: name, refusal: why}
}

func define(b *Bus, name, doc string, reducer *Reducer, payload, result reflect.Type) error {
	d := b.connection()
	if d == nil {
		return errNoBus
	}
	if name == "" {
		return errors.New(`an event or a question needs a name, such as "module:thing"`)
	}
	if err := cmp.Or(d.ended, checkStruct(name, payload), checkReducer(reducer, result)); err != nil {
		return err
	}
	if t := d.topics[name]; t != nil && t.inherited && t.payload == payload && t.result == result {
		t.Doc, t.reducer, t.inherited = doc, reducer, false
		return nil
	}
	topic, err := d.Define(name, reducer)
	if err == nil {
		topic.Doc, topic.addedInPlay = doc, d.playing
	}
	return err
}

func (t *typed[T]) bind(b *Bus, name string, result reflect.Type) error {
	d, payload := b.connection(), reflect.TypeFor[T]()
	t.dispatcher, t.name = d, name
	if d == nil {
		return errNoBus
	}
	topic := d.topics[name]
	t.refusal = cmp.Or(d.ended, checkStruct(name, payload))
	if t.refusal == nil && topic == nil {
		t.refusal = fmt.Errorf("%q is not defined; look for a mod's events from @load on", name)
	}
	if t.refusal != nil {
		return t.refusal
	}
	view, err := topic.adopt(d, payload, result)
	if err != nil {
		t.refusal = err
		return err
	}
	t.topic = topic
	t.hasSubject = payload.NumField() > 0 && payload.Field(0).Type.Kind() == reflect.Uint64
	if view {
		t.refusal = fmt.Errorf("%q can be heard with %v, but called only with the struct that it was defined with", name, payload)
	}
	return nil
}

func (t *typed[T]) checkCall() error {
	if t.refusal != nil || t.topic == nil {
		return cmp.Or(t.refusal, errNoTopic)
	}
	return t.dispatcher.ended
}

// heard is true too of a call that would be refused, so that the caller goes on to learn of it.
func (t *typed[T]) heard() bool { return t.checkCall() != nil || t.topic.Heard() }

// subject reads the first field without reflection, as events fire per bullet.
func (t *typed[T]) subject(args *T) uint64 {
	if !t.hasSubject {
		return 0
	}
	return *(*uint64)(unsafe.Pointer(args))
}

func (t *typed[T]) dispatch(args T) Reply {
	if err := t.checkCall(); err != nil {
		if t.dispatcher == nil {
			failAlone(err)
		} else {
			t.dispatcher.fail(err)
		}
		return nil
	}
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
	d := t.dispatcher
	if err := t.checkOptions(options); err != nil {
		return nil, err
	}
	if options.Filter != nil {
		options.Filter = &guardedFilter{options.Filter, &Handler{owner: d, options: Options{Name: options.Name}}}
	}
	return asHandle(d.Listen(t.topic, options, func(payload any) (Reply, error) {
		if args, ok := payload.(*T); ok {
			return handle(*args), nil
		}
		if foreign, ok := payload.(Foreign); ok {
			payload = reflect.New(t.topic.payload).Interface()
			if err := foreign.Decode(payload); err != nil {
				return nil, fmt.Errorf("a Go handler of %q: %w", t.name, err)
			}
		}
		return handle(*(*T)(reflect.ValueOf(payload).UnsafePointer())), nil // T is the topic's struct, or its start
	}))
}

func (t *typed[T]) checkOptions(options Options) error {
	d := t.dispatcher
	switch {
	case t.topic == nil:
		return t.checkCall()
	case d.ended != nil:
		return d.ended
	case math.IsNaN(options.Order):
		return fmt.Errorf("the order of a handler of %q is NaN; give a number", t.name)
	case options.Filter != nil && d.hooks.CheckFilter != nil:
		return d.hooks.CheckFilter(options.Filter)
	}
	return nil
}

// asHandle keeps a nil pointer from becoming a Handle that is not nil.
func asHandle(h Handle, err error) (Handle, error) {
	if err != nil {
		return nil, err
	}
	return h, nil
}
