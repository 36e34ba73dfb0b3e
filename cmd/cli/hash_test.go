package cli_test

import (
	"os"
	"regexp"

	"github.com/rogpeppe/go-internal/testscript"
)

var hashField = regexp.MustCompile(`"hash":"[0-9a-f]{32}"`)

// keepHash is `hash FILE COMMAND...`, which is exec, and writes the hash that it printed to FILE.
func keepHash(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(ts.Exec(args[1], args[2:]...))
	hash := hashField.FindString(ts.ReadFile("stdout"))
	if hash == "" {
		ts.Fatalf("no hash was printed")
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(hash+"\n"), 0o666))
}
