package events

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/bus"
)

// Handle is the Go side of what umg.on returns.
type Handle struct{ cancel func() }

// Class implements [Object].
func (*bind.Handle) Class() *bind.Class { return handleClass }

var handleClass = &bind.Class{
	Name: "umg.Handle", Noun: "a handle", Doc: "A registered handler, answer or group callback.",
	Methods: []bind.Func{{Name: "cancel", Writes: true, Doc: "Stops it for good, even in the middle of a dispatch.", Go: func(c bind.Call) int {
		bind.Self[*bind.Handle](c).cancel()
		return 0
	}}},
}

const listenParams = "order: number|umg.HandlerOptions|function, handler: function|number|umg.HandlerOptions?"

const listenCure = "give the name, any order or options, then a function that is already defined"

var eventLibrary = bind.Library{
	Title: "Events",
	Classes: []*bind.Class{handleClass, timerClass, {
		Name: "umg.HandlerOptions", Noun: "a table of options", Plain: true, Doc: "When a handler or an answer runs.", Fields: []bind.Field{
			{"order", "number?", "Lower runs first, and equal orders run in registration order. The default is 0."},
			{"with", "string[]|umg.Group?", "Runs it only if the first argument is an entity with all of these components."},
		}}},
	Funcs: []bind.Func{
		{Name: "umg.defineEvent", Params: "name: string, arguments: string[]?", Writes: true, Go: func(c bind.Call) int {
			c.define(nil, c.Arg(2))
			return 0
		}, Doc: "Defines an event. Arguments such as `\"target: entity\"` or `\"seconds: number?\"` are checked on every call."},
		{Name: "umg.on", Params: "event: string, " + listenParams, Returns: "umg.Handle", Writes: true,
			Overloads: []string{"event: string, handler: function"},
			Cure:      listenCure,
			Go:        func(c bind.Call) int { return c.listen(c.Event(1)) },
			Doc:       "Adds a handler, with an optional order or table of options before it."},
		{Name: "umg.call", Params: "event: string, ...: any", Go: func(c bind.Call) int {
			c.dispatchChecked(c.Event(1))
			return 0
		}, Doc: "Runs the event's handlers now. An error in one is reported, and stops neither the others nor the caller."},
		{Name: "umg.after", Params: "seconds: number, event: string, ...: any", Returns: "umg.Timer", Writes: true, Go: after,
			Cure: `write umg.after(1.5, "mod:event", ent), as a save can keep an event but no function`,
			Doc:  "Calls an event at the start of a later tick, the next at the soonest. It is kept in saves, and dropped if an entity among its arguments is deleted."},
	},
}

// listen is umg.on and umg.answer. The order may come on either side of the function.
func (c bind.Call) listen(t *bus.Topic) int {
	c.Bill(bind.KeepCost)
	handlerAt, optionsAt := 3, 2
	if c.Function(2) != nil {
		handlerAt, optionsAt = 2, 3
	}
	cb := &bind.Callback{Origin: c.Origin(), Fn: c.Function(handlerAt), mod: c.Mod}
	if cb.Fn == nil || c.Function(optionsAt) != nil {
		c.Fail("give it exactly one function, after any order")
	}
	options := bus.Options{Name: cb.Origin.String(), Order: bind.NumberOr(c.Option(optionsAt, "order"), c.Number(optionsAt))}
	if with := c.Option(optionsAt, "with"); !with.IsNil() {
		options.Filter = c.filter(t, with)
	}
	handler, err := c.Mod.Bus.Listen(t, options, cb.handle)
	c.Check(err)
	cb.Handler, handler.Script = handler, cb
	return c.Return(c.NewObject(&bind.Handle{handler.Cancel}))
}

func (c bind.Call) filter(t *bus.Topic, with vm.Value) bus.Filter {
	if params := c.Info(t).Params; params != nil && (len(params) == 0 || !params[0].takesEntity()) {
		c.Fail("%q has no entity as its first argument, so a filter would never match; remove \"with\", and loop over a group instead", t.Name())
	}
	if group, ok := vm.As[*Group](with); ok {
		return group.Members
	}
	names, err := bind.ListOf("with", with)
	c.Check(err)
	members, err := c.GroupNamed(names...)
	c.Check(err)
	return members
}

func (p *bind.Param) takesEntity() bool {
	return strings.Contains(p.Type, EntityClass.Name) || strings.HasPrefix(p.Type, "any") || strings.HasPrefix(p.Type, "table")
}

// handle is the bus.Func of a Lua handler or answer.
func (cb *bind.Callback) handle(payload any) (bus.Reply, error) {
	rt, t := cb.mod.rt, cb.Handler.Topic()
	args, fromLua := payload.(*bind.Arguments)
	if !fromLua {
		args = rt.borrow()
		defer args.release()
		args.Values = rt.PayloadValues(t, payload, args.Values)
	}
	results := rt.borrow()
	defer results.release()
	if err := cb.call(args.Values, results); err != nil || t.Reducer() == nil {
		return nil, err
	}
	return cb.reply(t, results.Values)
}
