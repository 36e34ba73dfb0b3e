package gobind

import (
	"fmt"
	"reflect"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/lua/internal/vm"
)

// RecordMethod is a native method on a record component.
type RecordMethod struct {
	bind.Func
	fn *vm.Function
}

// bindNative exposes a native module's table on behalf of the mod that lists it.
func (m *bind.Mod) bindNative(exports *sim.Exports) error {
	b, table := m.b, b.VM.NewTable(0, 0)
	lib := bind.Library{Title: exports.Module}
	if err := b.bindObjects(exports.Objects); err != nil {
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
		setPath(table, short, b.bind(nil, declared))
	}
	for _, constant := range exports.Constants {
		if constant.Value == nil {
			return fmt.Errorf("constant %s is nil", constant.Name)
		}
		c, err := b.codec(reflect.TypeOf(constant.Value))
		if err != nil {
			return fmt.Errorf("constant %s: %w", constant.Name, err)
		}
		value := c.push(reflect.ValueOf(constant.Value))
		lib.Values = append(lib.Values, Value{Name: exports.Module + "." + constant.Name, Type: c.luaType, Doc: "A constant: " + bind.Describe(value) + "."})
		setPath(table, constant.Name, value)
	}
	for _, method := range exports.Methods {
		if err := b.bindRecordMethod(method); err != nil {
			return err
		}
	}
	if err := b.checkGoTopics(); err != nil {
		return err
	}
	b.NativeLibraries = append(b.NativeLibraries, lib)
	return m.expose(exports.Module, table, ecs.Origin{Mod: m.Name})
}

func (b *Binding) bindObjects(objects []sim.Object) error {
	types := make([]*objectType, len(objects))
	for i, object := range objects {
		var err error
		if types[i], err = b.newObjectType(object.Sample); err != nil {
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
	declared, err := b.goFunc(method.Func, func(c bind.Call, into reflect.Value) {
		record, ok := vm.As[*Record](c.Arg(1))
		if !ok || record.Component != method.Record {
			c.Fail("call it with a colon, as in ent.%s:%s()", method.Record.Name(), method.Name)
		}
		if into.Type() == entityType {
			into.SetUint(uint64(record.Entity.Ref.Entity()))
		} else {
			into.Set(reflect.ValueOf(record.Entity.Ref.Get(record.Component)))
		}
	})
	if err != nil {
		return err
	}
	if first := reflect.TypeOf(method.Go).In(0); first != entityType && first != valueType {
		return fmt.Errorf("%s: a method's first parameter must be an ecs.Entity or an ecs.Value, not %v", method.Name, first)
	}
	b.RecordMethods[method.Record] = append(b.RecordMethods[method.Record], RecordMethod{declared, b.bind(nil, declared)})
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
