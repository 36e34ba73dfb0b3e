package cli_test

import (
	"bytes"
	"image/color"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/umg/umg/internal/files/filetree/treetest"
)

func TestLaunchingInAWindow(t *testing.T) {
	d := startDisplay(t)
	treetest.Files{
		"aardvark/umg_mod.json": `{type: "playable", settings: {lives: 3}}`,
		"aardvark/init.lua": `
			umg.on("@createWorld", function() print("new game with " .. umg.settings.lives) end)
			umg.on("@draw", function()
				umg.graphics.setColor(0, 1, 0)
				umg.graphics.rectangle("fill", -1000, -1000, 3000, 3000)
			end)`,
		"ants/init.lua": `print("ants")`,
	}.Write(t, filepath.Join(d.dir, "mods"))

	play := func(want string, inputs ...string) {
		t.Helper()
		var stdout, stderr bytes.Buffer
		umg := d.command("umg")
		umg.Stdout, umg.Stderr = &stdout, &stderr
		d.start(umg)
		d.waitFor("the Play button", 1080, 672, is(0x5c, 0xc8, 0xff))
		d.inTurn(inputs...)
		d.waitFor("the game", 640, 360, is(0, 255, 0))
		d.xdotool("key F5")
		d.waitFor("the quick save", 0, 0, func(color.RGBA) bool {
			saves, _ := filepath.Glob(filepath.Join(d.dir, "saves", "*quick.umgsave"))
			return len(saves) > 0
		})
		_ = umg.Process.Signal(os.Interrupt)
		if err := umg.Wait(); err != nil || stdout.String() != want {
			t.Fatalf("%v, after:\n%s%s", err, &stdout, &stderr)
		}
	}
	play("ants\nnew game with 4\n", "mousemove 500 222", "click 1", "key Tab", "key Right", "key Return")
	// A save is last in the list. It brings its add-on, and makes no new world.
	play("ants\n", "key End", "key Return")
}

// inTurn gives each input once the launcher has answered the last, since a slow
// frame would take in several at once and lose their order.
func (d *display) inTurn(inputs ...string) {
	d.t.Helper()
	belowBanner := func() []byte { // the banner never stops moving
		screen := d.screen()
		return screen[len(screen)/4:]
	}
	for _, input := range inputs {
		time.Sleep(100 * time.Millisecond) // for the rest of the frame to be copied
		before := belowBanner()
		d.xdotool(input)
		d.waitFor("an answer to "+input, 0, 0, func(color.RGBA) bool { return !bytes.Equal(belowBanner(), before) })
	}
}
