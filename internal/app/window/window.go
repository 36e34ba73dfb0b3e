// Package window shows screens in a real window, and gives them the keyboard,
// mouse, gamepads and speakers. A [Pane] does the same in another program's window.
//
// Start at window.go. pacer.go fits ticks to frames, reader.go gathers input,
// devices.go follows the focus and the gamepads, and painter.go submits a canvas, with blends.go and the shaders.
package window

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/umg/umg/internal/app/options"
	"github.com/umg/umg/internal/media/audio"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
)

// Screen is what a window shows: a game, say, or a menu. It may also be a
// [Dropper], a [Sounder], a [Titler], a [Pointer], a [Rumbler], an [Attendant] or a [Leaver].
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

// Pointer is a screen that chooses one of [input.CursorShapes].
type Pointer interface{ Cursor() string }

// Leaver is a screen that is told when it has been drawn for the last time,
// whether it handed over, ended, or had its window closed.
type Leaver interface{ Leave() }

// Options say how to open a window.
type Options struct {
	Title string
	// Screenshot is a PNG file to write the last frame to, or "".
	Screenshot string
	// Player's options shape the window, and take up what is done to it.
	Player *options.Options
	// Icon is a PNG, or nil.
	Icon []byte
	// LeastSide is the shortest that a side of the view may be. A smaller window, such as a phone's, shows it reduced.
	LeastSide int
	// BeforeTick, if set, may add to each frame before the screen gets it.
	BeforeTick func(Screen, *input.Frame)
}

// ErrNoWindow is wrapped by the error of a window that could not be opened.
// No screen has then been called.
var ErrNoWindow = errors.New("cannot open a window")

// Run opens a window and returns when it has closed, as an interrupt also makes it. It must be called from the
// main goroutine, and only once.
func Run(first Screen, o Options) error {
	ebiten.SetWindowTitle(o.Title)
	if icon, err := png.Decode(bytes.NewReader(o.Icon)); err == nil {
		ebiten.SetWindowIcon([]image.Image{icon})
	}
	ebiten.SetWindowSize(o.Player.Width, o.Player.Height)
	ebiten.SetWindowSizeLimits(options.LeastWidth, options.LeastHeight, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowClosingHandled(true)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	w := &window{options: o, screen: first, signals: make(chan os.Signal, 1), canvas: draw.NewCanvas(), painter: painter{}}
	signal.Notify(w.signals, os.Interrupt, syscall.SIGTERM)
	defer signal.Stop(w.signals)
	err := ebiten.RunGameWithOptions(w, &ebiten.RunGameOptions{X11ClassName: "umg", X11InstanceName: "umg"})
	if err != nil && !w.opened {
		return fmt.Errorf("%w: %w", ErrNoWindow, err)
	}
	w.speaker.play(nil)
	w.show(nil)
	return errors.Join(err, w.failure, o.Player.Store())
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
	display display
	devices devices
	signals chan os.Signal

	width, height int
	density       float64
	title, cursor string

	opened  bool
	closing bool // the next frame is the last
	closed  bool
	failure error
}

func (w *window) Layout(width, height int) (int, int) {
	w.width, w.height = max(width, 1), max(height, 1)
	w.density = screenDensity()
	if zoom := float64(w.options.LeastSide) / float64(min(w.width, w.height)); zoom > 1 {
		w.width, w.height = int(float64(w.width)*zoom), int(float64(w.height)*zoom)
		w.density /= zoom
	}
	return pixelsIn(w.width, w.density), pixelsIn(w.height, w.density)
}

func (w *window) Update() error {
	if w.closed || w.closing && w.options.Screenshot == "" {
		w.painter.fetch()
		return ebiten.Termination
	}
	w.attend()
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
	w.closing = w.closing || ebiten.IsWindowBeingClosed() || len(w.signals) > 0
	w.serveScreen()
	w.display.agreeWith(w.options.Player)
	return nil
}

// attend tells the screen what has become of the focus and the gamepads.
func (w *window) attend() {
	attendant, ok := w.screen.(Attendant)
	if !ok {
		return
	}
	if !w.opened {
		if err := loadPadLayouts(w.options.Player.Folder()); err != nil {
			attendant.DeviceFailed(err)
		}
	}
	w.devices.report(ebiten.IsFocused(), connectedPads(), attendant)
}

// tick says whether another may follow.
func (w *window) tick() bool {
	frame := w.reader.frame()
	if w.options.BeforeTick != nil {
		w.options.BeforeTick(w.screen, &frame)
	}
	if frame.Take("f11") || w.reader.altHeld && frame.Take("return") {
		w.options.Player.Fullscreen = !w.options.Player.Fullscreen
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

// serveScreen gives the screen its title, its pointer, its rumble and its sound.
func (w *window) serveScreen() {
	if titler, ok := w.screen.(Titler); ok && titler.Title() != w.title {
		w.title = titler.Title()
		ebiten.SetWindowTitle(w.title)
	}
	cursor := ""
	if pointer, ok := w.screen.(Pointer); ok {
		cursor = pointer.Cursor()
	}
	if cursor != w.cursor {
		w.cursor = cursor
		setCursor(cursor)
	}
	if rumbler, ok := w.screen.(Rumbler); ok {
		w.reader.rumble(rumbler.TakeRumbles())
	}
	var mixer *audio.Mixer
	if sounder, ok := w.screen.(Sounder); ok {
		mixer = sounder.Mixer()
	}
	if mixer != nil {
		mixer.SetVolumes(w.options.Player.Music, w.options.Player.Effects)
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
	w.canvas.Calm = w.options.Player.Calm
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
