package script

import (
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/script/catalog"
	"github.com/umg/umg/internal/game/stage"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
)

// Tools is the part of a runtime that the modder's commands use.
type Tools interface {
	// LoadTests runs a file of a loaded mod, and returns the tests that it declares.
	LoadTests(m *mod.Mod, path string) ([]Test, error)
	// Describe lists what the engine and the loaded mods offer to Lua.
	Describe() *catalog.Catalog
	// Lint reads the source of the named mods for names that the game does not have.
	Lint() []Finding
	// Show writes a component's value on one line, as a mod would. It runs no Lua.
	Show(*ecs.Spec, ecs.Value) string
}

// Test is one call of `test` in a mod's tests folder.
type Test struct {
	Name string
	Line int

	CreateWorld, Autopilot bool
	// Seed and Players are nil unless the test chose them.
	Seed    *uint64
	Players *int
	// Settings are each MOD.KEY=VALUE.
	Settings []string

	// Run plays the test in a game that has started. The errors of handlers are
	// left in the game's log.
	Run func(Player) error
}

// Player is how a test plays its game.
type Player struct {
	Stage *stage.Stage
	Play  func(input.Frame) error
	Draw  func() (*draw.Canvas, error)
}
