package launcher

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/files/filetree/treetest"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/state/replay"
	"github.com/umg/umg/internal/state/save"
	"github.com/umg/umg/internal/state/snapshot"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// installPack packs the arena, and returns the pack's path and mods.
func installPack(t *testing.T, o Options, name string) (string, []*mod.Mod) {
	path := filepath.Join(o.Places.PlayerDir, name+".umgpack")
	game, err := mod.Resolve(mod.Request{Targets: []string{"arena"}, PlayerDir: o.Places.PlayerDir})
	must(t, err)
	must(t, game.Pack(path))
	game, err = mod.Resolve(mod.Request{Targets: []string{path}})
	must(t, err)
	return path, game.Mods
}

func writeSave(t *testing.T, shelf save.Shelf, name string, day int) string {
	written := time.Date(2026, 3, day, 17, 5, 0, 0, time.Local)
	game := save.Game{Header: save.Header{Name: name, Game: shelf.Game, Ticks: 754 * 60, Written: written.UnixMilli()}}
	game.Body.State = &snapshot.State{}
	must(t, shelf.Make())
	must(t, game.Write(shelf.Named(name)))
	return shelf.Named(name)
}

func TestAGameAndItsPackEachOfferTheirOwnSaves(t *testing.T) {
	o := newOptions(t)
	_, packed := installPack(t, o, "friday")
	plain := writeSave(t, o.Saves.PlainShelf(packed), "Alone", 4)
	older := writeSave(t, o.Saves.Shelf(packed), "Early", 5)
	writeSave(t, o.Saves.Shelf(packed), "Late", 6)
	treetest.Files{"torn.umgsave": "UMGSAVE\n"}.Write(t, string(o.Saves))

	p := open(t, o)
	p.ClickOn("torn")
	p.See("torn cannot be played")
	p.ClickOn("Alone")
	p.See("Saved on Wednesday 4 March 2026 at 17:05, after 12:34 of play")
	p.Keys("home")
	p.See("Saves (1)")
	p.ClickOn("Continue")
	p.wantGame(Choice{File: plain})

	p = open(t, o)
	p.ClickOn("friday")
	p.ClickOn("Saves (2)")
	p.Keys("delete right return escape")
	p.See("Saves (1)")
	p.ClickOn("Continue")
	p.wantGame(Choice{File: older})
}

func TestContinueAsksBeforeItPassesOverADamagedSave(t *testing.T) {
	o := newOptions(t)
	_, mods := installPack(t, o, "friday")
	shelf := o.Saves.PlainShelf(mods)
	older := writeSave(t, shelf, "Early", 5)
	newest := writeSave(t, shelf, "Late", 6)
	whole, err := os.ReadFile(newest)
	must(t, err)
	must(t, os.WriteFile(newest, whole[:len(whole)-1], 0o666))

	p := open(t, o)
	p.ClickOn("Continue")
	p.See("Go back to an older save?")
	p.ClickOn("Load it")
	p.wantGame(Choice{File: older})
}

func TestAReplaySaysWhichGameItIsOf(t *testing.T) {
	o := newOptions(t)
	last, previous := o.Saves.LastReplays()
	mods := []save.Mod{{Name: "rock", Version: "1.0.0"}, {Name: "quarry", Version: "2.0.0", Named: true}}
	treetest.Files{
		filepath.Base(last):     string(replay.Head(&replay.Header{Mods: mods}, &replay.Check{})),
		filepath.Base(previous): "torn",
	}.Write(t, filepath.Dir(last))

	p := open(t, o)
	p.See("The previous run")
	if caption := replayEntry(last).caption; !strings.HasPrefix(caption, "quarry · ") {
		t.Errorf("its caption is %q", caption)
	}
	p.ClickOn("The last run")
	p.See("rock 1.0.0, quarry 2.0.0")
}

func TestSearch(t *testing.T) {
	p := open(t, newOptions(t))
	p.Write("RACx")
	p.See("NOTHING FOUND")
	p.Keys("backspace")
	if p.See("Loads race"); p.Sees("arena") {
		t.Error("the arena is still listed")
	}
	p.Keys("escape home tab")
	p.Write("ice we")
	p.Keys("space escape")
	p.See("fire")
	p.Keys("return")
	p.wantGame(Choice{Targets: []string{"arena", "frost"}})
}

func TestPressesWaitForWhatTheyWereMeantFor(t *testing.T) {
	p := openHastily(t, newOptions(t))
	p.Keys("down return")
	p.wantGame(Choice{Targets: []string{"race"}})
}

func TestRemovingAndRevealing(t *testing.T) {
	o := newOptions(t)
	dir := o.Places.PlayerDir
	pack, _ := installPack(t, o, "race") // the name of a mod too
	o.Reveal = func(folder string) error { return fmt.Errorf("cannot show %s", filepath.Base(folder)) }
	p := open(t, o)
	p.ClickOn("Open folder")
	p.See("cannot show arena")
	p.PointAt("fire")
	p.Keys("mouse2")
	p.See("Uses arena")
	p.ClickOn("Remove")
	p.Keys("return") // Cancel comes first
	p.ClickOn("Remove")
	p.ClickOn("Remove")
	p.See("Removed fire")
	p.ClickOn("1 mod")
	p.Keys("delete right return")
	p.See("Removed race")
	for path, want := range map[string]bool{filepath.Join(dir, "fire"): false, pack: false, filepath.Join(dir, "race"): true} {
		if _, err := os.Stat(path); want != (err == nil) {
			t.Errorf("%s: %v", path, err)
		}
	}
	if !slices.Contains(p.logged, "cannot show arena") {
		t.Errorf("the log has %q", p.logged)
	}
}

func iconOf(side int) string {
	var icon bytes.Buffer
	_ = png.Encode(&icon, image.NewGray(image.Rect(0, 0, side, side)))
	return icon.String()
}

func TestIconsComeFromFoldersZipsAndPacks(t *testing.T) {
	o := newOptions(t)
	zipped := treetest.Files{"nitro-main/umg_mod.json": `{type: "playable"}`, "nitro-main/Icon.PNG": iconOf(300)}.Zip(t)
	treetest.Files{"arena/icon.png": iconOf(16), "nitro.zip": zipped, "race/icon.png": iconOf(3000), "fire/icon.png": "\x89PNG"}.Write(t, o.Places.PlayerDir)
	installPack(t, o, "friday")
	pictures := slices.DeleteFunc(open(t, o).Look().Drawn(), func(d draw.Drawn) bool { return d.Kind != "image" })
	if len(pictures) != 4 {
		t.Errorf("%d pictures show, want the arena's twice, the zip's and the pack's", len(pictures))
	}
}

// BenchmarkFiveHundredMods reports what the window's goroutine spends on a frame in which a key is pressed.
func BenchmarkFiveHundredMods(b *testing.B) {
	files := treetest.Files{}
	for i := range 500 {
		manifest := fmt.Sprintf(`{type: %q, description: %q, settings: {speed: {default: 1, description: "How fast"}}}`,
			[]string{"addon", "playable"}[i%2], strings.Repeat("Words about it. ", 10))
		files[fmt.Sprintf("mod%03d.zip", i)] = treetest.Files{"umg_mod.json": manifest, "icon.png": iconOf(64)}.Zip(b)
	}
	p := open(b, Options{Places: mod.Request{PlayerDir: files.Write(b, b.TempDir())}})
	p.Keys("tab" + strings.Repeat(" space down", 20))
	for b.Loop() {
		p.Keys("down")
		p.Look()
	}
}
