package reference_test

import (
	"flag"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/game/script/catalog"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/tools/reference"
	"github.com/umg/umg/mods"
)

const (
	pagesDir    = "../../../docs/reference"
	listingFile = "../../../docs/api/lua.txt"
	cure        = "run: go generate ./internal/tools/reference"
)

var update = flag.Bool("update", false, "rewrite the reference, and add new names to the listing")

func describe(loaded []*mod.Mod) *catalog.Catalog {
	if len(loaded) > 0 {
		loaded[0].Players = input.MaxPlayers // so that what only such games have is listed too
	}
	h := native.Must(host.Load(host.Config{Mods: loaded, Stderr: os.Stderr, Script: script.Options{Stdout: io.Discard}}))
	defer h.Close()
	h.Events.Load.Call(struct{}{})
	return h.Script.Describe()
}

func bundledGames() (games []reference.Game) {
	for _, entry := range native.Must(fs.ReadDir(mods.FS, ".")) {
		if entry.IsDir() {
			loaded := native.Must(mod.Resolve(mod.Request{Targets: []string{entry.Name()}, Bundled: mods.FS})).Mods
			last := len(loaded) - 1
			games = append(games, reference.Game{Mod: loaded[last], Catalog: describe(loaded), Inherited: describe(loaded[:last]).Actions})
		}
	}
	return games
}

func write(t *testing.T, file, text string) {
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestReferenceIsCurrent(t *testing.T) {
	pages := reference.Pages(bundledGames())
	for _, file := range native.Must(filepath.Glob(pagesDir + "/*")) {
		if _, wanted := pages[filepath.Base(file)]; !wanted && (!*update || os.Remove(file) != nil) {
			t.Errorf("%s describes nothing; %s", file, cure)
		}
	}
	for name, text := range pages {
		file := filepath.Join(pagesDir, name)
		if *update {
			write(t, file, text)
		} else if old, _ := os.ReadFile(file); string(old) != text {
			t.Errorf("%s is stale; %s", file, cure)
		}
	}
}

// Updating only ever adds to the listing: a name that mods may use is a promise.
func TestNoLuaNameIsLost(t *testing.T) {
	names := reference.Names(bundledGames())
	old, _ := os.ReadFile(listingFile)
	promised := strings.FieldsFunc(string(old), func(r rune) bool { return r == '\n' })
	for _, name := range promised {
		if !slices.Contains(names, name) {
			t.Errorf("%q is in %s but no longer exists; bring it back, as mods rely on it", name, listingFile)
		}
	}
	added := slices.DeleteFunc(names, func(name string) bool { return slices.Contains(promised, name) })
	if *update {
		write(t, listingFile, strings.Join(slices.Sorted(slices.Values(append(promised, added...))), "\n")+"\n")
	} else if len(added) > 0 {
		t.Errorf("%s lacks %q; %s", listingFile, added, cure)
	}
}
