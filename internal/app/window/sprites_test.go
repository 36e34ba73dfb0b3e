package window

import (
	"errors"
	"math/rand/v2"
	"os"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/content/asset"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/media/render"
)

const sprites = 100_000

// frames lets a benchmark run work inside real frames, where Ebitengine does all that it would in a game.
var frames = make(chan func(*ebiten.Image))

type frameRunner struct{}

func (frameRunner) Layout(int, int) (int, int) { return input.DefaultWidth, input.DefaultHeight }
func (frameRunner) Update() error              { return nil }
func (frameRunner) Draw(target *ebiten.Image)  { (<-frames)(target) }

// TestMain keeps the main goroutine for the window, which opens when a benchmark first asks for a frame.
func TestMain(m *testing.M) {
	go func() { os.Exit(m.Run()) }()
	<-frames
	panic(errors.Join(ErrNoWindow, ebiten.RunGame(frameRunner{})))
}

// settle waits until the graphics card is idle, so that it slows neither side's next frame.
func settle() {
	frames <- func(target *ebiten.Image) { target.At(0, 0) }
	frames <- func(*ebiten.Image) {}
}

// crowd is sprites that are all in view, each with a place and a turn of its own.
func crowd() (ecs.Store, *ecs.Group) {
	world, random := ecs.NewStore(sprites), rand.New(rand.NewPCG(1, 2))
	give := func(name string, v ecs.Value) ecs.Assignment {
		return ecs.Assignment{Component: native.Must(world.Component(name)), Value: v}
	}
	for range sprites {
		native.Must(world.Spawn(nil, give("image", ecs.String("any")), give("rot", ecs.Number(random.Float64()*6)),
			give("x", ecs.Number(random.Float64()*input.DefaultWidth)), give("y", ecs.Number(random.Float64()*input.DefaultHeight))))
	}
	_ = world.Flush()
	return world, native.Must(world.Group())
}

// BenchmarkSprites compares a frame of our triangles with a DrawImage for each
// sprite, taking the best time of each. It needs a display.
func BenchmarkSprites(b *testing.B) {
	if !Available() {
		b.Skip("there is no display")
	}
	frames <- func(*ebiten.Image) {} // opens the window, if this is the first run
	world, group := crowd()
	shown, canvas, textures := render.New(world.Public(), asset.NewLibrary()), draw.NewCanvas(), painter{}
	texture := ebiten.NewImageFromImage(asset.Placeholder.Pixels)
	best := map[string]time.Duration{}
	measure := func(name string, work func()) {
		start := time.Now()
		work()
		if took := time.Since(start); best[name] == 0 || took < best[name] {
			best[name] = took
		}
	}
	for b.Loop() {
		shown.Remember()
		frames <- func(target *ebiten.Image) {
			measure("prepare", func() {
				canvas.Begin(input.DefaultWidth, input.DefaultHeight, 1)
				shown.Begin(canvas, 0.5, 0)
				_ = shown.Draw(group, render.Hooks{})
			})
			measure("submit", func() { textures.paint(target, canvas) })
		}
		settle()
		frames <- func(target *ebiten.Image) { measure("DrawImage", func() { drawEach(target, texture, world, group) }) }
		settle()
	}
	for name, took := range best {
		b.ReportMetric(float64(took)/sprites, name+"-ns/sprite")
	}
	b.ReportMetric(float64(best["DrawImage"])/float64(best["prepare"]), "x-prepare")
	b.ReportMetric(float64(best["DrawImage"])/float64(best["prepare"]+best["submit"]), "x-with-submit")
}

func drawEach(target, texture *ebiten.Image, world ecs.Store, group *ecs.Group) {
	for _, table := range group.Tables() {
		column := func(name string) ecs.View { return table.Column(world.FindComponent(name).Field("")).View() }
		x, y, rot := column("x"), column("y"), column("rot")
		options := &ebiten.DrawImageOptions{}
		for row := range table.Len() {
			options.GeoM.Reset()
			options.GeoM.Translate(-8, -8)
			options.GeoM.Rotate(rot.At(row))
			options.GeoM.Translate(x.At(row), y.At(row))
			target.DrawImage(texture, options)
		}
	}
}
