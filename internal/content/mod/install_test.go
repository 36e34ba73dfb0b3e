package mod

import (
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/umg/umg/internal/files/filetree/treetest"
)

func TestAPackIsTheSameGameAnywhere(t *testing.T) {
	workIn(t, files{
		"frost/umg_mod.json": `{version: "1.2", uses: ["base"], settings: {slow: 0.5, title: "7", hard: false}}`,
		"frost/init.lua":     "print(1)", "Hello.lua": "print(2)",
	})
	r := request("frost", "Hello.lua")
	r.Settings = []string{"frost.slow=0.1", "frost.hard=true"}
	original := mustResolve(t, r)
	packed := filepath.Join(t.TempDir(), "renamed.zip")
	if err := original.Pack(packed); err != nil {
		t.Fatal(err)
	}

	workIn(t, installed(map[string]string{"base 9": "", "frost 9": "", "extra": `uses: ["frost"]`}))
	game := wantMods(t, request(packed), "base 1.0.0 frost 1.2.0 hello")
	for i, m := range game.Mods {
		describe := func(m *Mod) string {
			hash, err := m.Hash()
			return fmt.Sprint(hash, err, m.Settings, m.Type, m.Dependencies, m.Scripts(), m.DisplayPath("x"))
		}
		if got, want := describe(m), describe(original.Mods[i]); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	if len(game.Notices) > 0 {
		t.Errorf("notices: %q", game.Notices)
	}
	wantMods(t, request(packed, "extra"), "base 1.0.0 frost 1.2.0 extra hello")
}

func TestInstallKeepsNameAndContents(t *testing.T) {
	workIn(t, files{
		"server/init.lua": "1", "tool-main/init.lua": "2", "Lone.lua": "3",
		"frost-main (1).zip": files{"frost-main/server/a.lua": "4"}.Zip(t),
	})
	for source, name := range map[string]string{"./server": "server", "./tool-main": "tool-main", "Lone.lua": "lone", "frost-main (1).zip": "frost"} {
		want, _ := last(mustResolve(t, request(source))).Hash()
		dir := t.TempDir()
		for _, again := range []bool{false, true} {
			if result, err := Install(dir, source); err != nil || result.Replaced != again {
				t.Fatalf("%s: %+v, %v", source, result, err)
			}
		}
		m := last(mustResolve(t, Request{Targets: []string{name + "@0"}, PlayerDir: dir, Bundled: bundled}))
		if got, _ := m.Hash(); got != want || filepath.Dir(m.Origin.Path) != dir {
			t.Errorf("%s was installed as %s with other contents", source, m.Origin)
		}
	}
}

func TestAnAbsurdImageIsNeitherInstalledNorPacked(t *testing.T) {
	var wide strings.Builder
	if err := png.Encode(&wide, image.NewGray(image.Rect(0, 0, 100_000, 1))); err != nil {
		t.Fatal(err)
	}
	workIn(t, files{"big.zip": files{"init.lua": "", "Assets/sub/wide.png": wide.String()}.Zip(t)})
	const want = "big/Assets/sub/wide.png: the image is 100000×1 pixels"
	_, err := Install("player", "big.zip")
	treetest.WantError(t, err, want)
	treetest.WantError(t, mustResolve(t, request("big.zip")).Pack("out.umgpack"), want)
	if left, _ := os.ReadDir("."); len(left) != 1 {
		t.Errorf("the folder holds %v", left)
	}
}

func TestInstallLeavesTheirOwnCopyAlone(t *testing.T) {
	workIn(t, files{"player/frost/init.lua": "mine", "new/frost/init.lua": "theirs"})
	_, err := Install("player", "new/frost")
	treetest.WantError(t, err, `player/frost: frost is already installed here; to replace it, first run "umg mods remove frost@0.0.0"`)
}

func TestInstallingWhatIsThereChangesNothing(t *testing.T) {
	workIn(t, files{"player/frost/init.lua": "mine"})
	installed, err := Install("player", "player/frost")
	if left, _ := os.ReadDir("player"); err != nil || installed.Replaced || len(left) != 1 {
		t.Errorf("%+v, %v; the folder holds %v", installed, err, left)
	}
}

func TestNamesThatLookLikeRangesOrFiles(t *testing.T) {
	workIn(t, files{"new/Level 2/init.lua": "", "new/rxi.json/init.lua": "", "player/level/umg_mod.json": `{version: 2}`})
	for _, name := range []string{"Level 2", "rxi.json"} {
		if _, err := Install("player", "new/"+name); err != nil {
			t.Fatal(err)
		}
		wantMods(t, request(name), strings.ToLower(name))
		wantMods(t, request(name+"@0.0.0"), strings.ToLower(name))
		if removed, err := Remove("player", name); err != nil || len(removed) != 1 || removed[0].Title != strings.ToLower(name) {
			t.Errorf("removed %v, %v", removed, err)
		}
	}
	wantMods(t, request("level 2"), "level 2.0.0")
}

func TestRemoveTakesOnlyTheLink(t *testing.T) {
	workIn(t, files{"work/frost/init.lua": "", "player/notes.txt": ""})
	if err := os.Symlink("../work/frost", "player/frost"); err != nil {
		t.Skip(err)
	}
	if removed, err := Remove("player", "frost"); err != nil || len(removed) != 1 {
		t.Fatal(removed, err)
	}
	if _, err := os.Stat("work/frost/init.lua"); err != nil {
		t.Error(err)
	}
}
