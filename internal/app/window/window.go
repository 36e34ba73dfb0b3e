// Package window shows screens in a real window, and gives them the keyboard,
// mouse, gamepads and speakers. It is the only importer of Ebitengine.
//
// Start at window.go. pacer.go fits ticks to frames, reader.go gathers input,
// and painter.go submits a canvas.
package window

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/umg/umg/internal/media/audio"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
)

// Screen is what a window shows: a game, say, or a menu. It may also be a
// [Dropper], a [Sounder], a [Titler] or a [Leaver].
type Screen interface {
	// Tick is called 60 times a second, and returns the screen to go on with:
	// itself, another, or nil to close the window.
	Tick(input.Frame) Screen
	// Draw shows the moment that is a share of the way from the tick before last
	// to the last. It is not called before the first Tick.
	Draw(canvas *draw.Canvas, between float64)
}

// Dropper is a screen that takes the files and folders dropped on the window.
type Dropper interface{ Drop(paths []string) }

// Sounder is a screen that can be heard. Mixer is asked on every frame, and may return nil.
type Sounder interface{ Mixer() *audio.Mixer }

// Titler is a screen that names the window.
type Titler interface{ Title() string }

// Leaver is a screen that is told when it has been drawn for the last time,
// whether it handed over, ended, or had its window closed.
type Leaver interface{ Leave() }

// Options say how to open a window.
type Options struct {
	Title string
	// Screenshot is a PNG file to write the last frame to, or "".
	Screenshot string
}

// ErrNoWindow is wrapped by the error of a window that could not be opened.
// No screen has then been called.
var ErrNoWindow = errors.New("cannot open a window")

// Run opens a window and returns when it has closed. It must be called from the
// main goroutine, and only once.
func Run(first Screen, options Options) error {
	ebiten.SetWindowTitle(options.Title)
	ebiten.SetWindowSize(input.DefaultWidth, input.DefaultHeight)
	ebiten.SetWindowSizeLimits(320, 240, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowClosingHandled(true)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	w := &window{options: options, screen: first, canvas: draw.NewCanvas(), painter: painter{}}
	err := ebiten.RunGameWithOptions(w, &ebiten.RunGameOptions{X11ClassName: "umg", X11InstanceName: "umg"})
	if err != nil && !w.opened {
		return fmt.Errorf("%w: %w", ErrNoWindow, err)
	}
	w.speaker.play(nil)
	w.show(nil)
	return errors.Join(err, w.failure)
}

// window adapts a screen to Ebitengine, whose Update runs once for each frame.
type window struct {
	options Options
	screen  Screen
	canvas  *draw.Canvas
	painter painter
	reader  reader
	speaker speaker
	pacer   pacer

	width, height int
	density       float64
	title         string

	opened  bool
	closing bool // the next frame is the last
	closed  bool
	failure error
}

func (w *window) Layout(width, height int) (int, int) {
	w.width, w.height = max(width, 1), max(height, 1)
	w.density = 1
	if monitor := ebiten.Monitor(); monitor != nil {
		w.density = monitor.DeviceScaleFactor()
	}
	return int(math.Ceil(float64(w.width) * w.density)), int(math.Ceil(float64(w.height) * w.density))
}

func (w *window) Update() error {
	if w.closed || w.closing && w.options.Screenshot == "" {
		w.painter.fetch()
		return ebiten.Termination
	}
	w.opened = true
	w.reader.poll(w.width, w.height, w.density)
	if dropper, ok := w.screen.(Dropper); ok {
		if paths := droppedPaths(); len(paths) > 0 {
			dropper.Drop(paths)
		}
	}
	if !w.closing {
		w.pacer.run(time.Now, w.tick)
	}
	w.closing = w.closing || ebiten.IsWindowBeingClosed()
	w.serveScreen()
	return nil
}

// tick says whether another may follow.
func (w *window) tick() bool {
	frame := w.reader.frame()
	if frame.Take("f11") || w.reader.altHeld && frame.Take("return") {
		ebiten.SetFullscreen(!ebiten.IsFullscreen())
	}
	for {
		next := w.screen.Tick(frame)
		w.closing = next == nil
		if w.closing || next == w.screen {
			return !w.closing
		}
		// The new screen ticks before it is drawn, without the press that chose it.
		w.show(next)
		frame.Events = nil
	}
}

func (w *window) show(next Screen) {
	if leaver, ok := w.screen.(Leaver); ok {
		leaver.Leave()
	}
	w.screen = next
}

// serveScreen gives the screen its title and its sound.
func (w *window) serveScreen() {
	if titler, ok := w.screen.(Titler); ok && titler.Title() != w.title {
		w.title = titler.Title()
		ebiten.SetWindowTitle(w.title)
	}
	var mixer *audio.Mixer
	if sounder, ok := w.screen.(Sounder); ok {
		mixer = sounder.Mixer()
	}
	w.speaker.play(mixer)
}

func (w *window) Draw(target *ebiten.Image) {
	if !w.opened || w.closed {
		return
	}
	between := w.pacer.between()
	if w.closing {
		between = 1
	}
	w.canvas.Begin(w.width, w.height, w.density)
	w.screen.Draw(w.canvas, between)
	w.painter.paint(target, w.canvas)
	w.closed = w.closing
	if w.closed && w.options.Screenshot != "" {
		picture := image.NewRGBA(target.Bounds())
		target.ReadPixels(picture.Pix)
		w.failure = draw.WriteScreenshot(w.options.Screenshot, picture)
	}
}

// droppedPaths returns what was dropped on the window since the last frame.
func droppedPaths() (paths []string) {
	dropped := ebiten.DroppedFiles()
	if dropped == nil {
		return nil
	}
	entries, _ := fs.ReadDir(dropped, ".")
	for _, entry := range entries {
		if onDisk, ok := entry.(ebiten.AbsPather); ok {
			paths = append(paths, onDisk.AbsPath())
		}
	}
	return paths
}
