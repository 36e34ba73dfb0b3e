// Package host takes a game through its life: load, start, tick, draw, quit.
// The root package is its public face.
//
// Start at host.go, where runTick is the order of a tick. snapshot.go saves and
// resumes, and savecheck.go finds what that loses.
package host

import (
	"cmp"
	"io"
	"log/slog"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/internal/game/stage"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/state/save"
	"github.com/umg/umg/lua"
)

// Config is everything that decides what a game will be.
type Config struct {
	// Mods are in load order.
	Mods []*mod.Mod
	// Natives are the modules that mods may switch on, besides the bundled ones.
	Natives     []native.Module
	Seed        uint64
	MaxEntities int
	Script      script.Options
	Stderr      io.Writer
	// Logger, if set, gets what Stderr does.
	Logger *slog.Logger
	// Autopilot says that nobody is playing, until a frame of input says otherwise.
	Autopilot bool
	// Players are there at the start of a new game that has `players`. Nil means player 1.
	Players []input.Seat
	// Guest is this machine's player if another machine is the host. It changes only what is seen and heard.
	Guest int
	// Progress, if set, is told before each mod loads.
	Progress func(done, total int, next *mod.Mod)
}

// Host is a loaded game.
type Host struct {
	*sim.Sim
	Config Config
	Script script.Runtime
	Stage  *stage.Stage
	// Absent are the mods of a loaded save that this game lacks, whose data it keeps.
	Absent []save.Mod

	// tick is runTick, bound once and given its frame here, so that a tick allocates nothing.
	tick  func()
	frame input.Frame
}

// Load runs every mod's files and makes their entity types ready. The game
// begins with [Host.Start].
func Load(config Config) (*Host, error) {
	h := &Host{Sim: sim.New(config.Seed, cmp.Or(config.MaxEntities, sim.DefaultMaxEntities), config.Stderr), Config: config}
	h.MaxPlayers = mod.MaxPlayers(config.Mods)
	if err := h.checkPlayers(); err != nil {
		return nil, err
	}
	h.Log.Logger = config.Logger
	h.Stage = stage.New(h.Sim)
	h.Stage.Guest = config.Guest
	h.tick = h.runTick
	h.Stage.SetAutopilot(config.Autopilot)
	h.Script = lua.Start(h.Sim, h.Stage, config.Script)
	if err := h.loadMods(); err != nil {
		h.Close()
		return nil, err
	}
	return h, nil
}

func (h *Host) loadMods() error {
	if err := checkNatives(h.Config.Natives); err != nil {
		return err
	}
	// All assets come first, so that a name means one file from start to end.
	for _, m := range h.Config.Mods {
		if err := h.Stage.Assets.Add(m.Name, m.FS()); err != nil {
			return sim.AsProblem(m.Name, err)
		}
	}
	for done, m := range h.Config.Mods {
		if h.Config.Progress != nil {
			h.Config.Progress(done, len(h.Config.Mods), m)
		}
		natives, err := h.installNatives(m)
		if err != nil {
			return err
		}
		h.LoadingMod = m.Name
		err = h.Script.Load(m, natives)
		h.LoadingMod = ""
		if err != nil {
			return err
		}
	}
	if err := (&natives{Host: h}).installAlways(); err != nil { // in a game that has only libraries
		return err
	}
	return cmp.Or(h.Script.FinishTypes(), h.Script.Fatal())
}

// Start begins a new game. Like every step, it fails only if a limit has ended
// the run, which is then in the log with the mods' other errors.
func (h *Host) Start() error {
	h.Events.Load.Call(struct{}{})
	h.Script.Loaded()
	h.Stage.Loaded()
	h.Events.CreateWorld.Call(struct{}{})
	h.JoinPlayers()
	return h.Script.Fatal()
}

// Step plays one tick in which the input stays as it was.
func (h *Host) Step() error { return h.Play(h.Stage.Input.Idle()) }

// Play plays one tick with a frame of input.
func (h *Host) Play(frame input.Frame) error {
	h.frame = frame
	h.Script.Timed(h.tick)
	return h.Script.Fatal()
}

// runTick is the order of a tick, which docs/modding.md promises to mods.
func (h *Host) runTick() {
	h.Flush() // an embedder may have changed the world since the last tick
	h.Still = h.Paused
	if !h.Still {
		h.Ticks++
	}
	h.Log.Step()
	h.Stage.Read(h.frame)
	h.Bus.Advance(h.Ticks)
	h.Stage.CallInputEvents()
	h.Events.Update.Call(sim.Delta{Dt: sim.Step})
	if !h.Still {
		h.Events.Tick.Call(sim.Delta{Dt: sim.Step})
	}
}

// Draw calls @draw with the world read-only, showing a share of the last tick as done.
func (h *Host) Draw(canvas *draw.Canvas, between float64) error {
	h.World.SetDrawing(true)
	defer h.World.SetDrawing(false)
	draw := func() { h.Script.Timed(func() { h.Stage.Draw(canvas, between) }) }
	if h.MaxPlayers > 0 {
		h.Script.Shielded(draw)
	} else {
		draw()
	}
	return h.Script.Fatal()
}

// Picture draws the end of the last tick on a new canvas, which keeps a record
// of what was drawn. It needs no window.
func (h *Host) Picture() (*draw.Canvas, error) {
	canvas, view := draw.NewCanvas(), h.Stage.Local().Input.Levels()
	canvas.Record()
	canvas.Begin(view.Width, view.Height, 1)
	return canvas, h.Draw(canvas, 1)
}

// Quit tells the mods that the game is ending.
func (h *Host) Quit() { h.Events.Quit.Call(struct{}{}) }

// Close frees the game, without telling the mods.
func (h *Host) Close() {
	h.Script.Close()
	h.Stage.Close()
}
