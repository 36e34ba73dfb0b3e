package project_test

import (
	"errors"
	"os"
	"regexp"
	"testing"
	"testing/fstest"

	"golang.org/x/image/font/gofont/goitalic"

	"github.com/umg/umg"
)

// The samples about text and sound are drawn too, and have stand-ins for the assets that they name.
func TestTextAndSoundRecipes(t *testing.T) {
	recipe := regexp.MustCompile("(?ms)^```lua.*?\n(.*?)^```")
	beep := &fstest.MapFile{Data: []byte(read(t, root+"/internal/content/asset/testdata/beep.ogg"))}
	for _, match := range recipe.FindAllStringSubmatch(read(t, root+"/docs/text.md")+read(t, root+"/docs/sound.md"), -1) {
		folder := t.TempDir() + "/recipe"
		err := os.CopyFS(folder, fstest.MapFS{
			"init.lua": {Data: []byte(match[1])}, "umg_mod.json": {Data: []byte(`{ api: 2, uses: ["base"] }`)},
			"assets/title.ttf": {Data: goitalic.TTF},
			"assets/calm.ogg":  beep, "assets/battle.ogg": beep, "assets/boom.ogg": beep, "assets/fire.ogg": beep,
		})
		if err == nil {
			err = playAndDraw(folder)
		}
		if err != nil {
			t.Errorf("%v in\n%s", err, match[1])
		}
	}
}

func playAndDraw(folder string) error {
	game, err := umg.New(umg.Config{Mods: []string{folder}})
	if err != nil {
		return err
	}
	defer game.Close()
	for i := 0; i < sampleTicks && err == nil; i++ {
		err = game.Step()
	}
	_, drawErr := game.Frame()
	return errors.Join(append(game.Errors(), err, drawErr)...)
}
