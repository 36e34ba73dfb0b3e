package umgebiten_test

import (
	"image"
	"log"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/umg/umg"
	"github.com/umg/umg/umgebiten"
)

func Example() {
	host, err := umg.New(umg.Config{Mods: []string{"arena"}})
	if err != nil {
		log.Fatal(err)
	}
	defer host.Close()
	ebiten.SetWindowSize(1280, 720)
	if err := ebiten.RunGame(umgebiten.New(host)); err != nil {
		log.Print(err)
	}
}

// parlour is a game of your own, with a umg game in a part of its screen.
type parlour struct{ *umgebiten.Game }

func (p parlour) Draw(screen *ebiten.Image) {
	p.Game.Draw(screen.SubImage(image.Rect(40, 40, 600, 440)).(*ebiten.Image))
}

func (parlour) Layout(int, int) (int, int) { return 640, 480 }

func ExampleGame_Draw() {
	host, err := umg.New(umg.Config{Mods: []string{"arena"}, Autopilot: true})
	if err != nil {
		log.Fatal(err)
	}
	defer host.Close()
	game := umgebiten.New(host)
	game.NoInput = true
	if err := ebiten.RunGame(parlour{game}); err != nil {
		log.Print(err)
	}
}
