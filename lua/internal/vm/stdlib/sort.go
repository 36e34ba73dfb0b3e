package stdlib

import (
	"github.com/umg/umg/lua/internal/vm"
)

// sortList is table.sort. It is a merge sort: that is stable, so ties have one order
// everywhere, and it makes the fewest calls of a mod's function.
func sortList(c vm.Call) int {
	if c.Arg(2).IsNil() {
		return sortBy(c, func(a, b vm.Value) bool {
			c.Charge(3)
			if a.IsNumber() && b.IsNumber() {
				return a.Float() < b.Float()
			}
			return c.Compare(vm.OpLess, a, b)
		})
	}
	containerArg(c, 1)
	less := functionArg(c, 2).Value()
	return c.Suspendable(func(c vm.Call) int {
		return sortBy(c, func(a, b vm.Value) bool {
			c.Charge(3)
			return c.Apply(less, a, b).Truthy()
		})
	})
}

// sortBy works on a copy, so an error leaves the list as it was.
func sortBy(c vm.Call, less func(a, b vm.Value) bool) int {
	list := containerArg(c, 1)
	n := list.len()
	c.Charge(4 * n)
	room := make([]vm.Value, n+n/2+1)
	items, spare := room[:n], room[n:]
	for i := range items {
		items[i] = list.item(i + 1)
	}
	mergeSort(items, spare, less)
	for i, item := range items {
		list.setItem(i+1, item)
	}
	return 0
}

func mergeSort(items, spare []vm.Value, less func(a, b vm.Value) bool) {
	if len(items) <= 4 {
		insertionSort(items, less)
		return
	}
	half := len(items) / 2
	mergeSort(items[:half], spare, less)
	mergeSort(items[half:], spare, less)
	if !less(items[half], items[half-1]) {
		return // as it mostly is in a list that is sorted on every tick
	}
	left, right := spare[:copy(spare, items[:half])], items[half:]
	at := 0
	for ; len(left) > 0 && len(right) > 0; at++ {
		if less(right[0], left[0]) {
			items[at], right = right[0], right[1:]
		} else {
			items[at], left = left[0], left[1:]
		}
	}
	copy(items[at:], left)
}

func insertionSort(items []vm.Value, less func(a, b vm.Value) bool) {
	for i := 1; i < len(items); i++ {
		for j := i; j > 0 && less(items[j], items[j-1]); j-- {
			items[j], items[j-1] = items[j-1], items[j]
		}
	}
}
