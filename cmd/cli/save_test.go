package cli_test

import (
	"flag"
	"fmt"
	"image/color"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/umg/umg/internal/state/save"
)

// hoard does nothing but count, so a game that saves on every tick is nearly always saving.
const hoard = `
umg.on("@createWorld", function() umg.storage.ticks, umg.storage.hoard = 0, ("x"):rep(200000) end)
umg.on("@loadWorld", function() assert(umg.storage.ticks == math.round(umg.getWorldTime() * 60)) end)
umg.on("@tick", function()
    umg.storage.ticks = umg.storage.ticks + 1
    print("tick")
end)`

var kills = flag.Int("kills", 40, "how often to kill a game that is saving")

func TestKillsWhileSavingLoseNothing(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path := filepath.Join(dir, "game.umgsave")
	writeFile(t, filepath.Join(dir, "hoard", "umg_mod.json"), "{}")
	writeFile(t, filepath.Join(dir, "hoard", "init.lua"), hoard)
	for range 2 {
		umg(t, dir, "run", "hoard", "--headless", "--ticks=1", "--save", path)
	}
	random, reached := rand.New(rand.NewPCG(1, 2)), int64(0)
	for kill := range *kills {
		game := follow(t, exec.Command("umg", "run", "--headless", "--ticks=1000000", "--autosave=1ms", "--load", path, "--save", path))
		if game.expect("tick"); len(game.seen) > 1 {
			t.Fatal(game.seen)
		}
		time.Sleep(time.Duration(random.IntN(10_000)) * time.Microsecond)
		_ = game.cmd.Process.Kill()
		_ = game.cmd.Wait()
		if _, err := save.Read(save.Backup(path)); err != nil {
			t.Fatalf("kill %d: %v", kill, err)
		}
		saved, err := save.Read(path)
		if err != nil || saved.Header.Ticks < reached {
			t.Fatalf("kill %d lost the game at tick %d: %v", kill, reached, err)
		}
		reached = saved.Header.Ticks
	}
	torn, _ := filepath.Glob(filepath.Join(dir, ".umg-*.tmp"))
	if t.Logf("%d kills left a temporary file, and the game reached tick %d", len(torn), reached); len(torn) == 0 {
		t.Error("no kill came in the middle of a save")
	}
}

// stepper is a disc that steps right for each press, and says where it is after each key.
const stepper = `
local discs = umg.group("circle")
umg.on("@load", function() umg.graphics.setBackgroundColor(0, 0, 1) end)
umg.on("@createWorld", function() umg.spawn("disc", { x = 0, y = 0 }) end)
umg.defineEntityType("disc", { circle = { radius = 20, color = %q } })
umg.on("@keypressed", function(key)
    discs[1].x = discs[1].x + 100
    print(key .. " to " .. discs[1].x)
end)
umg.on("@mousemoved", function(x) umg.storage.pointer = x + math.random() end)`

func startStepper(d *display, flags ...string) (game *running, path string) {
	path = filepath.Join(d.dir, "stepper.lua")
	writeFile(d.t, path, fmt.Sprintf(stepper, "#0f0"))
	game = follow(d.t, d.command("umg", append([]string{"run", path, "--json"}, flags...)...))
	d.waitFor("the disc", 640, 360, is(0, 255, 0))
	d.xdotool("mousemove 300 500 key d")
	game.expect("d to 100")
	return game, path
}

func TestQuickSavesInARecordedWindow(t *testing.T) {
	d := startDisplay(t)
	recording := filepath.Join(d.dir, "game.umgreplay")
	game, _ := startStepper(d, "--record", recording, "--autosave=200ms")
	d.xdotool("key F9")
	game.expect("there is no quick save of stepper yet")
	d.xdotool("key F5")
	game.expect("saved ")
	d.waitFor("the notice", 1255, 695, func(c color.RGBA) bool { return c.B < 100 })
	d.xdotool("key d mousemove 310 500")
	game.expect("d to 200")
	d.xdotool("key F9")
	game.expect("loaded ")
	d.waitFor("the disc where it was saved", 740, 360, is(0, 255, 0))

	quick := filepath.Join(d.dir, "saves", "stepper-quick.umgsave")
	if err := os.Truncate(quick, 100); err != nil {
		t.Fatal(err)
	}
	d.xdotool("key F9")
	game.expect("cut short")
	d.xdotool("key e")
	game.expect("e to 200")
	hash := hashField.FindString(game.stop())

	for _, args := range [][]string{
		{"replay", recording, "--headless"},
		{"run", "--load", filepath.Join(d.dir, "saves", "stepper-auto.umgsave"), "--headless", "--ticks=0"},
	} {
		if output := string(d.run("umg", append(args, "--json")...)); !strings.Contains(output, hash) {
			t.Errorf("%q does not give %s:\n%s", args, hash, output)
		}
	}
}

func TestWatchingInAWindow(t *testing.T) {
	d := startDisplay(t)
	game, path := startStepper(d, "--watch")
	saveByRename(t, path, "oops")
	d.waitFor("the error", 22, 40, func(c color.RGBA) bool { return c.R > c.B })
	d.xdotool("key d")
	game.expect("d to 200")
	saveByRename(t, path, fmt.Sprintf(stepper, "#ff0"))
	d.waitFor("the new colour in the old place", 840, 360, is(255, 255, 0))
	d.waitFor("the error's going", 22, 40, is(0, 0, 255))
}
