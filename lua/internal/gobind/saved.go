package gobind

import (
	"cmp"
	"encoding"
	"fmt"
	"reflect"

	"github.com/umg/umg/internal/basics/crash"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

// marshaler is a Go type that says how it is saved.
type marshaler interface {
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
}

// savedObject is a live object whose type is a marshaler. It implements persist.Custom.
type savedObject struct{ *object }

// allowSaving lets a load make objects of the type, if it says how.
func (o *objectType) allowSaving() error {
	o.saved = o.pointer.Implements(reflect.TypeFor[marshaler]())
	if !o.saved {
		return nil
	}
	if o.b.Blanks[o.class.Name] != nil {
		return fmt.Errorf("two types of object are both called %s, so a save could not tell them apart; rename one", o.class.Name)
	}
	o.b.Blanks[o.class.Name] = func() vm.Value { return o.push(addressOfCopy(reflect.New(o.pointer.Elem()))) }
	return nil
}

// Saved returns nil if the object cannot be saved just now, and logs why.
func (o savedObject) Saved() []any {
	var data []byte
	saved := o.attempt("MarshalBinary", func(m marshaler) (err error) {
		data, err = m.MarshalBinary()
		return err
	})
	if !saved {
		return nil
	}
	return []any{string(data)}
}

func (o savedObject) Restore(items []any) bool {
	if len(items) != 1 {
		return false
	}
	data, ok := items[0].(string)
	return ok && o.attempt("UnmarshalBinary", func(m marshaler) error { return m.UnmarshalBinary([]byte(data)) })
}

func (o savedObject) attempt(method string, call func(marshaler) error) bool {
	var err error
	panicked := crash.Guard(func() { err = call(o.target.Interface().(marshaler)) })
	if err := cmp.Or(panicked, err); err != nil {
		o.b.Log.Error(sim.AsProblem(o.module, fmt.Errorf("%s.%s: %w", o.class.Name, method, err)))
		return false
	}
	return true
}

// Class implements [bind.Object].
func (o savedObject) Class() *bind.Class { return o.class }
