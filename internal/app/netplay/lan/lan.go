// Package lan announces and finds games on the local network, by multicast DNS.
//
// Start at mdns.go.
package lan

// Game is one that somebody hosts. Anyone may claim anything, but both fields are fit to show.
type Game struct{ Title, Address string }
