// Package umg embeds the engine: it assembles a [Host] from mods and native
// modules, and steps it with no window.
//
// To add Go systems and bindings, see package engine/native. To get the whole
// umg command with them, see package cmd/cli.
package umg

import (
	"cmp"
	"io"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/state/save"
	"github.com/umg/umg/mods"
)

// Config says what game to assemble.
type Config struct {
	// Mods are names, folders, zips, packs or .lua files. Dependencies are looked
	// for beside them, in ModDirs, and among the bundled mods.
	Mods, ModDirs []string
	// Settings are each MOD.KEY=VALUE.
	Settings []string
	// Modules can be switched on by mods, as the bundled ones can.
	Modules []native.Module
	Seed    uint64
	// Autopilot tells the game to play itself, as in a headless run.
	Autopilot bool
	// Stdout gets what mods print, and Stderr their errors. Nil discards them.
	Stdout, Stderr io.Writer
}

// Host is a running game. It belongs to one goroutine.
type Host struct{ game *host.Host }

// New loads the mods and begins a game.
func New(config Config) (*Host, error) {
	found, err := mod.Resolve(mod.Request{Targets: config.Mods, Dirs: config.ModDirs, Bundled: mods.FS, Settings: config.Settings})
	if err != nil {
		return nil, err
	}
	game, err := host.Load(host.Config{
		Mods: found.Mods, Natives: config.Modules, Seed: config.Seed, Autopilot: config.Autopilot,
		Script: script.Options{Stdout: cmp.Or(config.Stdout, io.Discard)}, Stderr: cmp.Or(config.Stderr, io.Discard),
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
	return &Host{game}, nil
}

// Step plays one tick. It fails only when the limit on time or memory has ended
// the run; after a handler's error the game goes on, and [Host.Errors] has it.
func (h *Host) Step() error { return h.game.Step() }

// World returns the entities. What you change is flushed as the next tick starts.
func (h *Host) World() *ecs.World { return h.game.World.Public() }

// Bus returns a connection to the bus.
func (h *Host) Bus() *bus.Bus { return h.game.Bus.Public() }

// Errors returns each distinct error that mods have raised and not caught.
func (h *Host) Errors() []error {
	var errs []error
	for _, problem := range h.game.Log.Errors {
		errs = append(errs, problem)
	}
	return errs
}

// Hash returns a digest of the whole world: the same that `umg run --json` prints.
func (h *Host) Hash() string { return h.game.Hash() }

// Save writes the game to a file, and keeps the one before as path + ".bak". If
// it fails, both are as they were. Call it between steps.
func (h *Host) Save(path string) error { return h.game.Save(path) }

// Load replaces the game with a saved one, keeping this host's mods and settings.
// The mods load afresh and modules are installed again, so ask for [Host.World]
// and [Host.Bus] anew, and add your handlers again. If it fails, the game is as
// it was. Call it between steps.
func (h *Host) Load(path string) error {
	saved, err := save.Read(path)
	if err != nil {
		return err
	}
	game, err := host.Resume(h.game.Config, saved)
	if err != nil {
		return save.NotLoaded(path, err)
	}
	for _, m := range game.Absent {
		game.Log.Printf("note: %s", m.AbsenceNotice())
	}
	h.game.Close()
	h.game = game
	return nil
}

// Close calls @quit and frees the game. Call it once.
func (h *Host) Close() {
	h.game.Quit()
	h.game.Close()
}
