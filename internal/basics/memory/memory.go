// Package memory tells the operating system how large arrays will be used.
package memory

import "unsafe"

// hugePage is the size of one on the processors that have them.
const hugePage = 2 << 20

// PreferHugePages asks that the whole capacity of a new array be mapped in large
// pages. Filling it then takes a few page faults, not thousands, and scattered reads
// seldom miss the processor's cache of addresses. It is only a hint.
func PreferHugePages[T any](s []T) {
	size := cap(s) * int(unsafe.Sizeof(s[0]))
	if size >= hugePage {
		adviseHuge(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), size))
	}
}
