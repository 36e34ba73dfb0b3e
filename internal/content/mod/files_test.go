package mod

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/umg/umg/internal/files/filetree/treetest"
)

func openFiles(t *testing.T, names string) *Mod {
	contents := files{}
	for name := range strings.FieldsSeq(names) {
		contents["Frost/"+name] = ""
	}
	workIn(t, contents)
	return last(mustResolve(t, request("Frost")))
}

func TestScriptOrder(t *testing.T) {
	const loaded = "a.lua B.LUA z.lua Server/x.lua shared/a.lua shared/b/init.lua shared/b/z/y.lua shared/b.lua shared/C.lua entities/e.lua"
	m := openFiles(t, loaded+" _lib.lua shared/_a.lua shared/_private/a.lua client/c.lua tests/t.lua lib/l.lua notes.txt .#a.lua ._a.lua")
	if got := strings.Join(m.Scripts(), " "); got != loaded {
		t.Errorf("got  %s\nwant %s", got, loaded)
	}
}

func TestRequire(t *testing.T) {
	m := openFiles(t, "init.lua _lib.lua shared/Util.lua shared/util/init.lua lib/class/init.lua lib/bump.lua/bump.lua")
	for dotted, want := range map[string]string{
		"SHARED.util": "shared/Util.lua", "shared/util": "shared/Util.lua", "./_lib": "_lib.lua", "lib.class": "lib/class/init.lua",
		"lib.bump.lua.bump": "lib/bump.lua/bump.lua", "lib/bump.lua/bump": "lib/bump.lua/bump.lua",
	} {
		if got, err := m.Require(dotted); got != want {
			t.Errorf("%s gives %q, %v", dotted, got, err)
		}
	}
	for dotted, want := range map[string]string{
		"shared.utl":      `module 'shared.utl' not found: frost has no shared/utl.lua or shared/utl/init.lua; try "shared.Util"`,
		"class":           `try "lib.class"`,
		"_lib.lua":        `try "_lib"`,
		"":                "not found",
		"../frost/init":   "stays inside it",
		"shared/../../x":  "stays inside it",
		"/etc/passwd":     "stays inside it",
		`C:\Windows\evil`: "outside the mod's folder",
	} {
		_, err := m.Require(dotted)
		treetest.WantError(t, err, want)
	}
	_, err := m.ReadFile("shared/utli.lua")
	treetest.WantError(t, err, `frost/shared/utli.lua: no such file; try "shared/Util.lua"`)
	if !errors.Is(err, fs.ErrNotExist) {
		t.Error("a missing file is not fs.ErrNotExist")
	}
}

func TestALoneScriptSeesNoNeighbour(t *testing.T) {
	workIn(t, files{"My Game.lua": "print(1)", "secret.lua": "", "assets/a.png": ""})
	m := last(wantMods(t, request("My Game.lua"), "base 1.0.0 my game"))
	source, _ := m.ReadFile(m.Scripts()[0])
	assets, _ := m.Files("assets")
	if string(source) != "print(1)" || m.DisplayPath(m.Scripts()[0]) != "My Game.lua" || len(assets) > 0 {
		t.Errorf("scripts %q hold %q, and assets are %q", m.Scripts(), source, assets)
	}
	_, err := m.Require("secret")
	treetest.WantError(t, err, "put them in a folder")
	_, err = m.ReadFile("secret.lua")
	treetest.WantError(t, err, "no such file")
}

func TestZipsAsPeopleMakeThem(t *testing.T) {
	for name, contents := range map[string]files{
		"frost.zip":             {"server/a.lua": ""},
		"Frost - Copy (2).ZIP":  {"server/a.lua": "", "README.md": ""},
		"frost-main (1).zip":    {"frost-main/": "", "frost-main/server/a.lua": "", "frost-main/.github/x.lua": ""},
		"frost_v1.2.0.zip":      {"umg_mod.json": "{}", "server/a.lua": ""},
		"Archive.zip":           {"Frost/server/a.lua": "", "__MACOSX/Frost/server/._a.lua": "", ".DS_Store": ""},
		"windows.zip":           {`x\UMG_MOD.JSON`: `{name: "frost"}`, `x\server\a.lua`: ""},
		"twice.zip":             {"frost-1.2/frost/server/a.lua": "", "frost-1.2/LICENSE": ""},
		"with screenshots.zip":  {"frost/umg_mod.json": "{}", "frost/server/a.lua": "", "shots/1.png": ""},
		"frost@1.2.0-beta1.zip": {"frost/server/a.lua": ""},
	} {
		dir := files{name: contents.Zip(t)}.Write(t, t.TempDir())
		for _, r := range []Request{{Targets: []string{filepath.Join(dir, name)}}, {Targets: []string{"frost"}, Dirs: []string{dir}}} {
			if m := last(wantMods(t, r, "frost")); strings.Join(m.Scripts(), " ") != "server/a.lua" {
				t.Errorf("%s loads %q", name, m.Scripts())
			}
		}
	}
}

func TestAManifestThatNotepadRenamedIsNoticed(t *testing.T) {
	workIn(t, files{"frost/umg_mod.json.txt": "{}", "frost/init.lua": ""})
	_, err := Resolve(request("frost"))
	treetest.WantError(t, err, "frost/umg_mod.json.txt: rename this file to umg_mod.json")
}
