// Package samebits holds the tests that a game gives the same bits on every
// processor. fused_test.go reads the arm64 machine code, and replay_test.go plays
// recorded games on other processors. The third check is forbidigo, in .golangci.yml.
//
// Both compile the engine for other targets, so go test -short skips them.
package samebits
