// Command cabinet is an Ebitengine game that hosts mods. It draws its own panel, and
// gives the rest of the screen to a game that is built into it.
//
//	go run ./examples/cabinet
package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/umg/umg"
	"github.com/umg/umg/umgebiten"
)

const width, height = 960, 540

var glass = image.Rect(200, 16, width-16, height-16)

const help = `WASD   move
Mouse  aim and shoot

F1     mod "spread": %v
F5     save
F9     load`

type cabinet struct {
	host   *umg.Host
	view   *umgebiten.Game
	score  scoreboard
	spread bool
	saved  []byte
}

func main() {
	c := &cabinet{}
	if err := c.start(); err != nil {
		log.Fatal(err)
	}
	ebiten.SetWindowSize(width, height)
	ebiten.SetWindowTitle("Cabinet")
	if err := ebiten.RunGame(c); err != nil {
		log.Fatal(err)
	}
	c.host.Close()
}

// start begins a new game, in place of any other.
func (c *cabinet) start() error {
	host, err := newGame(&c.score, c.spread)
	if err != nil {
		return err
	}
	if c.host != nil {
		c.view.Close()
		c.host.Close()
	}
	c.host, c.view = host, umgebiten.New(host)
	return nil
}

func (c *cabinet) Update() error {
	if err := c.obeyKeys(); err != nil {
		log.Print(err) // the game is as it was
	}
	return c.view.Update()
}

func (c *cabinet) obeyKeys() error {
	switch pressed := inpututil.IsKeyJustPressed; {
	case pressed(ebiten.KeyF1):
		c.spread = !c.spread
		return c.start()
	case pressed(ebiten.KeyF5):
		var save bytes.Buffer
		if err := c.host.SaveTo(&save); err != nil {
			return err
		}
		c.saved = save.Bytes()
	case pressed(ebiten.KeyF9) && c.saved != nil:
		return c.host.LoadFrom(bytes.NewReader(c.saved))
	}
	return nil
}

func (c *cabinet) Draw(screen *ebiten.Image) {
	screen.Fill(color.RGBA{R: 60, G: 30, B: 70, A: 255})
	c.view.Draw(screen.SubImage(glass).(*ebiten.Image))
	panel := fmt.Sprintf("SCORE  %d\nTIME   %d\n\n"+help, *c.score.points, c.host.Ticks()/60, c.spread)
	ebitenutil.DebugPrintAt(screen, panel, 16, 16)
}

func (*cabinet) Layout(int, int) (int, int) { return width, height }
