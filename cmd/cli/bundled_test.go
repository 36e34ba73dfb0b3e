package cli_test

import (
	"io/fs"
	"os"
	"os/exec"
	"testing"

	"github.com/umg/umg/mods"
)

// umg runs the command, which TestMain has put on the path, and returns all its output.
func umg(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.Command("umg", args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "UMG_HOME="+t.TempDir())
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("umg %q: %v\n%s", args, err, output)
	}
	return string(output)
}

func bundledMods(t *testing.T) (names []string) {
	entries, err := fs.ReadDir(mods.FS, ".")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	return names
}

func TestBundledModsCheckClean(t *testing.T) {
	for _, name := range bundledMods(t) {
		umg(t, t.TempDir(), "check", name)
	}
}

func TestBundledModsPassTheirTests(t *testing.T) {
	for _, name := range bundledMods(t) {
		if _, err := fs.Stat(mods.FS, name+"/tests"); err != nil {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			t.Log(umg(t, t.TempDir(), "test", name))
		})
	}
}
