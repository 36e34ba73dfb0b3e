package lua_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/umg/umg"
	"github.com/umg/umg/engine/native"
)

const ticks = 40

// A comment `--! text` says that its line must raise an error containing text.
var expectation = regexp.MustCompile(`--! (.*)$`)

// TestScripts plays each file in testdata as a mod, beside the helpers in
// testdata/aid. It must raise the errors that its comments mark, and no others.
func TestScripts(t *testing.T) {
	for _, pattern := range []string{"testdata/core/*.lua", "testdata/errors/*.lua"} {
		paths, _ := filepath.Glob(pattern)
		if len(paths) == 0 {
			t.Fatalf("no script matches %s", pattern)
		}
		for _, path := range paths {
			t.Run(filepath.Base(path), func(t *testing.T) { play(t, path) })
		}
	}
}

// TestDialect plays a game made of library mods in Untitled Mod Game's style.
func TestDialect(t *testing.T) { play(t, "testdata/dialect/game") }

func play(t *testing.T, path string) {
	var stdout, stderr bytes.Buffer
	game, err := umg.New(umg.Config{Mods: []string{"testdata/aid", path}, Modules: []native.Module{probe}, Stdout: &stdout, Stderr: &stderr})
	raised := []error{err}
	if err == nil {
		for range ticks {
			if err := game.Step(); err != nil {
				t.Fatal(err)
			}
		}
		game.Close()
		raised = game.Errors()
	}
	for place, text := range expectedErrors(t, path) {
		at := slices.IndexFunc(raised, func(err error) bool {
			return strings.Contains(err.Error(), place) && strings.Contains(err.Error(), text)
		})
		if at < 0 {
			t.Errorf("%s did not raise %q", place, text)
		} else {
			raised = slices.Delete(raised, at, at+1)
		}
	}
	for _, err := range raised {
		t.Errorf("unexpected: %v", err)
	}
	t.Log(stdout.String())
}

// expectedErrors maps "file.lua:line: " to a part of the message.
func expectedErrors(t *testing.T, root string) map[string]string {
	expected := map[string]string{}
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(path)
		for i, line := range strings.Split(string(text), "\n") {
			if match := expectation.FindStringSubmatch(line); match != nil {
				expected[fmt.Sprintf("%s:%d: ", entry.Name(), i+1)] = match[1]
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return expected
}
