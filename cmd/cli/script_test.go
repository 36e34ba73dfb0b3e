package cli_test

import (
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/umg/umg/cmd/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"umg": func() { cli.Main() }})
}

// TestScripts runs testdata/*.txtar with no display. $REPO is the project's root.
func TestScripts(t *testing.T) {
	testscript.Run(t, scriptParams("testdata"))
}

func scriptParams(dir string) testscript.Params {
	return testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			repo, err := filepath.Abs("../..")
			env.Setenv("REPO", repo)
			env.Setenv("UMG_HOME", filepath.Join(env.WorkDir, ".home"))
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": expectStatus, "hash": keepHash, "zip": makeZip, "mangle": mangle},
	}
}

// expectStatus is `status N COMMAND...`, which is exec with a given exit status.
func expectStatus(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exit, ok := err.(interface{ ExitCode() int })
		if !ok {
			ts.Fatalf("%v", err)
		}
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}
