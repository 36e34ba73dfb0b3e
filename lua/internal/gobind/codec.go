package gobind

import (
	"fmt"
	"math"
	"reflect"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/lua/internal/vm"
)

var (
	entityType = reflect.TypeFor[ecs.Entity]()
	valueType  = reflect.TypeFor[ecs.Value]()
	errorType  = reflect.TypeFor[error]()
)

// codec carries one Go type to and from Lua, refusing what does not fit. Every
// argument passes through one before reflection or gopher-luar sees it.
type codec struct {
	luaType string // in LuaLS form
	push    func(reflect.Value) vm.Value
	// pull's error continues a sentence that starts with the value's name.
	pull   func(v vm.Value, into reflect.Value) error
	fields *structCodec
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
	case zero.CanFloat():
		return &floatCodec, nil
	}
	switch t.Kind() {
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
	}
	return nil, fmt.Errorf("%v cannot cross into Lua; use numbers, strings, booleans, entities, slices or structs", t)
}

var boolCodec = codec{
	luaType: "boolean",
	push:    func(v reflect.Value) vm.Value { return vm.Bool(v.Bool()) },
	pull: func(v vm.Value, into reflect.Value) error {
		b, ok := v.(lua.LBool)
		if !ok {
			return mustBe("true or false", v)
		}
		into.SetBool(bool(b))
		return nil
	},
}

var stringCodec = codec{
	luaType: "string",
	push:    func(v reflect.Value) vm.Value { return vm.String(v.String()) },
	pull: func(v vm.Value, into reflect.Value) error {
		s, ok := v.(lua.LString)
		if !ok {
			return mustBe("a string", v)
		}
		into.SetString(string(s))
		return nil
	},
}

// boxedStep spares every @tick handler an allocation.
var boxedStep vm.Value = vm.Number(sim.Step)

var floatCodec = codec{
	luaType: "number",
	push: func(v reflect.Value) vm.Value {
		if v.Float() == sim.Step {
			return boxedStep
		}
		return vm.Number(v.Float())
	},
	pull: func(v vm.Value, into reflect.Value) error {
		x := bind.NumberOr(v, math.NaN())
		if math.IsNaN(x) {
			return mustBe("a number", v)
		}
		if into.OverflowFloat(x) {
			return mustBe("a number that fits in 32 bits", v)
		}
		into.SetFloat(x)
		return nil
	},
}

func integerCodec(t reflect.Type) *codec {
	const exact = 1 << 53 // beyond this a Lua number skips integers
	signed := reflect.Zero(t).CanInt()
	allowed := ecs.Range{Max: min(math.Ldexp(1, t.Bits())-1, exact), Whole: true}
	if signed {
		allowed.Min, allowed.Max = max(-math.Ldexp(1, t.Bits()-1), -exact), min(math.Ldexp(1, t.Bits()-1)-1, exact)
	}
	return &codec{
		luaType: "integer",
		push: func(v reflect.Value) vm.Value {
			if signed {
				return vm.Number(float64(v.Int()))
			}
			return vm.Number(float64(v.Uint()))
		},
		pull: func(v vm.Value, into reflect.Value) error {
			switch x := bind.NumberOr(v, math.NaN()); {
			case !allowed.Holds(x) && allowed.Min == -exact:
				return mustBe("a whole number", v)
			case !allowed.Holds(x):
				return mustBe(allowed.String(), v)
			case signed:
				into.SetInt(int64(x))
			default:
				into.SetUint(uint64(x))
			}
			return nil
		},
	}
}

func (b *Binding) entityCodec() *codec {
	return &codec{
		luaType: EntityClass.Name,
		push:    func(v reflect.Value) vm.Value { return b.EntityValue(ecs.Entity(v.Uint())) },
		pull: func(v vm.Value, into reflect.Value) error {
			e, ok := vm.As[*Entity](v)
			if !ok {
				return mustBe(EntityClass.Noun, v)
			}
			into.SetUint(uint64(e.Ref.Entity()))
			return nil
		},
	}
}

func (b *Binding) valueCodec() *codec {
	return &codec{
		luaType: "any",
		push:    func(v reflect.Value) vm.Value { return b.FromValue(nil, v.Interface().(ecs.Value)) },
		pull: func(v vm.Value, into reflect.Value) error {
			value, err := ToValue(nil, "", v)
			into.Set(reflect.ValueOf(value))
			return err
		},
	}
}

func (b *Binding) sliceCodec(t reflect.Type) (*codec, error) {
	elem, err := b.codec(t.Elem())
	if err != nil {
		return nil, err
	}
	return &codec{
		luaType: elem.luaType + "[]",
		push: func(v reflect.Value) vm.Value {
			list := b.VM.NewTable(v.Len(), 0)
			for i := range v.Len() {
				vm.SetInt(list, i+1, elem.push(v.Index(i)))
			}
			return list
		},
		pull: func(v vm.Value, into reflect.Value) error {
			if !bind.IsTable(v) {
				return mustBe("a list", v)
			}
			elements, err := bind.ListOf("", v)
			b.VM.Charge(len(elements))
			into.Set(reflect.MakeSlice(t, len(elements), len(elements)))
			for i := 0; i < len(elements) && err == nil; i++ {
				if err = elem.pull(elements[i], into.Index(i)); err != nil {
					err = fmt.Errorf("[%d]%w", i+1, err)
				}
			}
			return err
		},
	}, nil
}

// pointerCodec makes a value optional, and copies it.
func (b *Binding) pointerCodec(t reflect.Type) (*codec, error) {
	elem, err := b.codec(t.Elem())
	if err != nil {
		return nil, err
	}
	return &codec{
		luaType: optionalType(elem.luaType),
		push: func(v reflect.Value) vm.Value {
			if v.IsNil() {
				return vm.Nil
			}
			return elem.push(v.Elem())
		},
		pull: func(v vm.Value, into reflect.Value) error {
			if v.IsNil() {
				return nil
			}
			into.Set(reflect.New(t.Elem()))
			return elem.pull(v, into.Elem())
		},
	}, nil
}

func optionalType(luaType string) string { return strings.TrimSuffix(luaType, "?") + "?" }
