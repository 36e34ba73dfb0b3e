package ecs

import "github.com/umg/umg/internal/basics/memory"

// lengthened sets the length of an array. What it gains is zero, unless it has
// been that long before.
//
// Arrays that fill up together would all be copied in one tick, and drop a
// frame. Giving each another pace, any small number, spreads the copying out.
// More than doubling keeps copies rare, and room that is never used is never paged in.
func lengthened[T any](s []T, length, pace int) []T {
	if length <= cap(s) {
		return s[:length]
	}
	longer := make([]T, length, max(length, cap(s)+cap(s)*(20+pace%9)/16, 8))
	memory.PreferHugePages(longer)
	copy(longer, s)
	return longer
}
