package lua_test

import (
	"errors"
	"strings"
	"sync"
	"testing"

	"github.com/umg/umg"
	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

type point struct {
	X float64
	Y float64 `lua:"y,optional"`
}

type vault struct {
	sync.Mutex
	Coins  uint8
	Place  point
	Secret string
	Alarm  chan bool
}

func (v *vault) Deposit(coins uint8) *vault { v.Coins += coins; return v }
func (v *vault) Empty()                     { v.Coins = 0 }

type knock struct {
	Door  ecs.Entity
	Times int
}

type castFilter struct {
	With   string     `lua:"with,optional"`
	Team   string     `lua:"team,optional"`
	Except ecs.Entity `lua:"except,optional"`
}

// cast has the signature of a typical query, and does next to nothing.
func cast(x, y, toX, toY float64, filter *castFilter) (dx, dy float64, filtered bool, err error) {
	return toX - x, toY - y, filter != nil, nil
}

// probe exercises every kind of binding, for testdata/native.
var probe = native.Module{Name: "probe", Install: func(host native.Host) error {
	only := &vault{Secret: "hunter2"}
	host.Object(only, "Coins", "Place", "Deposit")
	knocked, heard := native.Must(bus.DefineEvent[knock](host.Bus(), "probe:knocked", "")), 0
	native.Must(knocked.On(bus.Options{}, func(k knock) { heard += k.Times }))
	var keptPoints []*point
	var keptFunc func()
	for name, fn := range map[string]any{
		"vault":  func() *vault { return only },
		"coins":  func(v *vault) uint8 { return v.Coins },
		"sum":    func(points []point) (total point) { return point{points[0].X + points[1].X, points[0].Y + points[1].Y} },
		"keep":   func(p *point) []*point { keptPoints = append(keptPoints, p); return keptPoints },
		"later":  func(fn func()) { keptFunc = fn },
		"now":    func() { keptFunc() },
		"nest":   func(n int, fn func() int) (int, int) { inner := fn(); return n, inner },
		"refuse": func() error { return errors.New("not today") },
		"crash":  func() { panic("boom") },
		"twice":  func(fn func(int) (int, error)) (int, error) { n, _ := fn(1); return fn(n) },
		"knock":  func(door ecs.Entity) int { knocked.Call(knock{door, 3}); return heard },
		"ring": func(times int) error {
			rang, err := bus.FindEvent[struct{ Times int }](host.Bus(), "native:rang")
			if err == nil {
				rang.Call(struct{ Times int }{times})
			}
			return err
		},
	} {
		host.Func(native.Func{Name: name, Go: fn})
	}
	host.Func(native.Func{Name: "cast", Params: []string{"x", "y", "toX", "toY", "filter?"}, Go: cast})
	host.Constant("Limits.COINS", 255)
	preloadRoll(host)
	return nil
}}

func TestNativeBindings(t *testing.T) { play(t, "testdata/native") }

func TestWeakTablesLoseOnlyTheFunctionsThatGoHasDropped(t *testing.T) {
	path := writeMod(t, t.TempDir(), "game", `{ native: ["probe"] }`, `
		local weak = setmetatable({}, { __mode = "v" })
		for _, name in ipairs({ "dropped", "kept" }) do
			weak[name] = function() print(name, weak.dropped, weak.kept ~= nil) end
			probe.later(weak[name])
		end
		umg.on("@quit", probe.now)`)
	var stdout strings.Builder
	game, err := umg.New(umg.Config{Mods: []string{path}, Modules: []native.Module{probe}, Stdout: &stdout})
	for i := 0; i < 600 && err == nil; i++ {
		err = game.Step()
	}
	if err != nil {
		t.Fatal(err)
	}
	game.Close()
	if got := stdout.String(); got != "kept\tnil\ttrue\n" {
		t.Errorf("got %q, and the errors %v", got, game.Errors())
	}
}

func TestBindingsThatCannotBeMadeSafeAreRefusedAtTheStart(t *testing.T) {
	type node struct{ Next []node }
	type Point struct{ X, Y float64 }
	type marker struct{ *Point }
	for want, install := range map[string]func(native.Host){
		"cannot cross into Lua":         func(h native.Host) { h.Func(native.Func{Name: "f", Go: func(map[int]int) {}}) },
		"contains itself":               func(h native.Host) { h.Func(native.Func{Name: "f", Go: func(node) {}}) },
		"embed it by value":             func(h native.Host) { h.Func(native.Func{Name: "f", Go: func(marker) {}}) },
		"must be a function":            func(h native.Host) { h.Func(native.Func{Name: "f"}) },
		"field Alarm":                   func(h native.Host) { h.Object(&vault{}, "Alarm") },
		`no exported field or method "`: func(h native.Host) { h.Object(&vault{}, "Cions") },
		"probe: oops":                   func(native.Host) { panic("oops") },
	} {
		module := native.Module{Name: "probe", Install: func(h native.Host) error { install(h); return nil }}
		_, err := umg.New(umg.Config{Mods: []string{"testdata/native"}, Modules: []native.Module{module}})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "umg_mod.json:1") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
