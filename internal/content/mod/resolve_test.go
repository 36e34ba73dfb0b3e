package mod

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/umg/umg/internal/files/filetree/treetest"
)

type files = treetest.Files

var bundled = fstest.MapFS{
	"base/umg_mod.json":  {Data: []byte(`{version: "1.0.0", type: "base"}`)},
	"arena/umg_mod.json": {Data: []byte(`{version: "1.0.0", type: "playable", uses: ["base"]}`)},
}

// workIn makes a folder with the given files the current one.
func workIn(t *testing.T, contents files) { t.Chdir(contents.Write(t, t.TempDir())) }

func request(targets ...string) Request {
	return Request{Targets: targets, PlayerDir: "player", Bundled: bundled}
}

func mustResolve(t *testing.T, r Request) *Game {
	t.Helper()
	game, err := Resolve(r)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func wantMods(t *testing.T, r Request, want string) *Game {
	t.Helper()
	game := mustResolve(t, r)
	if got := fmt.Sprint(game.Mods); got != "["+want+"]" {
		t.Errorf("%q gives %s, want [%s]", r.Targets, got, want)
	}
	return game
}

func last(game *Game) *Mod { return game.Mods[len(game.Mods)-1] }

// installed turns {"lib 1.0": "uses: []"} into folders in the player's.
func installed(manifests map[string]string) files {
	contents := files{}
	for title, fields := range manifests {
		name, version, _ := strings.Cut(title+" 0", " ")
		version, _, _ = strings.Cut(version, " ")
		contents["player/"+title+"/umg_mod.json"] = fmt.Sprintf("{name: %q, version: %q,\n%s}", name, version, fields)
	}
	return contents
}

func TestChoiceAndOrder(t *testing.T) {
	for _, c := range []struct {
		about         string
		mods          map[string]string
		targets, want string
	}{
		{"dependencies first, then by name", map[string]string{"a": `uses: ["z"]`, "m": "", "z": ""}, "z,a,m", "m z a"},
		{"needs means uses", map[string]string{"a": `needs: ["x.y"], uses: "base"`, "x.y": ""}, "a", "base 1.0.0 x.y a"},
		{"newest by number", map[string]string{"lib 1.9": "", "lib 1.10": "", "lib 1.10.0-rc1": ""}, "LIB", "lib 1.10.0"},
		{"a range on the command line", map[string]string{"lib 1.2": "", "lib 1.2.5": ""}, "lib@1.2", "lib 1.2.0"},
		{"a later need sends the choice back", map[string]string{"a": `uses: ["lib"]`, "b": `uses: ["lib <2"]`, "lib 1": "", "lib 2": ""}, "a,b", "lib 1.0.0 a b"},
		{"the newest lacks a dependency", map[string]string{"a 2": `uses: ["gone"]`, "a 1": ""}, "a", "a 1.0.0"},
		{"a conflict picks the version", map[string]string{"a": `conflicts: ["fire >=2"]`, "fire 1": "", "fire 2": ""}, "fire,a", "a fire 1.0.0"},
		{"a conflict with a mod left out", map[string]string{"a": `conflicts: ["fire"]`, "fire": ""}, "a", "a"},
		{"optional brings nothing in", map[string]string{"a": `optional: ["arena", "gone"]`}, "a", "a"},
		{"optional loads first", map[string]string{"a": `optional: ["z"]`, "z": ""}, "a,z", "z a"},
		{"an optional range picks the version", map[string]string{"a": `optional: ["z ^1"]`, "z 1.5": "", "z 2": ""}, "z,a", "z 1.5.0 a"},
		{"optional to each other", map[string]string{"a": `optional: ["b"]`, "b": `optional: ["a"]`}, "b,a", "a b"},
		{"uses outranks optional", map[string]string{"a": `uses: ["b"]`, "b": `optional: ["a"]`}, "a", "b a"},
		{"named twice", map[string]string{"a": ""}, "a,player/a,./player/a/,player/a/umg_mod.json", "a"},
	} {
		t.Run(c.about, func(t *testing.T) {
			workIn(t, installed(c.mods))
			wantMods(t, request(strings.Split(c.targets, ",")...), c.want)
		})
	}
}

func TestFailuresExplainChainAndCure(t *testing.T) {
	for _, c := range []struct {
		mods          map[string]string
		targets, want string
	}{
		{nil, "areena", "you asked for \"areena\", which is not installed; try \"arena\"\n  looked in: player, the bundled mods"},
		{map[string]string{"a": `uses: ["b"]`, "b 1": `uses: ["snow"]`}, "a",
			"b/umg_mod.json:2: b 1.0.0 uses \"snow\", which is not installed; add it with \"umg mods install FILE\", or name its folder with --mods\n" +
				"  looked in: player, the bundled mods\n  b is needed through: a -> b 1.0.0"},
		{map[string]string{"a": `uses: ["arena >=2"]`}, "a", `a/umg_mod.json:2: a uses "arena >=2", but you have 1.0.0 (bundled); install arena >=2`},
		{map[string]string{"a": `uses: ["lib >=2"]`, "b": `uses: ["lib <2"]`, "lib 1": "", "lib 2": ""}, "a,b",
			"b/umg_mod.json:2: b uses \"lib <2\", but a uses \"lib >=2\", and a game has one version of each mod; " +
				"leave out one of them, or install versions that agree\n  you have 2.0.0 (player/lib 2), 1.0.0 (player/lib 1)"},
		{map[string]string{"a": `uses: ["lib >=2"]`, "lib 1": "", "lib 2": ""}, "player/lib 1,a",
			`a/umg_mod.json:2: a uses "lib >=2", but player/lib 1 has version 1.0.0; use lib >=2 in its place`},
		{map[string]string{"a": `uses: ["lib"]`, "b": `uses: ["lib <2", "gone"]`, "lib 1": "", "lib 2": ""}, "a,b", `b uses "gone", which is not installed`},
		{map[string]string{"frost": `conflicts: ["fire <2"]`, "dragon": `uses: ["fire"]`, "fire 1": ""}, "frost,dragon",
			"frost/umg_mod.json:2: frost conflicts with fire 1.0.0; leave out one of them, or install a version of fire that is not <2\n" +
				"  fire is needed through: dragon -> fire 1.0.0"},
		{map[string]string{"a": `optional: ["z >=2"]`, "z 1": ""}, "a,z", "a works only with z >=2, not z 1.0.0; install z >=2, or leave out one of them"},
		{map[string]string{"a": `uses: ["b"]`, "b": `uses: ["c"]`, "c": `uses: ["a"]`}, "b", "a/umg_mod.json:2: these mods use each other in a circle: a -> b -> c -> a"},
		{map[string]string{"a": `uses: ["b"]`, "b": `uses: [1]`}, "a", "b/umg_mod.json:2: each item of uses must be a string, not 1"},
		{map[string]string{"a": ""}, "player/b", "player/b: no such file or folder; try player/a"},
		{map[string]string{"a": ""}, "./player", "./player: this is not a mod: it has no umg_mod.json and no .lua file to load; name one of the mods inside it, such as a"},
	} {
		t.Run(c.targets, func(t *testing.T) {
			workIn(t, installed(c.mods))
			_, err := Resolve(request(strings.Split(c.targets, ",")...))
			treetest.WantError(t, err, c.want)
			if _, usage := errors.AsType[*UsageError](err); usage {
				t.Error("it counts as a mistake on the command line")
			}
		})
	}
}

func TestUnrelatedChoicesAreNotRetried(t *testing.T) {
	manifests, targets := map[string]string{"z": `uses: ["gone"]`}, []string{}
	for i := range 40 {
		name := fmt.Sprint("m", i)
		manifests[name+" 1"], manifests[name+" 2"], targets = "", "", append(targets, name)
	}
	workIn(t, installed(manifests))
	_, err := Resolve(request(append(targets, "z")...))
	treetest.WantError(t, err, `z uses "gone"`)
}

func TestDependencies(t *testing.T) {
	workIn(t, installed(map[string]string{"a": `uses: ["arena"], optional: ["b", "gone"]`, "b": "", "c": ""}))
	a := wantMods(t, request("a", "b", "c"), "b base 1.0.0 arena 1.0.0 a c").Mods[3]
	if !slices.Equal(a.Dependencies, []string{"b", "arena"}) || !a.DependsOn("base") || a.DependsOn("c") {
		t.Errorf("a depends on %v directly, and %v in all", a.Dependencies, a.ancestors)
	}
}

func TestPlacesInOrder(t *testing.T) {
	contents := files{"work/game/umg_mod.json": `{uses: ["base"]}`}
	for i, dir := range []string{"player", "extra", "work"} {
		contents[dir+"/core/umg_mod.json"] = fmt.Sprintf(`{name: "base", version: %d}`, 9-i)
	}
	workIn(t, contents)
	r := request("work/game")
	r.Dirs = []string{"extra"}
	game := wantMods(t, r, "base 7.0.0 game")
	if want := filepath.FromSlash(`work/core replaces the bundled mod "base"`); !slices.Equal(game.Notices, []string{want}) {
		t.Errorf("notices: %q", game.Notices)
	}
	r.Targets = []string{"arena"}
	wantMods(t, r, "base 8.0.0 arena 1.0.0")
	wantMods(t, request("arena"), "base 9.0.0 arena 1.0.0")
}

func TestNeighboursDoNoHarm(t *testing.T) {
	workIn(t, files{
		"game.lua": "", "base.lua": "", "arena.lua": "", "arena/notes.txt": "", "base/src/main.c": "",
		"broken/umg_mod.json": "{", "database.zip": "not a zip",
		"needy/umg_mod.json": `{uses: ["lib", "helper"]}`, "helper.lua": "",
		"download (3).zip": files{"umg_mod.json": `{name: "lib"}`}.Zip(t),
	})
	if game := wantMods(t, request("game.lua", "arena"), "base 1.0.0 arena 1.0.0 game"); len(game.Notices) > 0 {
		t.Errorf("notices: %q", game.Notices)
	}
	wantMods(t, request("base.lua"), "base 1.0.0 base.lua")
	wantMods(t, request("needy"), "base 1.0.0 helper lib needy")

	places, _ := newCatalog(request(), []string{"."})
	for range places.versions("base") {
		break
	}
	for _, e := range places[0].list() {
		if e.found != nil && (isScript(e.path) || e.path == "download (3).zip") {
			t.Errorf("%s was opened in a search for base", e.path)
		}
	}
}

func TestABrokenCopyIsPassedOverWithANotice(t *testing.T) {
	workIn(t, installed(map[string]string{"lib 1": "", "lib 2": "api: 3"}))
	game := wantMods(t, request("lib"), "lib 1.0.0")
	treetest.WantError(t, errors.New(strings.Join(game.Notices, "\n")), "using lib 1.0.0 (player/lib 1), because player/lib 2 cannot be used", "update umg")
}

func TestCommandLineMistakes(t *testing.T) {
	workIn(t, files{"a/x.y/umg_mod.json": `{settings: {slow: {default: 0.5, min: 0, max: 1}, on: true, mode: {default: "easy", choices: ["easy", "hard"]}}}`, "b/x.y/a.lua": ""})
	set := func(assignment string) Request {
		return Request{Targets: []string{"a/x.y"}, Settings: []string{assignment}}
	}
	for want, r := range map[string]Request{
		"write it as MOD.KEY=VALUE":                            set("slow=1"),
		`there is no setting "x.y.slwo"; try "x.y.slow"`:       set("x.y.slwo=1"),
		`x.y.slow must be a number such as 0.5, not "0,5"`:     set("x.y.slow=0,5"),
		"x.y.slow must be at most 1, not 2":                    set("x.y.slow=2"),
		"x.y.slow must be a finite number, not NaN":            set("x.y.slow=nan"),
		`x.y.on must be true or false, not "maybe"`:            set("x.y.on=maybe"),
		`x.y.mode cannot be "hrad"; try "hard"`:                set("x.y.mode=hrad"),
		"--mods gone: there is no such folder":                 {Dirs: []string{"gone"}},
		`a/x.y and b/x.y both hold a mod named "x.y"`:          request("a/x.y", "b/x.y"),
		`">>1" is not a range of versions; write it like "a >`: request("a >>1"),
	} {
		_, err := Resolve(r)
		treetest.WantError(t, err, want)
		if _, usage := errors.AsType[*UsageError](err); !usage {
			t.Errorf("%v is not a UsageError", err)
		}
	}
	r := set("x.y.slow=0")
	r.Settings = append(r.Settings, "X.Y.on=off", "x.y.mode=hard", "x.y.slow=0.25")
	if s := last(mustResolve(t, r)).Settings; s[0].Value != 0.25 || s[1].Value != false || s[2].Value != "hard" || s[0].Default != 0.5 {
		t.Errorf("settings: %+v", s)
	}
}
