package host_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/umg/umg/internal/host"
)

// ticksEachSide is how long a game is played before its save, and again after its load.
const ticksEachSide = 10

// Each section of the files in testdata/updates is a mod's init.lua, and is named for what it
// shows. Where it says «old»«new», the game is saved with one and loaded with the other.
// Its comments say what must happen:
//
//	-- level: 1      the API level, or «1»«2»; the default is 2
//	-- watch         it is reloaded, as under --watch
//	-- prints: TEXT  a line that it prints after the load; all are listed, in order
//	-- warns: TEXT   a part of a warning; all are listed, in order
var (
	editPattern   = regexp.MustCompile(`«([^»]*)»«([^»]*)»`)
	remarkPattern = regexp.MustCompile(`(?m)^-- (level|watch|prints|warns):? ?(.*)$`)
)

func remarks(code, kind string) (texts []string) {
	for _, match := range remarkPattern.FindAllStringSubmatch(code, -1) {
		if match[1] == kind {
			texts = append(texts, match[2])
		}
	}
	return texts
}

func TestASaveMeetsItsModsCode(t *testing.T) {
	paths, _ := filepath.Glob("testdata/updates/*.txtar")
	if len(paths) == 0 {
		t.Fatal("there are no cases")
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		check(t, err)
		for _, section := range txtar.Parse(text).Files {
			t.Run(section.Name, func(t *testing.T) { checkUpdate(t, string(section.Data)) })
		}
	}
}

func checkUpdate(t *testing.T, both string) {
	dir := filepath.Join(t.TempDir(), "game")
	var printed strings.Builder
	release := func(side string) host.Config {
		code := editPattern.ReplaceAllString(both, side)
		level := cmp.Or(strings.Join(remarks(code, "level"), ""), "2")
		writeFiles(t, dir, map[string]string{"init.lua": code, "umg_mod.json": fmt.Sprintf(`{ "name": "game", "api": %s }`, level)})
		config := configOf(t, []string{dir})
		config.Script.Stdout = &printed
		return config
	}
	old := start(t, release("$1"))
	defer old.Close()
	play(t, old, ticksEachSide)
	saved := throughAFile(t, old)
	printed.Reset()

	resume := host.Resume
	if remarks(both, "watch") != nil {
		resume = host.Reload
	}
	h, err := resume(release("$2"), saved)
	check(t, err)
	defer h.Close()
	play(t, h, ticksEachSide)
	h.Quit()
	play(t, h, 0)

	got := strings.FieldsFunc(strings.ReplaceAll(printed.String(), "\t", " "), func(r rune) bool { return r == '\n' })
	if want := remarks(both, "prints"); !slices.Equal(got, want) {
		t.Errorf("it printed %q, want %q", got, want)
	}
	var warnings []string
	for _, w := range h.Log.Warnings {
		warnings = append(warnings, w.Message)
	}
	if want := remarks(both, "warns"); !slices.EqualFunc(warnings, want, strings.Contains) {
		t.Errorf("it warned %q, want %q", warnings, want)
	}
	saveAndLoad(t, h).Close()
}
