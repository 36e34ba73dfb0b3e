package ecs

import "unsafe"

// hugeArray is the size in bytes from which an array is worth huge pages.
const hugeArray = 2 << 20

// lengthened sets the length of an array that has an element for each entity.
//
// Arrays that fill up together would all be copied in one tick, and drop a
// frame. Giving each another pace, any small number, spreads the copying out.
func lengthened[T any](s []T, length, pace int) []T {
	if length <= cap(s) {
		return s[:length]
	}
	room := max(length, cap(s)+cap(s)*(8+pace%9)/16, 8)
	longer := make([]T, length, room)
	if bytes := room * int(unsafe.Sizeof(longer[0])); bytes >= hugeArray {
		adviseHugePages(unsafe.Slice((*byte)(unsafe.Pointer(&longer[0])), bytes))
	}
	copy(longer, s)
	return longer
}
