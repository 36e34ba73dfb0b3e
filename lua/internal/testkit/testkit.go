// Package testkit is what a mod's tests can call: `test`, and the methods of the
// object that each test is given.
//
// A test is Lua but not a handler, so the bus is idle while it runs. That is why
// it can step whole ticks, each with its flushes. Between them nothing is flushed,
// as in a handler.
//
// Start at testkit.go, then play.go.
package testkit

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/basics/number"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/world"
)

const globalName = "test"

var optionsClass = &bind.Class{
	Name: "umg.TestOptions", Noun: "a table of options", Plain: true, Doc: "How a test's world starts.",
	Fields: []bind.Field{
		{Name: "createWorld", Type: "boolean?", Doc: "False leaves out `@createWorld`, so the world starts empty."},
		{Name: "autopilot", Type: "boolean?", Doc: "True tells the game to play itself."},
		{Name: "players", Type: "integer?", Doc: "How many join at the start, in place of `--players`. With `createWorld = false` the default is none."},
		{Name: "seed", Type: "integer?", Doc: "Seeds the random generators, in place of `--seed`."},
		{Name: "settings", Type: "table<string, any>?", Doc: "Values for this mod's settings by key, and for another's by `mod.key`."},
	},
}

var testClass = &bind.Class{Name: "umg.Test", Noun: "a test", Doc: "Plays a test's game and checks what happens."}

func init() {
	testClass.Methods = slices.Concat(timeMethods, inputMethods, playerMethods, watchMethods, checkMethods)
}

// Library describes the package to editors and the reference.
func Library() bind.Library { return new(file).library() }

// file collects the tests of one file.
type file struct {
	rt    *world.Binding
	mod   *bind.Mod
	tests []script.Test
	// held keeps the tests' functions within reach of the memory census.
	held []vm.Value
}

func (f *file) library() bind.Library {
	return bind.Library{
		Title:   "Tests",
		Doc:     "These exist only in the files of a mod's `tests` folder, which `umg test` runs.",
		Classes: []*bind.Class{testClass, optionsClass, drawnClass},
		Funcs: []bind.Func{{
			Name: globalName, Params: "name: string, options: umg.TestOptions|fun(t: umg.Test), body: (fun(t: umg.Test))?",
			Overloads: []string{"name: string, body: fun(t: umg.Test)"}, Go: f.declare,
			Doc: "Declares a test, which gets a fresh game of its own. It fails if it raises an error, or if any handler does.",
		}},
	}
}

// Load runs a file of tests with the mod's own globals, and returns what it declares.
func Load(rt *world.Binding, m *bind.Mod, path string) ([]script.Test, error) {
	f := &file{rt: rt, mod: m}
	rt.Roots = append(rt.Roots, func(visit func(string, vm.Value)) {
		for _, v := range f.held {
			visit(m.Name, v)
		}
	})
	rt.Declare(bind.Library{Classes: f.library().Classes})
	own := m.Sandbox.Globals.GetString(globalName)
	m.Install(f.library())
	defer m.Sandbox.Globals.SetString(globalName, own)
	err := m.RunFile(path)
	return f.tests, err
}

func (f *file) declare(c bind.Call) int {
	body := c.Function(3)
	if body == nil {
		body = c.Function(2)
	}
	if body == nil {
		c.Fail("give it a function, after the name and any options")
	}
	test := script.Test{
		Name: c.String(1), Line: c.Origin().Line, Settings: f.settings(c),
		CreateWorld: !c.Option(2, "createWorld").Equals(vm.False), Autopilot: c.Option(2, "autopilot").Equals(vm.True),
		Run: func(player script.Player) error { return f.run(body, player) },
	}
	if at := slices.IndexFunc(f.tests, func(t script.Test) bool { return t.Name == test.Name }); at >= 0 {
		c.Fail("line %d already has a test named %q; choose another name", f.tests[at].Line, test.Name)
	}
	if seed := c.Option(2, "seed"); !seed.IsNil() {
		test.Seed = new(uint64(count(c, "seed", bind.NumberOr(seed, 0))))
	}
	if players := c.Option(2, "players"); !players.IsNil() {
		test.Players = new(int(min(count(c, "players", bind.NumberOr(players, 0)), input.MaxPlayers+1)))
	} else if !test.CreateWorld {
		test.Players = new(0)
	}
	f.tests = append(f.tests, test)
	f.held = append(f.held, body.Value())
	return 0
}

func (f *file) settings(c bind.Call) (assignments []string) {
	var own []string
	for _, setting := range f.mod.Settings {
		own = append(own, setting.Key)
	}
	for key, value := range bind.Pairs(c.Option(2, "settings")) {
		name := c.ToString(key)
		if slices.Contains(own, name) {
			name = f.mod.Name + "." + name
		} else if !strings.Contains(name, ".") {
			c.Fail("mod %s has no setting %q%s", f.mod.Name, name, cmp.Or(hint.Try(name, own), `; write another mod's as ["mod.key"]`))
		}
		assignments = append(assignments, name+"="+c.ToString(value))
	}
	return assignments
}

func (f *file) run(body *vm.Function, player script.Player) error {
	t := &test{file: f, Player: player, next: player.Stage.Input.Idle()}
	f.rt.Holding = true
	_, err := f.rt.VM.Load(f.mod.Sandbox.Mod, body.Value(), []vm.Value{f.rt.NewObject(t)}, nil)
	f.rt.Holding = false
	if err != nil {
		return f.rt.Problem(f.mod.Name, err)
	}
	f.rt.Flush()
	return nil
}

func count(c bind.Call, name string, n float64) int64 {
	if n < 0 || n > 1<<53 || n != math.Floor(n) {
		c.Fail("%s must be a whole number, 0 or more, not %s", name, number.Format(n))
	}
	return int64(n)
}
