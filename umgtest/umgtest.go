// Package umgtest lets the author of a native module step a game in a Go test and
// assert on it. Any error in the game fails the test.
//
//	game := umgtest.New(t, `boat = umg.spawn({ x = 0, y = 0, vx = 0, vy = 0, sail = {} })`, weather.Module)
//	game.Run(60)
//	game.Assert(`boat.vx > 0`)
//	game.CheckSave(60)
package umgtest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/umg/umg"
	"github.com/umg/umg/engine/native"
)

// Game is a running game that is closed when its test ends. The Host's own methods
// fail no test, so use its Step and Errors where an error is what you expect.
type Game struct {
	*umg.Host
	t       testing.TB
	printed strings.Builder
}

// evaluator is in a file of its own, so that the test's lines keep their numbers.
const evaluator = `umg.expose("umgtestEval", function(code)
	return (loadstring("return " .. code) or assert(loadstring(code)))()
end)`

// New starts a game of one mod, called "test", which uses base, switches the modules on,
// and has this Lua as its file.
func New(t testing.TB, lua string, modules ...native.Module) *Game {
	t.Helper()
	names := []string{}
	for _, module := range modules {
		names = append(names, module.Name)
	}
	manifest, _ := json.Marshal(map[string]any{"type": "playable", "api": 2, "uses": []string{"base"}, "native": names}) // it is only strings
	return Open(t, umg.Config{Mods: []string{"test"}, Modules: modules, FS: fstest.MapFS{
		"test/umg_mod.json": {Data: manifest},
		"test/test.lua":     {Data: []byte(lua)},
		"test/eval.lua":     {Data: []byte(evaluator)},
	}})
}

// Open starts any game. It has no [Game.Eval] or [Game.Assert]; reach its mods with Call.
func Open(t testing.TB, config umg.Config) *Game {
	t.Helper()
	g := &Game{t: t}
	if config.Stdout == nil {
		config.Stdout = io.Discard
	}
	config.Stdout = io.MultiWriter(&g.printed, config.Stdout)
	var err error
	g.Host, err = umg.New(config)
	if err != nil {
		t.Fatalf("the game did not start: %v", err)
	}
	t.Cleanup(g.Close)
	g.check(nil)
	return g
}

func (g *Game) check(err error) {
	g.t.Helper()
	if err == nil {
		err = errors.Join(g.Errors()...)
	}
	if err != nil {
		g.t.Fatalf("at tick %d: %v", g.Ticks(), err)
	}
}

// Run plays so many ticks.
func (g *Game) Run(ticks int) {
	g.t.Helper()
	var err error
	for i := 0; i < ticks && err == nil && len(g.Errors()) == 0; i++ {
		err = g.Step()
	}
	g.check(err)
}

// Eval runs an expression or statements of Lua among the globals of the mod that [New]
// made, and returns the first result as [umg.Host.Call] would.
func (g *Game) Eval(lua string) any {
	g.t.Helper()
	results, err := g.Call("umgtestEval", lua)
	if err != nil {
		err = fmt.Errorf("%s: %w", lua, err)
	}
	g.check(err)
	return append(results, nil)[0]
}

// Assert marks the test as failed unless a Lua expression is true, and lets it go on.
func (g *Game) Assert(lua string) {
	g.t.Helper()
	if g.Eval("not ("+lua+")") == true {
		g.t.Errorf("at tick %d, this is not true: %s", g.Ticks(), lua)
	}
}

// Printed returns what the mods have printed so far.
func (g *Game) Printed() string { return g.printed.String() }

// CheckSave finds state that a save loses, and chance that is not the host's. It saves
// and plays so many ticks, then loads and plays them again, and fails at the first hash
// that differs. The game is then the loaded one, with its modules installed afresh.
func (g *Game) CheckSave(ticks int) {
	g.t.Helper()
	var saved bytes.Buffer
	g.check(g.SaveTo(&saved))
	savedAt, hashes := g.Ticks(), []string{g.Hash()}
	for range ticks {
		g.Run(1)
		hashes = append(hashes, g.Hash())
	}
	g.check(g.LoadFrom(&saved))
	for i, hash := range hashes {
		g.Run(min(i, 1))
		if g.Hash() != hash {
			g.t.Fatalf("a game saved at tick %d differs at tick %d; keep state in components or Host.Keep, and take chance from Host.Random", savedAt, g.Ticks())
		}
	}
}
