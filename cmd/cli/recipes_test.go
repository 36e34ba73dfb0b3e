package cli_test

import (
	"flag"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	xdraw "golang.org/x/image/draw"

	"github.com/umg/umg/internal/media/draw"
)

var repaint = flag.Bool("repaint", false, "rewrite the pictures in docs/images/effects")

// effectRecipes makes a mod of each recipe in docs/effects.md, in a folder of its name.
func effectRecipes(t *testing.T) (dirs []string) {
	page, err := os.ReadFile("../../docs/effects.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, recipe := range regexp.MustCompile("(?ms)^```lua title=\"(\\w+).lua\"\n(.*?)^```").FindAllStringSubmatch(string(page), -1) {
		dir, manifest := filepath.Join(t.TempDir(), "try_"+recipe[1]), `{ api: 2, uses: ["base"] }`
		if recipe[1] == "lights" {
			manifest = `{ api: 2, uses: ["base", "tiles", "lights"] }`
		}
		writeFile(t, filepath.Join(dir, "umg_mod.json"), manifest)
		writeFile(t, filepath.Join(dir, "init.lua"), recipe[2])
		dirs = append(dirs, dir)
	}
	if len(dirs) == 0 {
		t.Fatal("the page has no recipes")
	}
	return dirs
}

func TestCheckKnowsTheImagesThatRenderToMakes(t *testing.T) {
	if said := umg(t, "testdata/window/sampler", "check", "."); strings.Contains(said, "init.lua") {
		t.Error(said)
	}
}

func TestEffectRecipesDrawTheirPictures(t *testing.T) {
	for _, dir := range effectRecipes(t) {
		umg(t, dir, "check", ".")
		umg(t, dir, "run", ".", "--headless", "--ticks", "60", "--screenshot", "shot.png")
		shot, small := readPicture(t, filepath.Join(dir, "shot.png")), image.NewRGBA(image.Rect(0, 0, 640, 360))
		xdraw.ApproxBiLinear.Scale(small, small.Rect, shot, shot.Rect, xdraw.Src, nil)
		path := "../../docs/images/effects/" + strings.TrimPrefix(filepath.Base(dir), "try_") + ".png"
		if *repaint {
			if err := draw.WriteScreenshot(path, small); err != nil {
				t.Fatal(err)
			}
		}
		if share := shareThatDiffers(small, readPicture(t, path)); share > 0.01 {
			t.Errorf("%.1f%% of %s is not what its recipe draws; if that is meant, run this test with -repaint", 100*share, path)
		}
	}
}
