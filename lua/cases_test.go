package lua_test

import (
	"path/filepath"
	"testing"
)

// TestCasesRunAsMods plays the interpreter's own cases with the bindings and
// the column compiler in place.
func TestCasesRunAsMods(t *testing.T) {
	paths, _ := filepath.Glob("internal/vm/testdata/cases/*.lua")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { play(t, path) })
	}
}
