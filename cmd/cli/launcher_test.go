package cli_test

import (
	"bytes"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/umg/umg/internal/files/filetree/treetest"
)

var aardvark = treetest.Files{
	"aardvark/umg_mod.json": `{type: "playable", api: 2, settings: {lives: 3}}`,
	"aardvark/init.lua": `
		local jumps = 0
		umg.input.define("jump", "space")
		umg.on("@createWorld", function() print("new game with " .. umg.settings.lives) end)
		umg.on("@tick", function()
			if umg.input.wasPressed("jump") then
				jumps = jumps + 1
				print("jump " .. jumps .. " by " .. table.concat(umg.input.getControls("jump")))
			end
		end)
		umg.on("@draw", function()
			umg.graphics.setColor(0, 1, 0)
			umg.graphics.rectangle("fill", -1000, -1000, 3000, 3000)
		end)`,
	"ants/init.lua": `print("ants")`,
}

func TestFromTheLauncherToAGameAndBack(t *testing.T) {
	d, game := startDisplay(t), is(0, 255, 0)
	aardvark.Write(t, filepath.Join(d.dir, "mods"))
	awaitLauncher := func() { d.waitFor("the add-on's card", 700, 228, is(0x1c, 0x23, 0x33)) }

	umg := follow(t, d.command("umg"))
	awaitLauncher()
	d.inTurn("mousemove 500 222", "click 1", "mousemove 5 5", "key Tab", "key Right", "key Return")
	umg.expect("ants")
	umg.expect("new game with 4")
	d.waitFor("the game", 5, 715, game)
	d.xdotool("key space")
	umg.expect("jump 1 by space")

	// Controls is on the right of the fourth line. 94 is the key between Shift and Z on an ISO keyboard.
	d.inTurn("key Escape", "key Down", "key Down", "key Down", "key Right", "key Return", "key Return")
	d.waitFor("the narrow page that waits for a key", 270, 360, func(c color.RGBA) bool { return c.G > 0x40 })
	d.xdotool("key 94")
	d.waitFor("the wide page of controls again", 270, 360, is(0x13, 0x18, 0x24))
	d.inTurn("key Escape", "key Escape")
	d.waitFor("the game again", 5, 715, game)
	d.xdotool("key space key 94")
	umg.expect("jump 2 by nonusbackslash")

	d.inTurn("key F10", "key Down", "key Return")
	d.run("xdotool", "type", "By the gate")
	d.xdotool("key Return")
	umg.expect("aardvark-saved-by-the-gate")
	d.waitForAny("word that it is saved", 0x6f, 0xdc, 0x9c)
	d.inTurn("key End", "key Return")
	awaitLauncher()
	d.inTurn("key shift+Tab", "key Down", "key Right")
	d.xdotool("key Return")
	if err := umg.wait(); err != nil {
		t.Fatalf("Quit gave %v", err)
	}

	// The save brings its add-on and makes no new world, and the binding is remembered.
	umg = follow(t, d.command("umg"))
	awaitLauncher()
	d.run("xdotool", "type", "gate")
	d.xdotool("key Return")
	d.waitFor("the saved game", 5, 715, game)
	d.xdotool("key 94")
	umg.expect("jump 3 by nonusbackslash")
	_ = umg.cmd.Process.Signal(os.Interrupt)
	if err := umg.wait(); err != nil || umg.seen[0] != "ants" || strings.Contains(strings.Join(umg.seen, "\n"), "new game") {
		t.Fatalf("%v, after %q", err, umg.seen)
	}

	// The recording has the binding in it, and needs no options.
	if err := os.Remove(filepath.Join(d.dir, "options.json")); err != nil {
		t.Fatal(err)
	}
	replayed := d.run("umg", "replay", "--headless", filepath.Join(d.dir, "replays", "previous.umgreplay"))
	if !bytes.Contains(replayed, []byte("jump 2 by nonusbackslash\n")) || !bytes.Contains(replayed, []byte("verified")) {
		t.Errorf("the first run replays as:\n%s", replayed)
	}
}

// inTurn gives each input once the screen has answered the last, since a slow
// frame would take in several at once and lose their order.
func (d *display) inTurn(inputs ...string) {
	d.t.Helper()
	belowBanner := func() []byte { // the banner never stops moving
		screen := d.screen()
		return screen[len(screen)/4:]
	}
	for _, input := range inputs {
		var before []byte
		d.waitFor("a still screen before "+input, 0, 0, func(color.RGBA) bool {
			before = belowBanner()
			time.Sleep(100 * time.Millisecond) // for the rest of the frame to be copied
			return bytes.Equal(belowBanner(), before)
		})
		d.xdotool(input)
		d.waitFor("an answer to "+input, 0, 0, func(color.RGBA) bool { return !bytes.Equal(belowBanner(), before) })
	}
}

func (d *display) waitForAny(what string, r, g, b byte) {
	d.t.Helper()
	d.waitFor(what, 0, 0, func(color.RGBA) bool { return bytes.Contains(d.screen(), []byte{b, g, r}) })
}

func TestAFileThatCannotBeOpenedSaysSoInTheWindowAndTheLog(t *testing.T) {
	d := startDisplay(t)
	pack := filepath.Join(d.dir, "cut.umgpack")
	writeFile(t, pack, "PK\x03\x04")
	umg := follow(t, d.command("umg", pack))
	d.waitForAny("the failure", 0xff, 0x80, 0x80)
	_ = umg.cmd.Process.Signal(os.Interrupt)
	err := umg.wait()
	if log, _ := os.ReadFile(filepath.Join(d.dir, "umg.log")); err == nil || !bytes.Contains(log, []byte("get a fresh copy")) {
		t.Errorf("it ended with %v, and the log has:\n%s", err, log)
	}
}
