package umgebiten_test

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/umg/umg"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/dev/needs"
	"github.com/umg/umg/umgebiten"
)

// Ebitengine needs the main goroutine and a display, so the test runs this binary again with one.
func TestMain(m *testing.M) {
	if os.Getenv("UMGEBITEN_CHILD") == "" {
		os.Exit(m.Run())
	}
	if err := hostAGame(); err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
}

func TestAGameInAPartOfTheScreen(t *testing.T) {
	needs.Program(t, "xdotool")
	child := exec.Command(needs.Program(t, "xvfb-run"), "-a", "-s", "-screen 0 320x240x24", native.Must(os.Executable()))
	child.Env = append(os.Environ(), "UMGEBITEN_CHILD=1")
	output, err := child.CombinedOutput()
	const want = "click\t30\t20\t100\t80\nheard true, drawn [{255 0 0 255} {0 0 255 255} {0 255 0 255}], 2 ticks an update\n" +
		"crosshair true, then the program's true\n"
	if err != nil || !strings.Contains(string(output), want) {
		t.Errorf("%v\n%s", err, output)
	}
}

const mod = `
umg.graphics.setBackgroundColor(0, 0, 1)
umg.graphics.setCursor("crosshair")
umg.on("drawHud", function() umg.graphics.setColor(1, 0, 0); umg.graphics.rectangle("fill", 0, 0, 10, 10) end)
umg.on("@mousepressed", function(x, y)
	print("click", x, y, umg.graphics.getDimensions())
	beeper.beep()
	umg.quit()
end)`

// A WAV file of 100 samples, all loud.
var beep = "RIFF\x88\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x40\x1f\x00\x00\x01\x00\x08\x00data\x64\x00\x00\x00" + strings.Repeat("\xc0", 100)

var pane = image.Rect(50, 40, 150, 120)

type program struct {
	game     *umgebiten.Game
	updates  int64
	drawn    []color.Color
	deadline time.Time
	// cursors are with the pointer over the game, and then with NoInput.
	cursors [2]ebiten.CursorShapeType
}

func (p *program) Layout(int, int) (int, int) { return 320, 240 }

func (p *program) Update() error {
	if time.Now().After(p.deadline) {
		return errors.New("no click came")
	}
	if p.drawn != nil && p.updates%10 == 0 {
		x, y := ebiten.WindowPosition()
		if err := exec.Command("xdotool", "mousemove", fmt.Sprint(x+80), fmt.Sprint(y+60), "click", "1").Run(); err != nil {
			return err
		}
	}
	p.updates++
	err := p.game.Update()
	if err != nil {
		p.cursors[0] = ebiten.CursorShape()
		p.game.NoInput = true
		p.updates++
		err = cmp.Or(p.game.Update(), err)
		p.cursors[1] = ebiten.CursorShape()
	}
	return err
}

func (p *program) Draw(screen *ebiten.Image) {
	screen.Fill(color.RGBA{G: 255, A: 255})
	p.game.Draw(screen.SubImage(pane).(*ebiten.Image))
	p.drawn = []color.Color{screen.At(55, 45), screen.At(149, 119), screen.At(49, 45)}
}

func hostAGame() error {
	beeper := native.Module{Name: "beeper", Always: true, Install: func(host native.Host) error {
		host.Func(native.Func{Name: "beep", Go: func() error { return host.Play("beep", native.Sound{}) }})
		return nil
	}}
	host, err := umg.New(umg.Config{Mods: []string{"m"}, Modules: []native.Module{beeper}, Stdout: os.Stdout, Stderr: os.Stdout, FS: fstest.MapFS{
		"m/umg_mod.json": {Data: []byte(`{ uses: ["base"] }`)}, "m/m.lua": {Data: []byte(mod)}, "m/assets/beep.wav": {Data: []byte(beep)},
	}})
	if err != nil {
		return err
	}
	defer host.Close()
	p := &program{game: umgebiten.New(host), deadline: time.Now().Add(2 * time.Minute)}
	p.game.NoSpeakers = true
	ebiten.SetWindowSize(320, 240)
	ebiten.SetTPS(30)
	ebiten.SetCursorShape(ebiten.CursorShapeText)
	if err := ebiten.RunGame(p); err != nil {
		return err
	}
	samples := make([]byte, 800)
	_, err = io.ReadFull(p.game.Sound(), samples)
	// The first update and the one that quits play one tick each.
	fmt.Printf("heard %v, drawn %v, %v ticks an update\n", slices.Max(samples) > 0, p.drawn, float64(host.Ticks()+2)/float64(p.updates))
	p.game.Close()
	fmt.Printf("crosshair %v, then the program's %v\n", p.cursors[0] == ebiten.CursorShapeCrosshair, p.cursors[1] == ebiten.CursorShapeText)
	return err
}
