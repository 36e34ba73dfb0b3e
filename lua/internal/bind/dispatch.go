package bind

import (
	"reflect"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/lua/internal/vm"
)

// Arguments is the payload of a call that Lua made. Lua handlers get the very
// same values, and Go handlers get them decoded.
type Arguments struct {
	Values []vm.Value
	rt     *Runtime
	tally  tally
	room   []vm.Value // for Values that have no other home
}

// NewArguments returns a payload that owns values.
func (rt *Runtime) NewArguments(values []vm.Value) *Arguments {
	return &Arguments{Values: values, rt: rt}
}

// Decode implements bus.Foreign.
func (a *Arguments) Decode(into any) error {
	payload, err := a.rt.BindPayload(reflect.TypeOf(into).Elem())
	if err != nil {
		return err
	}
	return payload.Pull(a.Values, into)
}

// Subject returns the entity that filters see, or 0.
func (a *Arguments) Subject() uint64 {
	if ref := first(a.Values).Entity(); ref != nil {
		return uint64(ref.Entity())
	}
	return 0
}

// borrow returns a payload to be given back with release.
func (rt *Runtime) borrow() *Arguments {
	last := len(rt.spareArguments) - 1
	if last < 0 {
		return rt.NewArguments(nil)
	}
	a := rt.spareArguments[last]
	rt.spareArguments = rt.spareArguments[:last]
	return a
}

// checkedArguments borrows a payload of the arguments after a topic's name. They stay on
// the stack, where nothing changes them until the call returns.
func (c *Call) checkedArguments(t *bus.Topic) *Arguments {
	c.Bill(dispatchCost)
	if err := c.CheckCall(t, c.Args[1:]); err != nil {
		c.Fail("%v", err)
	}
	a := c.borrow()
	a.Values = c.Args[1:]
	return a
}

func (a *Arguments) release() { a.rt.spareArguments = append(a.rt.spareArguments, a) }

// Dispatch calls a topic with Lua values, unchecked.
func (rt *Runtime) Dispatch(t *bus.Topic, values ...vm.Value) (bus.Reply, error) {
	if !t.Heard() {
		return nil, nil
	}
	a := rt.borrow()
	a.room = append(a.room[:0], values...)
	a.Values = a.room
	reply, err := rt.Bus.Dispatch(t, a.Subject(), a)
	a.release()
	return reply, err
}

// CallEvent is umg.call.
func CallEvent(c Call) int {
	t := c.event(1)
	a := c.checkedArguments(t)
	_, err := c.Bus.Dispatch(t, a.Subject(), a)
	a.release()
	if err != nil {
		c.Fail("%v", err)
	}
	return 0
}

// Ask is umg.ask.
func Ask(c Call) int {
	t := c.question(1)
	a := c.checkedArguments(t)
	a.tally = tally{total: a.tally.total[:0]}
	if canTally(t) {
		a.tally.reducer = t.Reducer()
	}
	reply, err := c.Bus.Dispatch(t, a.Subject(), a)
	a.tally.reducer = nil
	a.release()
	if err != nil {
		c.Fail("%v", err)
	}
	answer := a.tally.total
	for i := range reply {
		answer = append(answer, ReplyValue(reply, i))
	}
	a.tally.total = answer // for its room
	if len(answer) == 0 {
		return c.Return(vm.Nil)
	}
	return c.Return(answer...)
}

// PayloadValues appends a payload's arguments to values, whoever made it.
func (rt *Runtime) PayloadValues(t *bus.Topic, payload any, values []vm.Value) []vm.Value {
	if a, ok := payload.(*Arguments); ok {
		return append(values, a.Values...)
	}
	if carrier := rt.Info(t).goPayload; carrier != nil {
		return carrier.Push(payload, values)
	}
	return values
}
