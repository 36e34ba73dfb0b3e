package stdlib

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/lua/internal/machine"
	"github.com/umg/umg/lua/internal/tables"
)

const tableCost = 16

func (lib *library) table() functions {
	return functions{
		"insert": lib.insert, "remove": lib.remove, "move": lib.move, "clear": lib.clear,
		"concat": lib.concat, "sort": lib.sort, "getn": lib.getn, "maxn": lib.maxn,
		"foreach": lib.foreach, "foreachi": lib.foreachi,
	}
}

func (lib *library) insert(L *lua.LState) int {
	list := lib.container(L, 1)
	end := list.len() + 1
	at := end
	switch L.GetTop() {
	case 2:
	case 3:
		at = lib.integer(L, 2)
	default:
		lib.m.Raise("wrong number of arguments to 'insert'")
	}
	value := L.Get(-1)
	if list.table != nil && at >= 1 && at < end && tables.IsNil(list.item(end+1)) {
		lib.m.ChargeBytes(16 * (end - at))
		tables.Insert(list.table, at, value)
		return 0
	}
	lib.shift(&list, &list, at, end-1, at+1)
	list.setItem(at, value)
	return 0
}

func (lib *library) remove(L *lua.LState) int {
	list := lib.container(L, 1)
	n := list.len()
	at := lib.integerOr(L, 2, n)
	if at < 1 || at > n {
		return 0
	}
	removed := list.item(at)
	if list.table != nil {
		lib.m.ChargeBytes(16 * (n - at))
		tables.Remove(list.table, at)
	} else {
		lib.shift(&list, &list, at+1, n, at)
		list.setItem(n, lua.LNil)
	}
	return push(L, removed)
}

// shift copies from[first..last] to to[at..], which may overlap it.
func (lib *library) shift(from, to *container, first, last, at int) {
	backward := from.value == to.value && first < at && at <= last
	for i := 0; i <= last-first; i++ {
		offset := i
		if backward {
			offset = last - first - i
		}
		lib.m.Charge(2)
		to.setItem(at+offset, from.item(first+offset))
	}
}

func (lib *library) move(L *lua.LState) int {
	from := lib.container(L, 1)
	to := from
	if !absent(L, 5) {
		to = lib.container(L, 5)
	}
	lib.shift(&from, &to, lib.integer(L, 2), lib.integer(L, 3), lib.integer(L, 4))
	return push(L, to.value)
}

// newTable ignores the sizes, which are only hints.
func (lib *library) newTable(L *lua.LState) int {
	lib.m.Charge(tableCost)
	return push(L, tables.New(0, 0))
}

func (lib *library) clear(L *lua.LState) int {
	c := lib.container(L, 1)
	if lib.m.Charge(tableCost); c.table != nil {
		tables.Clear(c.table)
		return 0
	}
	for _, key := range slices.Backward(lib.keys(c)) {
		c.set(key, lua.LNil)
	}
	return 0
}

func (lib *library) keys(c container) (keys []lua.LValue) {
	for key, _ := lib.m.NextKey(c.value, lua.LNil); !tables.IsNil(key); key, _ = lib.m.NextKey(c.value, key) {
		lib.m.Charge(1)
		keys = append(keys, key)
	}
	return keys
}

func (lib *library) foreach(L *lua.LState) int {
	c, fn := lib.container(L, 1), lib.function(L, 2)
	for key, value := lib.m.NextKey(c.value, lua.LNil); !tables.IsNil(key); key, value = lib.m.NextKey(c.value, key) {
		if result := lib.m.Apply(fn, key, value); !tables.IsNil(result) {
			return push(L, result)
		}
	}
	return 0
}

func (lib *library) foreachi(L *lua.LState) int {
	list, fn := lib.container(L, 1), lib.function(L, 2)
	for i := range list.len() {
		if result := lib.m.Apply(fn, tables.Int(i+1), list.item(i+1)); !tables.IsNil(result) {
			return push(L, result)
		}
	}
	return 0
}

func (lib *library) getn(L *lua.LState) int {
	list := lib.container(L, 1)
	return push(L, tables.Int(list.len()))
}

func (lib *library) maxn(L *lua.LState) int {
	largest := lua.LNumber(0)
	for _, key := range lib.keys(lib.container(L, 1)) {
		if x, ok := key.(lua.LNumber); ok {
			largest = max(largest, x)
		}
	}
	return push(L, largest)
}

func (lib *library) concat(L *lua.LState) int {
	list, separator := lib.container(L, 1), lib.textOr(L, 2, "")
	first, last := lib.integerOr(L, 3, 1), lib.integerOr(L, 4, list.len())
	out := builder{m: lib.m}
	for i := first; i <= last; i++ {
		item := list.item(i)
		if !lua.LVCanConvToString(item) {
			lib.m.Raise("invalid value (%s) at index %d in table for 'concat'", machine.TypeName(item), i)
		}
		if out.add(lib.m.ToString(item)); i < last {
			out.add(separator)
		}
	}
	return pushString(L, out.String())
}

// sort is stable, so that the order of ties does not depend on Go's version.
func (lib *library) sort(L *lua.LState) int {
	list := lib.container(L, 1)
	less := func(a, b lua.LValue) bool { return lib.less(L, a, b) }
	if !absent(L, 2) {
		fn := lib.function(L, 2)
		less = func(a, b lua.LValue) bool { return lua.LVAsBool(lib.m.Apply(fn, a, b)) }
	}
	items := make([]lua.LValue, list.len())
	lib.m.Charge(4 * len(items))
	for i := range items {
		items[i] = list.item(i + 1)
	}
	slices.SortStableFunc(items, func(a, b lua.LValue) int {
		if less(a, b) {
			return -1
		}
		return 0 // the sort asks only whether the result is negative
	})
	for i, item := range items {
		list.setItem(i+1, item)
	}
	return 0
}

func (lib *library) less(L *lua.LState, a, b lua.LValue) bool {
	lib.m.Charge(3)
	switch a := a.(type) {
	case lua.LNumber:
		if b, ok := b.(lua.LNumber); ok {
			return a < b
		}
	case lua.LString:
		if b, ok := b.(lua.LString); ok {
			lib.m.ChargeBytes(min(len(a), len(b)))
			return a < b
		}
	}
	if method := lib.m.Metamethod(a, "__lt"); tables.IsNil(method) || method != lib.m.Metamethod(b, "__lt") {
		lib.m.BadComparison(a, b)
	}
	return L.LessThan(a, b)
}
