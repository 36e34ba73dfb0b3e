// Package gobind gives mods what native modules write in plain Go: functions,
// constants, live objects, and the structs of events. Reflection is used once, as a
// module is bound, to build codecs that then work on offsets.
//
// Read module.go first, then codec.go and func.go.
package gobind

import (
	"fmt"
	"reflect"
	"unsafe"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/world"
)

// Binding knows the Go types that cross into one runtime.
type Binding struct {
	*world.Binding

	codecs    map[reflect.Type]*codec // nil for one that is being built
	objects   map[reflect.Type]*objectType
	callbacks []weak.Pointer[callback] // those that Go may still hold
	gopher    *lua.LState              // see gopherState
}

// New lets Go's events reach Lua, and Lua's reach Go.
func New(w *world.Binding) *Binding {
	b := &Binding{Binding: w, codecs: map[reflect.Type]*codec{}, objects: map[reflect.Type]*objectType{}}
	w.BindPayload = func(t reflect.Type) (bind.GoPayload, error) { return b.structCodec(t) }
	w.Roots = append(w.Roots, b.roots)
	return b
}

// Expose exposes a native module's table on behalf of the mod that lists it.
func (b *Binding) Expose(m *bind.Mod, exports *sim.Exports) error {
	table := b.VM.NewTable(0, 0)
	lib := bind.Library{Title: exports.Module}
	if err := b.bindObjects(exports.Module, exports.Objects); err != nil {
		return err
	}
	for _, f := range exports.Funcs {
		short := f.Name
		f.Name = exports.Module + "." + short
		declared, err := b.goFunc(f, nil)
		if err != nil {
			return err
		}
		lib.Funcs = append(lib.Funcs, declared)
		b.SetPath(table, short, b.NewFunction(nil, declared))
	}
	for _, constant := range exports.Constants {
		if constant.Value == nil {
			return fmt.Errorf("constant %s is nil", constant.Name)
		}
		c, err := b.codec(reflect.TypeOf(constant.Value))
		if err != nil {
			return fmt.Errorf("constant %s: %w", constant.Name, err)
		}
		value := c.push(addressOfCopy(reflect.ValueOf(constant.Value)))
		lib.Values = append(lib.Values, bind.Value{Name: exports.Module + "." + constant.Name, Type: c.luaType, Doc: "A constant: " + bind.Describe(value) + "."})
		b.SetPath(table, constant.Name, value)
	}
	for _, method := range exports.Methods {
		if err := b.bindRecordMethod(method); err != nil {
			return err
		}
	}
	for _, module := range exports.Preloads {
		if module.Loader == nil || b.Preloads[module.Name] != nil {
			return fmt.Errorf("the gopher-lua module %q has no loader, or is preloaded twice; give each a name of its own", module.Name)
		}
		b.Preloads[module.Name] = b.preload(module.Name, module.Loader)
	}
	if err := b.checkGoTopics(); err != nil {
		return err
	}
	b.NativeLibraries = append(b.NativeLibraries, lib)
	return m.ExposeNative(exports.Module, table)
}

func (b *Binding) bindObjects(module string, objects []sim.Object) error {
	types := make([]*objectType, len(objects))
	for i, object := range objects {
		var err error
		types[i], err = b.newObjectType(module, object.Sample)
		if err != nil {
			return err
		}
	}
	for i, object := range objects {
		if err := types[i].open(object); err != nil {
			return err
		}
	}
	return nil
}

func (b *Binding) bindRecordMethod(method sim.Method) error {
	var receiver reflect.Type
	declared, err := b.goFunc(method.Func, func(c bind.Call, into unsafe.Pointer) {
		record, ok := vm.As[*world.Record](c.Arg(1))
		if !ok || record.Component != method.Record {
			c.Fail("call it with a colon, as in ent.%s:%s()", method.Record.Name(), method.Name)
		}
		if receiver == entityType {
			*(*ecs.Entity)(into) = record.Entity.Ref.Entity()
		} else {
			*(*ecs.Value)(into) = record.Entity.Ref.Get(record.Component)
		}
	})
	if err != nil {
		return err
	}
	receiver = reflect.TypeOf(method.Go).In(0)
	if receiver != entityType && receiver != valueType {
		return fmt.Errorf("%s: a method's first parameter must be an ecs.Entity or an ecs.Value, not %v", method.Name, receiver)
	}
	bound := world.RecordMethod{Func: declared, Value: b.NewFunction(nil, declared)}
	b.RecordMethods[method.Record] = append(b.RecordMethods[method.Record], bound)
	return nil
}

// checkGoTopics finds an event that Lua could not be given now, rather than in the middle of a game.
func (b *Binding) checkGoTopics() error {
	for _, t := range b.Bus.Topics() {
		if payload, _ := t.GoTypes(); payload != nil {
			if _, err := b.structCodec(payload); err != nil {
				return fmt.Errorf("%q: %w", t.Name(), err)
			}
		}
	}
	return nil
}
