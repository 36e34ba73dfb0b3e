// Package seeded, once imported, makes a package's property tests try the same
// cases on every run. Pass -rapid.seed=0 to try new ones.
package seeded

import (
	"flag"

	_ "pgregory.net/rapid" // for its flags
)

func init() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}
