// Package needs lets a test depend on a program that may not be installed.
package needs

import (
	"os"
	"os/exec"
	"testing"
)

// Program returns a program's path. Without it the test is skipped, or fails if CI=true.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil && os.Getenv("CI") == "true" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
	return path
}
