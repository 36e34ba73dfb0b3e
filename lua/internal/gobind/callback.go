package gobind

import (
	"reflect"
	"runtime"
	"slices"
	"strings"
	"unsafe"
	"weak"

	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

// callbackCodec turns a Lua function into a Go one that runs within its mod's
// budget. Its errors go to a last result of type error, or else to the log.
func (b *Binding) callbackCodec(t reflect.Type) (*codec, error) {
	s, err := b.signatureOf(t, 0, nil)
	if err != nil {
		return nil, err
	}
	params, results := s.describe()
	return &codec{
		luaType: "(" + strings.TrimSuffix("fun("+params+"): "+results, ": ") + ")",
		push:    func(unsafe.Pointer) vm.Value { return vm.Nil },
		pull: func(v vm.Value, into unsafe.Pointer) error {
			if v.Function() == nil {
				return mustBe("a function", v)
			}
			file, _ := b.VM.Where()
			cb := &callback{b: b, mod: b.ModOfFile(file), fn: v.Function(), goType: t, signature: s}
			b.track(cb)
			reflect.NewAt(t, into).Elem().Set(reflect.MakeFunc(t, cb.call))
			return nil
		},
	}, nil
}

// callback is a mod's function that Go has been given.
type callback struct {
	*signature
	b      *Binding
	mod    *bind.Mod
	fn     *vm.Function
	goType reflect.Type
}

func (cb *callback) call(args []reflect.Value) []reflect.Value {
	values := make([]vm.Value, len(args))
	for i, arg := range args {
		values[i] = cb.params[i].push(addressOfCopy(arg))
	}
	err := cb.b.World.Ended()
	if err == nil {
		values, err = cb.mod.Call(cb.fn, values)
	}
	results := make([]reflect.Value, cb.goType.NumOut())
	for i := range results {
		place := reflect.New(cb.goType.Out(i))
		results[i] = place.Elem()
		values = append(values, vm.Nil) // for a result that is missing
		if err == nil && i < len(cb.results) {
			err = cb.results[i].pullNamed(values[i], place.UnsafePointer())
		}
	}
	if err != nil && cb.returnsError {
		results[len(results)-1].Set(reflect.ValueOf(cb.b.Problem(cb.mod.Name, err)))
	} else if err != nil {
		cb.b.Log.Error(cb.b.Problem(cb.mod.Name, err))
	}
	return results
}

func (b *Binding) track(cb *callback) {
	if len(b.callbacks) == cap(b.callbacks) {
		b.callbacks = slices.DeleteFunc(b.callbacks, func(held weak.Pointer[callback]) bool { return held.Value() == nil })
		b.callbacks = slices.Grow(b.callbacks, len(b.callbacks))
	}
	b.callbacks = append(b.callbacks, weak.Make(cb))
}

// roots reports the functions that native modules have kept. Only Go's collector knows
// which those are, and only just after a full run is its answer the same every time. That
// is worth it for weak tables, but not for an estimate of memory.
func (b *Binding) roots(visit func(mod string, value vm.Value)) {
	if !b.Collecting || len(b.callbacks) == 0 {
		return
	}
	runtime.GC()
	for _, held := range b.callbacks {
		if cb := held.Value(); cb != nil {
			visit(cb.mod.Name, cb.fn.Value())
		}
	}
}
