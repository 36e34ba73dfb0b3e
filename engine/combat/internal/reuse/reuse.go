// Package reuse resizes the slices that are kept from tick to tick for their memory.
package reuse

import "slices"

// Resized sets the length of s. It keeps what s held, even beyond its length.
func Resized[T any](s []T, length int) []T {
	return slices.Grow(s, max(0, length-len(s)))[:length]
}

// Emptied returns an empty slice that could hold rather more than count.
func Emptied[T any](s []T, count int) []T {
	if cap(s) < count+count/8 {
		return make([]T, 0, count+count/2+64)
	}
	return s[:0]
}
