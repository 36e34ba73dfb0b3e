// Package simmath is arithmetic that gives the same bits on every processor, as
// saves, replays and hashes require of whatever a system computes.
//
// In your own sums, write float64(a*b) + c: without the conversion, some
// compilers fuse the two steps and round only once.
package simmath
