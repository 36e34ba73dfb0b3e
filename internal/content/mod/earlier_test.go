package mod_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/files/filetree/treetest"
)

// rewritten is a build whose arena has replaced version 1.0.0, and kept little of it.
var rewritten = fstest.MapFS{
	"base/umg_mod.json":    {Data: []byte(`{ type: "base" }`)},
	"sprites/umg_mod.json": {Data: []byte(`{ api: 2, type: "base" }`)},
	"ui/init.lua":          {Data: []byte(`umg.expose("ui", {})`)},
	"arena/umg_mod.json":   {Data: []byte(`{ version: "2.0.0", api: 2, players: 4, uses: ["base", "sprites", "ui"], settings: { hordes: true } }`)},
	"arena/init.lua":       {Data: []byte(`umg.expose("arena", {}) components.define("enemy", {}) components.define("elite", {})`)},
	"arena/assets/gem.png": {},
}

func arenaOf(mods []*mod.Mod) string {
	for _, m := range mods {
		if m.Name == "arena" {
			return m.Version
		}
	}
	return ""
}

func TestAnAddonGetsTheArenaThatItWorksWith(t *testing.T) {
	const plain = `{ uses: ["arena"] }`
	for name, c := range map[string]struct{ manifest, file, text, want, notice string }{
		"through the exports":   {plain, "init.lua", `arena.addUpgrade({ icon = "gem", apply = function(player) player.enemy = nil end })`, "2.0.0", ""},
		"with a local":          {plain, "init.lua", `local player = arena.getPlayer() umg.spawn({ team = "player" })`, "2.0.0", ""},
		"by a range":            {`{ api: 2, uses: ["arena@1"] }`, "init.lua", "", "1.0.0", ""},
		"by a conflict":         {`{ uses: ["arena"], conflicts: ["sprites"] }`, "init.lua", "", "1.0.0", ""},
		"a native component":    {plain, "init.lua", `components.define('sprite', "string")`, "1.0.0", `name "sprite"`},
		"an undeclared one":     {plain, "init.lua", `umg.spawn({ x = 1, player = true })`, "1.0.0", `name "player"`},
		"one of the arena's":    {plain, "lib/a.lua", `ent.elite = 3`, "1.0.0", `name "elite"`},
		"a global":              {plain, "init.lua", `umg.expose("ui", {})`, "1.0.0", `name "ui"`},
		"a type that is gone":   {plain, "init.lua", `umg.spawn("arena:pillar")`, "1.0.0", `uses "arena:pillar"`},
		"a new skin":            {plain, "assets/images/gem.png", "", "1.0.0", `asset "gem"`},
		"at level 2":            {`{ api: 2, uses: ["arena"] }`, "init.lua", `ent.sprite = {}`, "2.0.0", ""},
		"that knows of them":    {`{ uses: ["arena", "sprites"] }`, "init.lua", `ent.sprite = {}`, "2.0.0", ""},
		"that asks for the new": {`{ uses: ["arena >1.0.0"] }`, "init.lua", `ent.sprite = {}`, "2.0.0", ""},
	} {
		t.Run(name, func(t *testing.T) {
			dir := treetest.Files{"mine/umg_mod.json": c.manifest, "mine/" + c.file: c.text}.Write(t, t.TempDir())
			game, err := mod.Resolve(mod.Request{Targets: []string{dir + "/mine"}, Bundled: rewritten})
			if err != nil {
				t.Fatal(err)
			}
			notices := strings.Join(game.Notices, "\n")
			if arenaOf(game.Mods) != c.want || !strings.Contains(notices, c.notice) || c.notice == "" && notices != "" {
				t.Errorf("got %v with %q, want arena %s with %q", game.Mods, notices, c.want, c.notice)
			}
		})
	}
}

func TestASaveGetsTheArenaThatItWasPlayedWith(t *testing.T) {
	game, err := mod.Resolve(mod.Request{Targets: []string{"arena"}, Bundled: rewritten, Settings: []string{"arena.hordes=false"}})
	if err != nil {
		t.Fatal(err)
	}
	mods := game.Mods
	for _, step := range [][2]string{{"1.5.0", "2.0.0"}, {"1.0.0", "1.0.0"}, {"1.0.0", "1.0.0"}, {"2.0.0", "2.0.0"}} {
		mods, err = mod.AsPlayed(mods, map[string]string{"arena": step[0]})
		if err != nil || arenaOf(mods) != step[1] {
			t.Fatalf("a save of %s got %v, %v", step[0], mods, err)
		}
	}
}

func TestEarlierVersionsAreInNoList(t *testing.T) {
	found, err := mod.Available(mod.Request{Bundled: rewritten})
	if got := fmt.Sprint(found); err != nil || strings.Contains(got, "1.0.0") || !strings.Contains(got, "arena 2.0.0") {
		t.Errorf("got %s, %v", got, err)
	}
}
