package bind

import (
	"fmt"
	"reflect"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/lua/internal/vm"
)

// GoPayload carries the Go struct of a topic's arguments to and from Lua. A payload
// is a pointer to such a struct.
type GoPayload interface {
	Params() []Param
	// Push appends the fields to values.
	Push(payload any, values []vm.Value) []vm.Value
	// Pull fills the fields, and Check only says whether it could.
	Pull(values []vm.Value, payload any) error
	Check(values []vm.Value) error
	// Unseen names a field whose value Push would lose, or is "".
	Unseen(payload any) string
}

// Unsaveable says what a save would lose of a delayed call's payload, or is "".
func (rt *Runtime) Unsaveable(t *bus.Topic, payload any) string {
	if _, fromLua := payload.(*Arguments); fromLua {
		return ""
	}
	info := rt.Info(t)
	if info.unfit != nil {
		return fmt.Sprintf("a Go struct that Lua cannot hold (%v)", info.unfit)
	}
	if field := info.goPayload.Unseen(payload); field != "" {
		return fmt.Sprintf("the Go field %s, unseen by Lua", field)
	}
	return ""
}

// suits refuses a struct that no call of a topic that Lua has defined could fill.
func (rt *Runtime) suits(t *bus.Topic, payload reflect.Type) error {
	bound, err := rt.BindPayload(payload)
	declared := rt.Info(t).Params
	if err != nil || declared == nil {
		return err
	}
	variadic := len(declared) > 0 && declared[len(declared)-1].variadic
	for i, field := range bound.Params() {
		wanted, err := rt.parseParam(field.Name + ": " + field.Type)
		if err != nil {
			continue // a Go class, which no list of arguments can name
		}
		if i >= len(declared) && !variadic {
			if !wanted.allows(vm.KindNil) {
				return fmt.Errorf("it has %d arguments, so none is left for the field %s", len(declared), field.Name)
			}
			continue
		}
		if given := declared[min(i, len(declared)-1)]; !given.overlaps(&wanted) {
			return fmt.Errorf("argument %d is %q, which does not fit the field %q", i+1, given.Name+": "+given.Type, field.Name+": "+field.Type)
		}
	}
	return nil
}

// overlaps says whether some value other than nil might suit both.
func (p *Param) overlaps(other *Param) bool {
	takesObjects := func(p *Param) bool { return p.entities || len(p.classes) > 0 || p.allows(vm.KindUserdata) }
	return p.kinds&other.kinds&^(1<<vm.KindNil) != 0 || takesObjects(p) && takesObjects(other)
}
