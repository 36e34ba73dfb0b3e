package cli_test

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/umg/umg/internal/dev/needs"
)

// display is an X server of the test's own, whose screen is a file.
type display struct {
	t   *testing.T
	dir string
	env []string
}

func startDisplay(t *testing.T) *display {
	needs.Program(t, "Xvfb")
	needs.Program(t, "xdotool")
	d := &display{t: t, dir: t.TempDir()}
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-fbdir", d.dir, "-nolisten", "tcp", "-nocursor", "-noreset")
	announced, _ := server.StdoutPipe()
	d.start(server)
	number, err := bufio.NewReader(announced).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	// The sound settings lead nowhere, so the game finds no device.
	d.env = append(os.Environ(), "DISPLAY=:"+strings.TrimSpace(number), "UMG_HOME="+d.dir,
		"PULSE_SERVER=unix:"+filepath.Join(d.dir, "pulse"), "ALSA_CONFIG_PATH="+filepath.Join(d.dir, "alsa"))
	return d
}

// start runs a program until the test ends.
func (d *display) start(cmd *exec.Cmd) {
	if err := cmd.Start(); err != nil {
		d.t.Fatal(err)
	}
	d.t.Cleanup(func() {
		_ = cmd.Process.Signal(os.Interrupt)
		_ = cmd.Wait()
	})
}

func (d *display) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Env = d.env
	return cmd
}

func (d *display) run(name string, args ...string) []byte {
	d.t.Helper()
	output, err := d.command(name, args...).CombinedOutput()
	if err != nil {
		d.t.Fatalf("%s %q: %v\n%s", name, args, err, output)
	}
	return output
}

func (d *display) xdotool(line string) { d.run("xdotool", strings.Fields(line)...) }

// screen is kept in XWD format.
func (d *display) screen() []byte {
	dump, _ := os.ReadFile(filepath.Join(d.dir, "Xvfb_screen0"))
	return dump
}

func (d *display) pixel(x, y int) color.RGBA {
	dump := d.screen()
	field := func(i int) int { return int(binary.BigEndian.Uint32(dump[4*i:])) }
	header, rowBytes, palette := field(0), field(12), 12*field(19)
	p := dump[header+palette+y*rowBytes+4*x:]
	return color.RGBA{p[2], p[1], p[0], 255}
}

func (d *display) waitFor(what string, x, y int, wanted func(color.RGBA) bool) {
	d.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !wanted(d.pixel(x, y)); time.Sleep(30 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.t.Fatalf("%s never showed: the pixel at %d, %d is %v", what, x, y, d.pixel(x, y))
		}
	}
}

func is(r, g, b byte) func(color.RGBA) bool {
	return func(c color.RGBA) bool { return c == color.RGBA{r, g, b, 255} }
}

func TestPlayingInAWindow(t *testing.T) {
	d, green, blue := startDisplay(t), is(0, 255, 0), is(0, 0, 255)
	panel := func(c color.RGBA) bool { return c.R > c.B }
	var stdout, stderr bytes.Buffer
	game := d.command("umg", "run", "testdata/window/walker")
	game.Stdout, game.Stderr = &stdout, &stderr
	d.start(game)
	d.waitFor("the walker", 640, 360, green)

	d.xdotool("mousemove 300 500 key --delay 0 d")
	d.waitFor("a step for the briefest tap", 740, 360, green)
	d.xdotool("key Right")
	d.waitFor("two steps", 840, 360, green)
	d.waitFor("the ground that it left", 640, 360, blue)
	d.xdotool("click 4 click 1")
	d.waitFor("the jump to the pointer", 300, 500, green)

	d.xdotool("key e")
	d.waitFor("the error", 22, 40, panel)
	d.xdotool("key Escape")
	d.waitFor("the dismissal", 22, 40, blue)
	d.xdotool("key e key d")
	d.waitFor("a step after the error", 400, 500, green)
	d.waitFor("no panel for a repeat", 22, 40, blue)
	d.xdotool("key F1")
	d.waitFor("the error again", 22, 40, panel)

	d.xdotool("search --classname umg windowsize 800 600")
	d.waitFor("the HUD in the new corner", 795, 595, is(255, 255, 255))

	_ = game.Process.Signal(os.Interrupt)
	_ = game.Wait()
	for _, line := range []string{"key d", "text d", "key right", "wheel 1", "size 800x600", "quit"} {
		if !strings.Contains(stdout.String(), line+"\n") {
			t.Errorf("the game never printed %q:\n%s", line, &stdout)
		}
	}
	if strings.Contains(stdout.String(), "key escape") || game.ProcessState.ExitCode() != 1 || !strings.HasPrefix(stderr.String(), "error: mod walker") {
		t.Errorf("exit status %d, after:\n%s%s", game.ProcessState.ExitCode(), &stdout, &stderr)
	}
}

func TestAWindowChangesNeitherTheWorldNorThePicture(t *testing.T) {
	d := startDisplay(t)
	var hashes [2]struct{ Hash string }
	var pictures [2]image.Image
	for i, headless := range []bool{false, true} {
		path := filepath.Join(d.dir, fmt.Sprint(i, ".png"))
		output := d.run("umg", "run", "testdata/window/still", "--ticks=20", "--json", "--screenshot", path, fmt.Sprint("--headless=", headless))
		if err := json.Unmarshal(output, &hashes[i]); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		data, _ := os.ReadFile(path)
		var err error
		if pictures[i], err = png.Decode(bytes.NewReader(data)); err != nil {
			t.Fatal(err)
		}
	}
	if hashes[0] != hashes[1] || hashes[0].Hash == "" {
		t.Errorf("the hashes are %v", hashes)
	}
	if painted, different := compare(pictures[0], pictures[1]); painted < 20_000 || different > painted/100 {
		t.Errorf("of %d painted pixels, %d differ", painted, different)
	}
}

// compare counts the pixels of a that are not background, and those that b shows otherwise.
func compare(a, b image.Image) (painted, different int) {
	apart := func(p, q color.Color) bool {
		r1, g1, b1, _ := p.RGBA()
		r2, g2, b2, _ := q.RGBA()
		return max(max(r1, r2)-min(r1, r2), max(g1, g2)-min(g1, g2), max(b1, b2)-min(b1, b2)) > 0x1000
	}
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			if apart(a.At(x, y), a.At(0, 0)) {
				painted++
			}
			if apart(a.At(x, y), b.At(x, y)) {
				different++
			}
		}
	}
	return painted, different
}
