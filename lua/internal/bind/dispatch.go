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
}

// GoPayload carries the Go struct of a topic's arguments to and from Lua. A payload
// is a pointer to such a struct.
type GoPayload interface {
	Params() []Param
	// Push appends the fields to values.
	Push(payload any, values []vm.Value) []vm.Value
	// Pull fills the fields, and Check only says whether it could.
	Pull(values []vm.Value, payload any) error
	Check(values []vm.Value) error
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

// borrow returns a payload with a copy of values, to be given back with release.
func (rt *Runtime) borrow(values []vm.Value) *Arguments {
	last := len(rt.spareArguments) - 1
	if last < 0 {
		return rt.NewArguments(append([]vm.Value(nil), values...))
	}
	a := rt.spareArguments[last]
	rt.spareArguments = rt.spareArguments[:last]
	a.Values = append(a.Values[:0], values...)
	return a
}

func (a *Arguments) release() { a.rt.spareArguments = append(a.rt.spareArguments, a) }

// Dispatch calls a topic with Lua values, unchecked.
func (rt *Runtime) Dispatch(t *bus.Topic, values ...vm.Value) (bus.Reply, error) {
	if !t.Heard() {
		return nil, nil
	}
	a := rt.borrow(values)
	reply, err := rt.Bus.Dispatch(t, a.Subject(), a)
	a.release()
	return reply, err
}

// Announce calls an event with the arguments after its name.
func (c Call) Announce(t *bus.Topic) {
	c.Bill(dispatchCost)
	c.Check(c.CheckCall(t, c.From(2)))
	_, err := c.Dispatch(t, c.From(2)...)
	c.Check(err)
}

// Ask puts a question with the arguments after its name, and returns the answer to Lua.
func (c Call) Ask(t *bus.Topic) int {
	c.Bill(dispatchCost)
	c.Check(c.CheckCall(t, c.From(2)))
	a := c.borrow(c.From(2))
	a.tally = tally{total: a.tally.total[:0]}
	if canTally(t) {
		a.tally.reducer = t.Reducer()
	}
	reply, err := c.Bus.Dispatch(t, a.Subject(), a)
	a.tally.reducer = nil
	a.release()
	c.Check(err)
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
	return rt.Info(t).goPayload.Push(payload, values)
}
