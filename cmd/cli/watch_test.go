package cli_test

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/umg/umg/internal/media/draw"
)

// watched fails if a reload loses the world, or doubles a handler.
const watched = `
components.define("gait", { pace = "number", stride = "number" })
umg.defineEntityType("cow", { says = %q, gait = { pace = %d, stride = %[2]d } })
components.project("steps", "glow", %[2]d)
local cows, told = umg.group("steps"), false
umg.on("@createWorld", function()
    print("created")
    umg.spawn("cow", { steps = 0 }).gait.stride = 7
end)
umg.on("@tick", function()
    local cow = cows[1]
    cow.steps = cow.steps + 1
    assert(#cows == 1 and cow.steps == math.round(umg.getWorldTime() * 60))
    if not told then print(cow.says, cow.gait.pace, cow.gait.stride, cow.glow, umg.settings.herd) end
    told = true
end)
`

func watchGame(t *testing.T, target string) *running {
	t.Parallel()
	cmd := exec.Command("umg", "run", target, "--watch", "--headless", "--json")
	cmd.Env = append(os.Environ(), "UMG_HOME="+t.TempDir())
	game := follow(t, cmd)
	game.expect("watching for changes")
	return game
}

func TestWatchingAFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "farm")
	code, manifest := filepath.Join(dir, "init.lua"), filepath.Join(dir, "umg_mod.json")
	writeFile(t, manifest, `{ uses: ["base"], settings: { herd: { default: 1 } } }`)
	writeFile(t, code, fmt.Sprintf(watched, "moo", 1))
	game := watchGame(t, dir)
	game.expect("moo\t1\t7\t1\t1")

	writeFile(t, code, fmt.Sprintf(watched, "baa", 2))
	game.expect("baa\t2\t7\t2\t1")
	saveByRename(t, code, fmt.Sprintf(watched, "oink", 3))
	game.expect("oink\t3\t7\t3\t1")
	saveByRename(t, manifest, `{ uses: ["base"], settings: { herd: { default: 9 } } }`)
	game.expect("oink\t3\t7\t3\t9")

	for broken, message := range map[string]string{"local = 1": "farm/init.lua:1:", `umg.on("@load", function() error("late") end)`: "init.lua:1: late"} {
		saveByRename(t, code, broken)
		game.expect(message)
		game.expect("the old code runs on")
	}
	if err := os.Rename(code, code+"~"); err != nil {
		t.Fatal(err)
	}
	writeFile(t, code, fmt.Sprintf(watched, "neigh", 3))
	game.expect("neigh\t3\t7\t3\t9")

	nested := filepath.Join(dir, "shared", "deep", "more.lua")
	writeFile(t, nested, `print("a new folder")`)
	game.expect("a new folder")
	saveByRename(t, nested, `print("edited in it")`)
	game.expect("edited in it")
	game.expect("reloaded in")
	writeFile(t, filepath.Join(dir, "assets", "cow.png"), "")
	game.expect("cow.png: this is not a PNG")
	if err := draw.WriteScreenshot(filepath.Join(dir, "assets", "cow.png"), image.NewRGBA(image.Rect(0, 0, 1, 1))); err != nil {
		t.Fatal(err)
	}
	game.expect("reloaded in")

	if results := game.stop(); !strings.Contains(results, `"entities":1,"errors":3,`) || strings.Count(strings.Join(game.seen, "\n"), "created") != 1 {
		t.Errorf("the world was not kept:\n%s", strings.Join(game.seen, "\n"))
	}
}

func TestWatchingDataFilesAndRenamedFolders(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "farm")
	in := func(name string) string { return filepath.Join(dir, filepath.FromSlash(name)) }
	writeFile(t, in("init.lua"), `print(umg.readFile("Feed.csv") or "no feed", #umg.listFiles("barns") .. " barns")`)
	writeFile(t, in("barns/red.txt"), "")
	writeFile(t, in("shared/old/deep/low.lua"), `print("loaded", ...)`)
	game := watchGame(t, dir)
	writeFile(t, in("feed.csv"), "oats")
	game.expect("oats\t1 barns")
	saveByRename(t, in("feed.csv"), "hay")
	game.expect("hay\t1 barns")
	writeFile(t, in("barns/blue.txt"), "")
	game.expect("hay\t2 barns")

	if err := os.Rename(in("shared/old"), in("shared/new")); err != nil {
		t.Fatal(err)
	}
	game.expect("loaded\tshared.new.deep.low")
	writeFile(t, in("shared/new/deep/low.lua"), `print("edited under it")`)
	game.expect("edited under it")
	game.stop()
}

func TestWatchingALoneFileWhoseWorldCannotBeSaved(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lone.lua")
	writeFile(t, path, `umg.on("@createWorld", function() umg.spawn({ act = loadstring("") }) end)`)
	game := watchGame(t, path)
	for _, says := range []string{"moo", "baa"} {
		saveByRename(t, path, fmt.Sprintf(watched, says, 1))
		if says == "moo" {
			game.expect("the game starts again: mod lone: entity 1: component act is a function")
		}
		game.expect(says)
	}
	if results := game.stop(); !strings.Contains(results, `"errors":0`) {
		t.Error(results)
	}
}

func TestAGameThatStartsAgainHasNoSaveFiles(t *testing.T) {
	const code = `
local files = server.getSaveFilesystem()
print("%s", files:read("mark") or "none")
files:write("mark", "kept")
umg.on("@loadWorld", function() umg.spawn({ act = loadstring("") }) end)`
	path := filepath.Join(t.TempDir(), "lone.lua")
	writeFile(t, path, fmt.Sprintf(code, "begun"))
	game := watchGame(t, path)
	saveByRename(t, path, fmt.Sprintf(code, "reloaded"))
	game.expect("reloaded\tkept")
	game.expect("reloaded in")
	saveByRename(t, path, fmt.Sprintf(code, "restarted"))
	if line := game.expect("restarted"); !strings.Contains(line, "none") {
		t.Errorf("the old game's files were kept: %s", line)
	}
}
