package stdlib

import (
	"slices"

	"github.com/umg/umg/lua/internal/vm"
)

const tableCost = 16

func tableFunctions() functions {
	return functions{
		"insert": insert, "remove": remove, "move": move, "clear": clearTable,
		"concat": concat, "sort": sortList, "getn": getn, "maxn": maxn,
		"foreach":  func(c vm.Call) int { return c.Suspendable(foreach) },
		"foreachi": func(c vm.Call) int { return c.Suspendable(foreachi) },
	}
}

// valueBytes is what moving one item along a list is billed as.
const valueBytes = 8

func insert(c vm.Call) int {
	list := containerArg(c, 1)
	end := list.len() + 1
	at := end
	switch len(c.Args) {
	case 2:
	case 3:
		at = integerArg(c, 2)
	default:
		c.Raise("wrong number of arguments to 'insert'")
	}
	value := c.Args[len(c.Args)-1]
	// If the list will reach other keys, it goes item by item, as the order of pairs in replays depends on that.
	if t := list.value.Table(); t != nil && (at == end || at >= 1 && at < end && t.GetInt(end+1).IsNil()) {
		if at < end {
			c.ChargeBytes(valueBytes * (end - at))
		}
		t.Insert(at, value)
		return 0
	}
	shift(list, list, at, end-1, at+1)
	list.setItem(at, value)
	return 0
}

func remove(c vm.Call) int {
	list := containerArg(c, 1)
	n := list.len()
	at := integerOr(c, 2, n)
	if at < 1 || at > n {
		return 0
	}
	if t := list.value.Table(); t != nil {
		c.ChargeBytes(valueBytes * (n - at))
		return c.ReturnOne(t.Remove(at))
	}
	removed := list.item(at)
	shift(list, list, at+1, n, at)
	list.setItem(n, vm.Nil)
	return c.ReturnOne(removed)
}

// shift copies from[first..last] to to[at..], which may overlap it.
func shift(from, to container, first, last, at int) {
	backward := from.value.Equals(to.value) && first < at && at <= last
	for i := 0; i <= last-first; i++ {
		offset := i
		if backward {
			offset = last - first - i
		}
		to.m.Charge(4)
		to.setItem(at+offset, from.item(first+offset))
	}
}

func move(c vm.Call) int {
	from := containerArg(c, 1)
	to := from
	if !c.Arg(5).IsNil() {
		to = containerArg(c, 5)
	}
	shift(from, to, integerArg(c, 2), integerArg(c, 3), integerArg(c, 4))
	return c.ReturnOne(to.value)
}

// newTable ignores the sizes, which are only hints.
func newTable(c vm.Call) int {
	c.Charge(tableCost)
	return c.ReturnOne(c.NewTable(0, 0).Value())
}

func clearTable(c vm.Call) int {
	list := containerArg(c, 1)
	c.Charge(tableCost)
	if t := list.value.Table(); t != nil {
		t.Clear()
		return 0
	}
	for _, key := range slices.Backward(list.keys()) {
		list.set(key, vm.Nil)
	}
	return 0
}

func (c container) keys() (keys []vm.Value) {
	for key, _ := c.m.Next(c.value, vm.Nil); !key.IsNil(); key, _ = c.m.Next(c.value, key) {
		c.m.Charge(4)
		keys = append(keys, key)
	}
	return keys
}

func foreach(c vm.Call) int {
	t, fn := containerArg(c, 1).value, functionArg(c, 2).Value()
	for key, value := c.Next(t, vm.Nil); !key.IsNil(); key, value = c.Next(t, key) {
		c.Charge(4)
		if result := c.Apply(fn, key, value); !result.IsNil() {
			return c.ReturnOne(result)
		}
	}
	return 0
}

func foreachi(c vm.Call) int {
	list, fn := containerArg(c, 1), functionArg(c, 2).Value()
	for i := range list.len() {
		c.Charge(2)
		if result := c.Apply(fn, vm.Int(i+1), list.item(i+1)); !result.IsNil() {
			return c.ReturnOne(result)
		}
	}
	return 0
}

func getn(c vm.Call) int { return c.ReturnOne(vm.Int(containerArg(c, 1).len())) }

func maxn(c vm.Call) int {
	largest := 0.0
	for _, key := range containerArg(c, 1).keys() {
		if key.Float() > largest {
			largest = key.Float()
		}
	}
	return returnNumber(c, largest)
}

func concat(c vm.Call) int {
	list, separator := containerArg(c, 1), textOr(c, 2, "")
	first, last := integerOr(c, 3, 1), integerOr(c, 4, list.len())
	out := c.NewBuilder()
	for i := first; i <= last; i++ {
		item := list.item(i)
		if !item.IsText() {
			c.Raise("invalid value (%s) at index %d in table for 'concat'", item.Type(), i)
		}
		c.Charge(2)
		out.AddText(item)
		if i < last && separator != "" {
			out.Add(separator)
		}
	}
	return c.ReturnOne(out.Value())
}
