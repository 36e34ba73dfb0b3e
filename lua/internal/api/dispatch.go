package api

import (
	"reflect"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/bus"
)

// Arguments is the payload of a call that Lua made. Lua handlers get the very
// same values, and Go handlers get them decoded.
type Arguments struct {
	Values []lua.LValue
	rt     *Runtime
}

// NewArguments returns a payload that owns values.
func (rt *Runtime) NewArguments(values []lua.LValue) *Arguments { return &Arguments{values, rt} }

// Decode implements bus.Foreign.
func (a *Arguments) Decode(into any) error {
	target := reflect.ValueOf(into).Elem()
	codec, err := a.rt.structCodec(target.Type())
	if err != nil {
		return err
	}
	return codec.pullArguments(a.Values, target)
}

// Subject returns the entity that filters see, or 0.
func (a *Arguments) Subject() uint64 {
	if len(a.Values) > 0 {
		if e, ok := As[*Entity](a.Values[0]); ok {
			return uint64(e.Ref.Entity())
		}
	}
	return 0
}

// borrow returns an empty payload, to be given back with release.
func (rt *Runtime) borrow() *Arguments {
	last := len(rt.spareArguments) - 1
	if last < 0 {
		return &Arguments{rt: rt}
	}
	a := rt.spareArguments[last]
	rt.spareArguments = rt.spareArguments[:last]
	return a
}

func (a *Arguments) release() {
	clear(a.Values)
	a.Values = a.Values[:0]
	a.rt.spareArguments = append(a.rt.spareArguments, a)
}

// Dispatch calls a topic with Lua values, unchecked.
func (rt *Runtime) Dispatch(t *bus.Topic, values ...lua.LValue) (bus.Reply, error) {
	if !t.Heard() {
		return nil, nil
	}
	a := rt.borrow()
	defer a.release()
	a.Values = append(a.Values, values...)
	return rt.Bus.Dispatch(t, a.Subject(), a)
}

// dispatchChecked calls a topic with the arguments after its name.
func (c Call) dispatchChecked(t *bus.Topic) bus.Reply {
	c.Bill(dispatchCost)
	a := c.borrow()
	defer a.release()
	a.Values = c.Rest(2, a.Values)
	c.Check(c.CheckCall(t, a.Values))
	reply, err := c.Bus.Dispatch(t, a.Subject(), a)
	c.Check(err)
	return reply
}

// PayloadValues appends a payload's arguments to values, whoever made it.
func (rt *Runtime) PayloadValues(t *bus.Topic, payload any, values []lua.LValue) []lua.LValue {
	if a, ok := payload.(*Arguments); ok {
		return append(values, a.Values...)
	}
	return rt.Info(t).goArguments.pushArguments(reflect.ValueOf(payload).Elem(), values)
}
