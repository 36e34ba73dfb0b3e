// Package umg embeds the engine: it assembles a [Host] from mods and native
// modules, and steps it. It links no window.
//
//   - To play: [New], [Host.Step], and [Host.Player] for input.
//   - To look: [Host.World], [Host.Bus], [Host.Call] and [Host.Frame].
//   - To save: [Host.Save] and [Host.Load], or [Host.SaveTo] and [Host.LoadFrom].
//   - To add components, systems and Lua functions: a [native.Module] in [Config.Modules].
//     With Always set, no mod need ask for it.
//
// Package umgebiten shows a Host in an Ebitengine game, umgtest steps one in a test,
// and cmd/cli is the whole umg command with your modules built in.
package umg

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"log/slog"
	"path"
	"sync/atomic"
	"time"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/app/embedded"
	"github.com/umg/umg/internal/basics/crash"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/mods"
)

// Config says what game to assemble.
type Config struct {
	// Mods are names, folders, zips, packs or .lua files. Names and dependencies are
	// looked for in FS, beside the mods that are given by path, in ModDirs, and among the bundled mods.
	Mods, ModDirs []string
	// Settings are each MOD.KEY=VALUE.
	Settings []string
	// Modules can be switched on by mods, as the bundled ones can.
	Modules []native.Module
	Seed    uint64
	// Autopilot tells the game to play itself, as in a headless run.
	Autopilot bool
	// Stdout gets what mods print, and Stderr the log: their errors, warnings and notes. Nil discards them.
	Stdout, Stderr io.Writer
	// Logger, if set, gets the log too. Errors and warnings have their levels, and the keys mod, file and line.
	Logger *slog.Logger
	// FS has a folder for each mod, as an [embed.FS] may. Mods says which of them to load.
	FS fs.FS
	// Players is how many are there at the start of a game whose manifest has players. Zero means one.
	Players int
	Limits  Limits
	// Progress is what [Host.Progress] returned in an earlier run. If it is empty, so is umg.progress.
	Progress []byte
}

// Limits bound what mods can use. One that is zero is the same as for umg run.
type Limits struct {
	// Entities is how many may exist at once. A spawn past it fails.
	Entities int
	// Instructions is the budget of each call into a mod. A handler that spends it is switched off.
	Instructions int64
	// Timeout is for a tick, a frame or a file, and Memory is in bytes of Lua values.
	// Passing either ends the run.
	Timeout time.Duration
	Memory  int64
}

// Host is a running game. It belongs to one goroutine at a time, and any number
// may run at once. Step, Frame, Progress, and the methods that save and load, are
// refused from inside one another or a callback.
type Host struct {
	game *host.Host
	// events is the input for the next step.
	events []input.Event
	// busy is set during a method that needs the game to be between ticks.
	busy atomic.Bool
	// closing says that Close has been called, and closed that it has taken effect.
	closing, closed bool
	// hashing is set during Hash, which calls modules.
	hashing bool
	// lost describes the callbacks of the game before a load, until the next step.
	lost []string
}

var (
	errClosed  = errors.New("the game has been closed")
	errBusy    = errors.New("it was called from inside the game, or from two goroutines at once; call it between steps")
	errNotMade = errors.New("the Host is nil, or did not come from umg.New; check the error that New returned")
)

// New loads the mods and begins a game.
func New(config Config) (*Host, error) {
	var h *Host
	var err error
	if panicked := crash.Guard(func() { h, err = start(config) }); panicked != nil {
		return nil, panicked
	}
	return h, err
}

func start(config Config) (*Host, error) {
	limits := config.Limits
	if min(int64(limits.Entities), limits.Instructions, int64(limits.Timeout), limits.Memory) < 0 {
		return nil, fmt.Errorf("a limit is negative in %+v; use 0 for the default", limits)
	}
	if config.Players < 0 || config.Players > input.MaxPlayers {
		return nil, fmt.Errorf("the number of players must be from 1 to %d, not %d", input.MaxPlayers, config.Players)
	}
	kept, err := decodeProgress(config.Progress)
	if err != nil {
		return nil, err
	}
	found, err := mod.Resolve(mod.Request{Targets: config.Mods, Dirs: config.ModDirs, FS: config.FS, Bundled: mods.FS, Settings: config.Settings})
	if err != nil {
		return nil, withFolderHint(err, config.FS)
	}
	game, err := host.Load(host.Config{
		Mods: found.Mods, Natives: config.Modules, Seed: config.Seed, Autopilot: config.Autopilot,
		Players: input.Seats(max(config.Players, 1), false), MaxEntities: limits.Entities,
		Stderr: cmp.Or(config.Stderr, io.Discard), Logger: config.Logger,
		Script: script.Options{
			Stdout: cmp.Or(config.Stdout, io.Discard), Instructions: limits.Instructions, Timeout: limits.Timeout, Memory: limits.Memory,
			Progress: kept,
		},
	})
	if err != nil {
		return nil, err
	}
	for _, notice := range found.Notices {
		game.Log.Printf("note: %s", notice)
	}
	if err := game.Start(); err != nil {
		game.Close()
		return nil, err
	}
	game.BeginPlay()
	return &Host{game: game}, nil
}

// withFolderHint adds to an error in finding mods, if they are a folder too deep, as in an [embed.FS] that is given whole.
func withFolderHint(err error, files fs.FS) error {
	if files == nil {
		return err
	}
	near, _ := fs.Glob(files, "*/umg_mod.json") // only a bad pattern fails
	deep, _ := fs.Glob(files, "*/*/umg_mod.json")
	if len(near) > 0 || len(deep) == 0 {
		return err
	}
	folder := path.Dir(path.Dir(deep[0]))
	return fmt.Errorf("%w\n  Config.FS has its mods inside %q; give it fs.Sub(files, %q)", err, folder, folder)
}

// betweenTicks runs a method's work, unless the game is closed or in the middle of something.
func (h *Host) betweenTicks(method string, work func() error) error {
	if err := h.checkOpen(); err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	return h.alone(method, func() error {
		if h.closing { // from a handler that the program itself set off
			return fmt.Errorf("%s: %w", method, errClosed)
		}
		return work()
	})
}

func (h *Host) isMade() bool { return h != nil && h.game != nil }

func (h *Host) checkOpen() error {
	switch {
	case !h.isMade():
		return errNotMade
	case h.closed:
		return errClosed
	}
	return nil
}

// alone is betweenTicks for a game that may be closed.
func (h *Host) alone(method string, work func() error) (err error) {
	if !h.isMade() {
		return fmt.Errorf("%s: %w", method, errNotMade)
	}
	if !h.busy.CompareAndSwap(false, true) {
		return fmt.Errorf("%s: %w", method, errBusy)
	}
	defer h.busy.Store(false)
	if h.game.Bus.Running() != nil || h.game.World.Calling() {
		return fmt.Errorf("%s: %w", method, errBusy)
	}
	panicked := crash.Guard(func() { err = work() })
	return cmp.Or(panicked, err, h.closeIfAsked())
}

// Step plays one tick, with the input that has been fed since the last. It fails when
// the limit on time or memory has ended the run, or the game has been closed. After a
// handler's error the game goes on, and [Host.Errors] has it.
func (h *Host) Step() error {
	return h.betweenTicks("Step", func() error { return h.play(h.game.Stage.Input.Idle()) })
}

func (h *Host) play(frame input.Frame) error {
	if h.lost != nil {
		h.game.WarnOfLost(h.lost)
		h.lost = nil
	}
	frame.Events = append(frame.Events, h.events...)
	h.events = h.events[:0]
	return h.game.Play(frame)
}

func init() {
	embedded.Use = func(given any, method string, work func(*host.Host, func(input.Frame) error) error) error {
		h := given.(*Host)
		return h.betweenTicks(method, func() error { return work(h.game, h.play) })
	}
}

// Ticks returns how many ticks the game has lasted, at 60 a second. Steps in which it is paused do not count.
func (h *Host) Ticks() int64 {
	if !h.isMade() {
		crash.Refuse(errNotMade)
		return 0
	}
	return h.game.Ticks
}

// Requests are what mods have asked of whatever runs the game, with umg.quit, umg.restart and umg.openMenu.
type Requests struct{ Quit, Restart, Menu bool }

// TakeRequests returns those made since it was last called. It is for you to act on them.
func (h *Host) TakeRequests() Requests {
	if !h.isMade() {
		crash.Refuse(errNotMade)
		return Requests{}
	}
	made := &h.game.Requests
	return Requests{Quit: made.Take(sim.Quit), Restart: made.Take(sim.Restart), Menu: made.Take(sim.OpenMenu)}
}

// World returns the entities. What you change is flushed as the next tick starts.
func (h *Host) World() *ecs.World {
	if !h.isMade() {
		none := ecs.NewStore(0)
		none.End(errNotMade, func(error) { crash.Refuse(errNotMade) })
		none.Supersede()
		return none.Public()
	}
	return h.game.World.Public()
}

// Bus returns a connection to the bus.
func (h *Host) Bus() *bus.Bus {
	if !h.isMade() {
		return nil // which every function of the bus refuses
	}
	return h.game.Bus.Public()
}

// Call calls a function that a mod has made global with umg.expose, by a name such
// as "shop.buy". It runs as a handler does, but its error is returned, not logged.
//
// An argument is nil, a []any, a map[string]any, or of a type that a [native.Func] may
// return. A result is nil, a bool, a float64, a string, an [ecs.Entity], a module's
// object, or a copy of a table: a map[string]any, or a []any if it is a list or empty.
func (h *Host) Call(name string, args ...any) ([]any, error) {
	if err := h.checkOpen(); err != nil {
		return nil, fmt.Errorf("Call: %w", err)
	}
	results, err := h.game.Script.Call(name, args)
	if h.closing {
		h.Close()
	}
	return results, err
}

// Frame draws the game as the latest step left it, in software and at the size of the
// view: 1280 by 720 until [Player.Resize].
func (h *Host) Frame() (*image.RGBA, error) {
	var frame *image.RGBA
	err := h.betweenTicks("Frame", func() error {
		h.game.Flush()
		canvas, err := h.game.Picture()
		if err != nil {
			return err
		}
		limit := h.game.Config.Script.TimeLimit()
		picture, finished := canvas.Rasterize(limit)
		if !finished {
			return fmt.Errorf("the frame takes more than %v to draw in software; draw less, or raise Limits.Timeout", limit)
		}
		frame = picture
		return nil
	})
	return frame, err
}

// Errors returns each distinct error that mods and modules have raised and not caught,
// since the start or the latest load. [errors.Is] finds a Go error in the one that it caused.
func (h *Host) Errors() []error {
	if !h.isMade() {
		return []error{errNotMade}
	}
	var errs []error
	for _, problem := range h.game.Log.Errors {
		errs = append(errs, problem)
	}
	return errs
}

// Hash returns a digest of the whole world: the same that `umg run --json` prints.
// From inside a handler, it is refused while a spawn or the like waits for the
// flush. It then returns "", and [Host.Errors] says why.
func (h *Host) Hash() string {
	hash := ""
	work := func() error {
		h.hashing = true
		defer func() { h.hashing = false }()
		hash = h.game.Hash()
		return nil
	}
	err := h.alone("Hash", work)
	if errors.Is(err, errBusy) && h.isAtRestInHandler() {
		err = work()
	}
	if err != nil {
		h.report(err)
	}
	return hash
}

// isAtRestInHandler says whether a handler is calling, and the world can be hashed with no flush under it.
func (h *Host) isAtRestInHandler() bool {
	if !crash.InCallback() { // it is another goroutine, which must not read the game
		return false
	}
	return h.game.Bus.Running() != nil && !h.hashing && h.game.World.Flushed() && !h.game.World.Calling()
}

func (h *Host) report(err error) {
	if h.isMade() {
		h.game.Log.Error(sim.AsProblem(sim.Engine, err))
	} else {
		crash.Refuse(err)
	}
}

// Close calls @quit and frees the game. From inside a step or a Call it takes effect as that
// ends. The world can still be read afterwards, but not changed.
func (h *Host) Close() {
	if h.checkOpen() != nil {
		return
	}
	h.closing = true
	_ = h.alone("Close", func() error { return nil }) // if that is refused, the method that is running closes
}

func (h *Host) closeIfAsked() error {
	if !h.closing || h.closed {
		return nil
	}
	h.closed = true
	defer h.game.End(errClosed, h.report)
	return crash.Guard(h.game.Quit)
}
