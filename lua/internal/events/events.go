// Package events gives mods the bus: events, questions, delayed calls and world time.
// How a handler is run, and how arguments cross, is package bind's.
//
// Read events.go first.
package events

import (
	"strings"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/world"
)

// Declare adds the libraries of events, questions and time.
func Declare(w *world.Binding) {
	w.Declare(eventLibrary(w))
	w.Declare(questionLibrary(w))
	w.Declare(timeLibrary)
	w.Declare(runLibrary)
	w.Stale = func(payload any) bool { return stale(w.World, payload) }
}

const listenParams = "order: number|umg.HandlerOptions|function, handler: function|number|umg.HandlerOptions?"

const listenCure = "give the name, any order or options, then a function that is already defined"

func eventLibrary(w *world.Binding) bind.Library {
	return bind.Library{
		Title: "Events",
		Classes: []*bind.Class{bind.HandleClass, timerClass, {
			Name: "umg.HandlerOptions", Noun: "a table of options", Plain: true, Doc: "When a handler or an answer runs.", Fields: []bind.Field{
				{Name: "order", Type: "number?", Doc: "Lower runs first, and equal orders run in registration order. The default is 0."},
				{Name: "with", Type: "string[]|umg.Group?", Doc: "Runs it only if the first argument is an entity with all of these components."},
			}}},
		Funcs: []bind.Func{
			{Name: "umg.defineEvent", Params: "name: string, arguments: string[]?", Writes: true, Declares: true, Go: func(c bind.Call) int {
				c.Define(nil, c.Arg(2))
				return 0
			}, Doc: "Defines an event. Arguments such as `\"target: entity\"` or `\"seconds: number?\"` are checked on every call."},
			{Name: "umg.on", Params: "event: string, " + listenParams, Returns: "umg.Handle", Writes: true, Declares: true,
				Overloads: []string{"event: string, handler: function"},
				Cure:      listenCure,
				Go:        func(c bind.Call) int { return listen(w, c, c.Event(1)) },
				Doc:       "Adds a handler, with an optional order or table of options before it."},
			{Name: "umg.call", Params: "event: string, ...: any", Go: bind.CallEvent,
				Doc: "Runs the event's handlers now. An error in one is reported, and stops neither the others nor the caller."},
			{Name: "umg.after", Params: "seconds: number, event: string, ...: any", Returns: "umg.Timer", Writes: true, Go: after,
				Cure: `write umg.after(1.5, "mod:event", ent), or call umg.wait(1.5) in a umg.task`,
				Doc:  "Calls an event at the start of a later tick, the next at the soonest. It is kept in saves, and dropped if an entity among its arguments is deleted."},
		},
	}
}

// listen is umg.on and umg.answer. The order may come on either side of the function.
func listen(w *world.Binding, c bind.Call, t *bus.Topic) int {
	c.Bill(bind.KeepCost)
	handlerAt, optionsAt := 3, 2
	if c.Function(2) != nil {
		handlerAt, optionsAt = 2, 3
	}
	if c.Function(handlerAt) == nil || c.Function(optionsAt) != nil {
		c.Fail("give it exactly one function, after any order")
	}
	options := bus.Options{Order: bind.NumberOr(c.Option(optionsAt, "order"), c.Number(optionsAt))}
	if with := c.Option(optionsAt, "with"); !with.IsNil() {
		options.Filter = filter(w, c, t, with)
	}
	callback := c.Listen(t, c.Function(handlerAt), options)
	return c.Return(c.NewObject(&bind.Handle{Callback: callback}))
}

func filter(w *world.Binding, c bind.Call, t *bus.Topic, with vm.Value) bus.Filter {
	if params := c.Info(t).Params; params != nil && (len(params) == 0 || !takesEntity(params[0])) {
		c.Fail("%q has no entity as its first argument, so a filter would never match; remove \"with\", and loop over a group instead", t.Name())
	}
	if group, ok := vm.As[*world.Group](with); ok {
		return group.Members
	}
	names, err := bind.ListOf("with", with)
	c.Check(err)
	members, err := w.GroupNamed(names...)
	c.Check(err)
	return members
}

func takesEntity(p bind.Param) bool {
	return strings.Contains(p.Type, world.EntityClass.Name) || strings.HasPrefix(p.Type, "any") || strings.HasPrefix(p.Type, "table")
}
