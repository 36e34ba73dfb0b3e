package gobind

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/world"
)

var (
	entityType = reflect.TypeFor[ecs.Entity]()
	valueType  = reflect.TypeFor[ecs.Value]()
	errorType  = reflect.TypeFor[error]()
)

// codec carries one Go type to and from Lua, refusing what does not fit. The pointers
// that it is given must be to that type.
type codec struct {
	luaType string // in LuaLS form
	push    func(from unsafe.Pointer) vm.Value
	// pull fills a place. Its error continues a sentence that starts with the value's name.
	pull              func(v vm.Value, into unsafe.Pointer) error
	takesNil, isFloat bool
	fields            *structCodec
}

func mustBe(wanted string, v vm.Value) error {
	return fmt.Errorf(" must be %s, not %s", wanted, bind.Describe(v))
}

func (b *Binding) codec(t reflect.Type) (*codec, error) {
	c, known := b.codecs[t]
	if known && c == nil {
		return nil, fmt.Errorf("%v contains itself, so Lua could nest it without end; register its pointer with Object", t)
	} else if known {
		return c, nil
	}
	b.codecs[t] = nil
	c, err := b.newCodec(t)
	if err != nil {
		delete(b.codecs, t)
		return nil, err
	}
	b.codecs[t] = c
	return c, nil
}

func (b *Binding) newCodec(t reflect.Type) (*codec, error) {
	switch zero := reflect.Zero(t); {
	case t == entityType:
		return b.entityCodec(), nil
	case t == valueType:
		return b.valueCodec(), nil
	case zero.CanInt() || zero.CanUint():
		return integerCodec(t), nil
	}
	switch t.Kind() {
	case reflect.Float64:
		return &floatCodec, nil
	case reflect.Float32:
		return &float32Codec, nil
	case reflect.Bool:
		return &boolCodec, nil
	case reflect.String:
		return &stringCodec, nil
	case reflect.Slice:
		return b.sliceCodec(t)
	case reflect.Pointer:
		return b.pointerCodec(t)
	case reflect.Struct:
		return b.tableCodec(t)
	case reflect.Func:
		return b.callbackCodec(t)
	case reflect.Map:
		if t.Key().Kind() == reflect.String {
			return b.mapCodec(t)
		}
	}
	return nil, fmt.Errorf("%v cannot cross into Lua; use numbers, strings, booleans, entities, slices, structs or maps with string keys", t)
}

// addressOfCopy returns a pointer that a codec can push from.
func addressOfCopy(v reflect.Value) unsafe.Pointer {
	place := reflect.New(v.Type())
	place.Elem().Set(v)
	return place.UnsafePointer()
}

func (b *Binding) entityCodec() *codec {
	return &codec{
		luaType: world.EntityClass.Name,
		push:    func(from unsafe.Pointer) vm.Value { return b.EntityValue(*(*ecs.Entity)(from)) },
		pull: func(v vm.Value, into unsafe.Pointer) error {
			ref := v.Entity()
			if ref == nil {
				return mustBe(world.EntityClass.Noun, v)
			}
			*(*ecs.Entity)(into) = ref.Entity()
			return nil
		},
	}
}

func (b *Binding) valueCodec() *codec {
	return &codec{
		luaType:  "any",
		takesNil: true,
		push:     func(from unsafe.Pointer) vm.Value { return b.FromValue(nil, *(*ecs.Value)(from)) },
		pull: func(v vm.Value, into unsafe.Pointer) (err error) {
			*(*ecs.Value)(into), err = world.ToValue(nil, "", v)
			return err
		},
	}
}

func (b *Binding) sliceCodec(t reflect.Type) (*codec, error) {
	elem, err := b.codec(t.Elem())
	if err != nil {
		return nil, err
	}
	size := int(t.Elem().Size())
	return &codec{
		luaType: elem.luaType + "[]",
		push: func(from unsafe.Pointer) vm.Value {
			slice := *(*[]struct{})(from) // every slice has the same header
			first := unsafe.Pointer(unsafe.SliceData(slice))
			var buffer [16]vm.Value
			items := slices.Grow(buffer[:0], len(slice))
			for i := range slice {
				items = append(items, elem.push(unsafe.Add(first, i*size)))
			}
			return b.VM.NewList(items...).Value()
		},
		pull: func(v vm.Value, into unsafe.Pointer) error {
			if !bind.IsTable(v) {
				return mustBe("a list", v)
			}
			elements, err := bind.ListOf("", v)
			if err != nil {
				return err
			}
			b.VM.Charge(len(elements))
			slice := reflect.MakeSlice(t, len(elements), len(elements))
			reflect.NewAt(t, into).Elem().Set(slice)
			for i, element := range elements {
				if err := elem.pull(element, unsafe.Add(slice.UnsafePointer(), i*size)); err != nil {
					return fmt.Errorf("[%d]%w", i+1, err)
				}
			}
			return nil
		},
	}, nil
}

// pointerCodec makes a value optional, and copies it.
func (b *Binding) pointerCodec(t reflect.Type) (*codec, error) {
	elem, err := b.codec(t.Elem())
	if err != nil {
		return nil, err
	}
	places := &slab{of: t.Elem()}
	return &codec{
		luaType:  optionalType(elem.luaType),
		takesNil: true,
		push: func(from unsafe.Pointer) vm.Value {
			if target := *(*unsafe.Pointer)(from); target != nil {
				return elem.push(target)
			}
			return vm.Nil
		},
		pull: func(v vm.Value, into unsafe.Pointer) error {
			if v.IsNil() {
				return nil
			}
			target := places.take()
			*(*unsafe.Pointer)(into) = target
			return elem.pull(v, target)
		},
	}, nil
}

func optionalType(luaType string) string { return strings.TrimSuffix(luaType, "?") + "?" }

// A slab allocates values of one type many at a time. None is used twice, as a Go
// function may keep a pointer that it was given.
type slab struct {
	of         reflect.Type
	block      unsafe.Pointer
	size, left int
}

func (s *slab) take() unsafe.Pointer {
	const blockBytes = 2048
	if s.left == 0 {
		s.size = int(s.of.Size())
		s.left = 1 + blockBytes/max(s.size, 1)
		s.block = reflect.MakeSlice(reflect.SliceOf(s.of), s.left, s.left).UnsafePointer()
	}
	s.left--
	return unsafe.Add(s.block, s.left*s.size)
}
