package gobind

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

// mapCodec carries a map with string keys as a table, copied.
func (b *Binding) mapCodec(t reflect.Type) (*codec, error) {
	elem, err := b.codec(t.Elem())
	if err != nil {
		return nil, err
	}
	return &codec{
		luaType: "table<string, " + elem.luaType + ">",
		push: func(from unsafe.Pointer) vm.Value {
			source := reflect.NewAt(t, from).Elem()
			keys := source.MapKeys()
			// A table keeps the order of its keys, and Go's is chance.
			slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
			table := b.VM.NewTable(0, len(keys))
			for _, key := range keys {
				table.SetString(key.String(), elem.push(addressOfCopy(source.MapIndex(key))))
			}
			return table.Value()
		},
		pull: func(v vm.Value, into unsafe.Pointer) error {
			if !bind.IsTable(v) {
				return mustBe("a table", v)
			}
			made := reflect.MakeMap(t)
			reflect.NewAt(t, into).Elem().Set(made)
			for key, value := range bind.Pairs(v) {
				b.VM.Charge(callCost)
				if !key.IsString() {
					return fmt.Errorf(" must have names as its keys, not %s", bind.Describe(key))
				}
				place := reflect.New(t.Elem())
				if err := elem.pull(value, place.UnsafePointer()); err != nil {
					return fmt.Errorf(".%.60s%w", key.Text(), err)
				}
				made.SetMapIndex(reflect.ValueOf(key.Text()).Convert(t.Key()), place.Elem())
			}
			return nil
		},
	}, nil
}
