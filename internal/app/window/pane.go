package window

import (
	"cmp"
	"image"
	"io"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/umg/umg/internal/media/audio"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
)

// Pane is a window's painter, input and sound, for a game inside another program's Ebitengine loop.
type Pane struct {
	canvas  *draw.Canvas
	painter painter
	reader  reader
	speaker speaker
	pacer   pacer

	// area is the part of the screen that was last painted, and spare stands in for one that does not start at 0, 0.
	area    image.Rectangle
	spare   *ebiten.Image
	density float64

	// clock is the game's time, which passes only in Advance.
	clock, lastAdvance time.Time
	// inStep says that each Advance plays one tick, so that there is nothing between ticks to show.
	inStep bool
	// cursor is the shape that the pane has given the pointer, or "" while that is the program's.
	cursor string
	// ownMode and ownShape are the program's, to go back to.
	ownMode  ebiten.CursorModeType
	ownShape ebiten.CursorShapeType
}

// NewPane returns a pane that has not been painted.
func NewPane() *Pane {
	return &Pane{canvas: draw.NewCanvas(), painter: painter{}, density: 1, clock: time.Unix(0, 0)}
}

// Layout makes the pane fill the screen, at the monitor's full resolution.
func (p *Pane) Layout(width, height int) (int, int) {
	p.density = screenDensity()
	screen := image.Rect(0, 0, pixelsIn(width, p.density), pixelsIn(height, p.density))
	p.area = cmp.Or(p.area, screen)
	return screen.Dx(), screen.Dy()
}

func screenDensity() float64 {
	if monitor := ebiten.Monitor(); monitor != nil {
		return monitor.DeviceScaleFactor()
	}
	return 1
}

func pixelsIn(side int, density float64) int { return int(math.Ceil(float64(max(side, 1)) * density)) }

// size is that of the view, or zero before the pane has a place.
func (p *Pane) size() (width, height int) {
	return int(float64(p.area.Dx()) / p.density), int(float64(p.area.Dy()) / p.density)
}

// Advance is for each Update. It calls tick as often as is due at a rate, or until it returns false.
func (p *Pane) Advance(rate float64, tick func(input.Frame) bool) {
	width, height := p.size()
	p.reader.poll(width, height, p.density)
	p.reader.next.X -= math.Round(float64(p.area.Min.X) / p.density)
	p.reader.next.Y -= math.Round(float64(p.area.Min.Y) / p.density)

	start := time.Now()
	passed := min(start.Sub(p.lastAdvance), maxLag)
	tps := ebiten.TPS()
	if tps > 0 {
		passed = time.Second / time.Duration(tps)
	}
	mayDropTicks := tps <= 0 || rate > 1 // otherwise it is for Ebitengine to drop Updates
	passed = time.Duration(float64(passed) * rate)
	p.clock, p.lastAdvance = p.clock.Add(passed), start
	p.inStep = passed == tickLength
	p.pacer.run(func() time.Time { return p.clock }, func() bool {
		return tick(p.reader.frame()) && (!mayDropTicks || time.Since(start) < maxWork)
	})
}

// Resend has the next tick let go of everything and press what is really held, for a
// game that has missed some input or been loaded with other keys down.
func (p *Pane) Resend() {
	clear(p.reader.down)
	clear(p.reader.padsDown[:])
	p.reader.next.Events = []input.Event{{Kind: input.ReleaseAll}}
}

// Paint covers target with what show draws.
func (p *Pane) Paint(target *ebiten.Image, show func(canvas *draw.Canvas, between float64)) {
	p.area = target.Bounds()
	width, height := p.size()
	if width == 0 || height == 0 {
		return
	}
	between := p.pacer.between()
	if p.inStep {
		between = 1
	}
	p.canvas.Begin(width, height, p.density)
	show(p.canvas, between)
	if p.area.Min == (image.Point{}) {
		p.painter.paint(target, p.canvas)
		return
	}
	if p.spare == nil || p.spare.Bounds().Size() != p.area.Size() {
		p.dropSpare()
		p.spare = ebiten.NewImageWithOptions(image.Rectangle{Max: p.area.Size()}, &ebiten.NewImageOptions{Unmanaged: true})
	}
	p.painter.paint(p.spare, p.canvas)
	options := ebiten.DrawImageOptions{Blend: ebiten.BlendCopy}
	options.GeoM.Translate(float64(p.area.Min.X), float64(p.area.Min.Y))
	target.DrawImage(p.spare, &options)
}

func (p *Pane) dropSpare() {
	if p.spare != nil {
		p.spare.Deallocate()
		p.spare = nil
	}
}

// Point gives the pointer one of [input.CursorShapes] while it is over the pane. Elsewhere,
// or given "", the pointer is as the program had it.
func (p *Pane) Point(shape string) {
	if shape != "" && !image.Pt(ebiten.CursorPosition()).In(p.area) {
		shape = ""
	}
	if shape == p.cursor {
		return
	}
	if p.cursor == "" {
		p.ownMode, p.ownShape = ebiten.CursorMode(), ebiten.CursorShape()
	}
	p.cursor = shape
	if shape != "" {
		setCursor(shape)
		return
	}
	ebiten.SetCursorMode(p.ownMode)
	ebiten.SetCursorShape(p.ownShape)
}

// Rumble shakes gamepads.
func (p *Pane) Rumble(rumbles ...Rumble) { p.reader.rumble(rumbles) }

// Play has a mixer heard on the speakers, or else only through [Pane.Sound].
func (p *Pane) Play(mixer *audio.Mixer, onSpeakers bool) {
	if onSpeakers {
		p.speaker.play(mixer)
	} else {
		p.speaker.follow(mixer)
	}
}

// Sound returns the samples of whichever mixer is playing.
func (p *Pane) Sound() io.Reader { return &p.speaker }

// Close silences the pane and frees its textures. It may be painted again.
func (p *Pane) Close() {
	p.speaker.play(nil)
	p.Point("")
	p.painter.fetch()
	for page, texture := range p.painter {
		texture.Deallocate()
		page.Changed = page.Pixels.Rect // a game's targets outlive the canvas
	}
	p.dropSpare()
	p.canvas, p.painter = draw.NewCanvas(), painter{}
}
