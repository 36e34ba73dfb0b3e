// Package hint helps to word errors for people: it finds the nearest right
// spelling of a name, and makes a stranger's text safe for a terminal.
package hint

import (
	"fmt"
	"strings"
)

// longestName bounds the quadratic comparison; nothing longer is a typo.
const longestName = 128

// Nearest returns the known name that is likeliest to have been meant, or ""
// if none is close. The answer does not depend on the order of known.
func Nearest(name string, known []string) string {
	if len(name) > longestName {
		return ""
	}
	typed := strings.ToLower(name)
	best, bestCost := "", max(1, min(3, len(typed)/3))
	for _, candidate := range known {
		if candidate == name || len(candidate) > longestName {
			continue
		}
		cost := cost(typed, strings.ToLower(candidate))
		if cost < bestCost || cost == bestCost && (best == "" || candidate < best) {
			best, bestCost = candidate, cost
		}
	}
	return best
}

// Try returns `; try "name"` for the nearest known name, ready to end an error
// message, or "" if none is close.
func Try(name string, known []string) string {
	if nearest := Nearest(name, known); nearest != "" {
		return fmt.Sprintf("; try %q", nearest)
	}
	return ""
}

// TryOrList is Try for short lists: if no name is close it gives them all.
func TryOrList(name string, known []string) string {
	if try := Try(name, known); try != "" || len(known) == 0 {
		return try
	}
	return "; use one of " + strings.Join(known, ", ")
}

// cost counts a forgotten "@" or "mod:" as a single slip.
func cost(typed, candidate string) int {
	whole := distance(typed, candidate)
	if cut := strings.IndexAny(candidate, "@:"); cut >= 0 {
		return min(whole, 1+distance(typed, candidate[cut+1:]))
	}
	return whole
}

// distance counts the insertions, deletions, changes and swaps of neighbours
// that turn a into b.
func distance(a, b string) int {
	// Only the last three rows of the table are needed.
	older := make([]int, len(b)+1)
	previous := make([]int, len(b)+1)
	current := make([]int, len(b)+1)
	for j := range previous {
		previous[j] = j
	}
	for i := 1; i <= len(a); i++ {
		current[0] = i
		for j := 1; j <= len(b); j++ {
			change := previous[j-1]
			if a[i-1] != b[j-1] {
				change++
			}
			current[j] = min(change, previous[j]+1, current[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				current[j] = min(current[j], older[j-2]+1)
			}
		}
		older, previous, current = previous, current, older
	}
	return previous[len(b)]
}
