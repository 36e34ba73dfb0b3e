package umg_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image/color"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/umg/umg"
	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

// Each game has a twin that runs alone first. Run it with -race too.
func TestManyGamesAtOnce(t *testing.T) {
	configs := []umg.Config{{Mods: []string{"arena"}}, {Mods: []string{"dogfight"}}, {Mods: []string{"examples/dungeon"}}}
	play := func(config umg.Config) string {
		config.Autopilot, config.Limits.Timeout = true, time.Hour
		game, err := umg.New(config)
		if err != nil {
			return err.Error()
		}
		defer game.Close()
		r := &rig{Host: game}
		errs := []error{r.Player(1).Resize(160, 90), r.play(30), errorOf(r.Frame()), r.saveAndLoad(), r.play(10)}
		return fmt.Sprint(errs, r.Hash())
	}
	var together [2][3]string
	var games sync.WaitGroup
	for i := range 2 * len(configs) { // first, so that they also race for what is set up once
		games.Go(func() { together[i%2][i/2] = play(configs[i/2]) })
	}
	games.Wait()
	for i, config := range configs {
		alone := play(config)
		if !strings.HasPrefix(alone, "[<nil> <nil> <nil> <nil> <nil>]") || together[0][i] != alone || together[1][i] != alone {
			t.Errorf("%v: alone %s, and among others %s and %s", config.Mods, alone, together[0][i], together[1][i])
		}
	}
}

func TestModulesComeAfterWhatTheyNeed(t *testing.T) {
	var order []string
	module := func(name string, always bool, needs ...string) native.Module {
		return native.Module{Name: name, Needs: needs, Always: always, Install: func(h native.Host) error {
			order = append(order, fmt.Sprint(name, h.World().FindComponent("circle") != nil))
			h.Constant("ON", true)
			return nil
		}}
	}
	config := demo(`native: ["top"]`, `assert(top.ON and middle.ON and bottom.ON and app.ON and tiles.new and not unused)`)
	config.Modules = []native.Module{
		module("top", false, "middle", "bottom"), module("middle", false, "bottom", "tiles"), module("bottom", false),
		module("app", true), module("unused", false),
	}
	native.Must(umg.New(config)).Close()
	wantEqual(t, strings.Join(order, " "), "apptrue bottomtrue middletrue toptrue")

	order = nil
	native.Must(umg.New(umg.Config{Modules: config.Modules})).Close()
	wantEqual(t, strings.Join(order, " "), "appfalse")
}

func TestModulesHearTheEngineAndReadInput(t *testing.T) {
	var heard []string
	note := func(things ...any) { heard = append(heard, fmt.Sprint(things...)) }
	r := newRig(t, "", func(h native.Host) {
		for _, name := range []string{"@load", "@createWorld", "@loadWorld", "@draw", "@quit"} {
			on(h.Bus(), name, func(struct{}) { note(name) })
		}
		on(h.Bus(), "@keypressed", func(k struct{ Key string }) { note("key ", k.Key) })
		on(h.Bus(), "@textinput", func(k struct{ Text string }) { note("text ", k.Text) })
		on(h.Bus(), "@wheelmoved", func(k struct{ X, Y float64 }) { note("wheel", k) })
		dash, left := h.Action("dash", "q"), h.Action("left")
		on(h.Bus(), "@update", func(native.Delta) {
			note(dash.Pressed(1), dash.Down(1), dash.Released(1), dash.Down(2), left.Value(1), h.Pointer(1))
		})
	})
	p := r.Player(1)
	noError(t, p.Resize(20, 10), p.Point(13, 1), p.Press("q"), p.Type("é"), p.Scroll(0, 2), p.Tilt("pad:leftx", -1), r.Step())
	noError(t, p.Release("q"), p.Tilt("pad:leftx", 0), p.Hold("left", 0.25), r.play(1), errorOf(r.Frame()), r.saveAndLoad())
	r.Close()
	wantEqual(t, strings.Join(heard, "|"), "@load|@createWorld|key q|text é|wheel{0 2}|true true false false 1 {3 -4}|"+
		"false false true false 0.25 {3 -4}|@draw|@load|@loadWorld|@quit")
}

func TestBadInputIsRefused(t *testing.T) {
	r := newRig(t, "", nil)
	p := r.Player(1)
	for want, err := range map[string]error{
		`try "return"`: p.Press("enter"), "use Tilt": p.Press("pad:leftx+"), `try "shoot"`: p.Hold("shot", 1), `try "pad:leftx"`: p.Tilt("pad:left", 1),
		"no player 2": r.Player(2).Press("a"), "from 1 to 16384": p.Resize(0, 5), "a game for one": p.Leave(),
		`no sound "none"`: r.kit.Play("none", native.Sound{}), "the volume must be": r.kit.Play("none", native.Sound{Volume: -1}),
	} {
		wantError(t, err, want)
	}
}

func TestEachPlayerIsFedApart(t *testing.T) {
	var out strings.Builder
	config := demo("players: 3", `
		for _, name in ipairs({ "@playerJoin", "@playerLeave", "@keypressed" }) do umg.on(name, function(...) print(name, ...) end) end
		umg.on("@playerLeave", umg.quit)`)
	config.Players, config.Stdout = 2, &out
	game := native.Must(umg.New(config))
	defer game.Close()
	noError(t, game.Player(3).Join(), game.Player(2).Press("a"), game.Step(), game.Player(1).Leave(), game.Step())
	wantEqual(t, strings.Join(strings.Fields(out.String()), " "), "@playerJoin 1 @playerJoin 2 @playerJoin 3 @keypressed a a 2 @playerLeave 1")
	wantEqual(t, [2]umg.Requests{game.TakeRequests(), game.TakeRequests()}, [2]umg.Requests{{Quit: true}})
}

func TestCallsIntoMods(t *testing.T) {
	r := newRig(t, `umg.expose("api", {
		echo = function(...) return ... end, n = 1,
		make = function(x) return umg.spawn({ x = x, circle = {} }) end,
		read = function(e) return e.x, e.circle end,
		fail = function() error("no") end, spin = function() while true do end end,
		loop = function() local t = {}; t[1], t[2] = t, t; return t end,
		mixed = function() return { 1, a = 2 } end, code = function() return print end,
	})`, nil)
	call := func(name string, args ...any) string { return fmt.Sprint(native.Must(r.Call(name, args...))) }
	wantEqual(t, call("api.echo", nil, true, uint8(2), "s", []int{1, 2}, ping{3}, map[string]any{"a": []any{1.5, "b"}}, []any{}),
		"[<nil> true 2 s [1 2] map[n:3] map[a:[1.5 b]] []]")
	e := native.Must(r.Call("api.make", 7))[0].(ecs.Entity)
	wantEqual(t, groupOf(r.kit, "circle").Has(e), true)
	wantEqual(t, call("api.read", e), "[7 map[radius:8]]")
	for name, want := range map[string]string{
		"apy.echo": `try "api"`, "api.ehco": `try "echo"`, "api.n": "not a function", "api.n.x": "not a table", "api.fail": `demo\.lua:5: no`,
		"api.spin": "budget", "api.loop": "contains itself", "api.mixed": "no gaps", "api.code": "cannot cross into Go",
	} {
		wantError(t, errorOf(r.Call(name)), want)
	}
	wantError(t, errorOf(r.Call("api.echo", make(chan int))), "argument 1: .*cannot cross")
	noError(t, r.play(1))
}

func TestLimitsAndTheLog(t *testing.T) {
	var log bytes.Buffer
	config := demo("", `umg.on("@tick", function() for _ = 1, 9 do umg.spawn({}) end end)
		umg.on("@tick", function() for i = 1, 1e5 do tostring(i) end end)`)
	config.Limits = umg.Limits{Entities: 5, Instructions: 50_000}
	config.Logger = slog.New(slog.NewTextHandler(&log, nil))
	r := &rig{Host: native.Must(umg.New(config))}
	defer r.Close()
	wantError(t, r.play(1), "more than 5 entities.*budget exhausted")
	wantError(t, fmt.Errorf("%s", &log), `level=ERROR msg=".*more than 5 entities.*" mod=demo file=demo/demo.lua line=1\n`)

	config = demo("", `local all = {}; umg.on("@tick", function() all[#all + 1] = ("x"):rep(1e6) .. #all end)`)
	config.Limits.Memory = 8 << 20
	r = &rig{Host: native.Must(umg.New(config))}
	defer r.Close()
	wantError(t, r.play(200), "memory")
	wantError(t, errorOf(umg.New(umg.Config{Limits: umg.Limits{Timeout: -1}})), "negative")
}

func TestAFrameShowsWhatWasJustSpawned(t *testing.T) {
	r := newRig(t, `umg.expose("dot", function() umg.spawn({ x = 5, y = 0, circle = { radius = 3 }, color = "#f00" }) end)`, nil)
	noError(t, r.Player(1).Resize(40, 20), r.Step(), errorOf(r.Call("dot")))
	r.kit.OnDraw("dice", 0, func(native.Canvas) { r.kit.Random().Float64() })
	hash := r.Hash()
	frame := native.Must(r.Frame())
	wantEqual(t, frame.Rect.Size().String(), "(40,20)")
	wantEqual(t, frame.RGBAAt(25, 10), color.RGBA{R: 255, A: 255})
	wantEqual(t, r.Hash(), hash)
}

func TestAModInTheFSIsNotHiddenByAFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	noError(t, os.Mkdir("demo", 0o700), os.WriteFile(filepath.Join("demo", "demo.lua"), []byte(`error("from disk")`), 0o600))
	native.Must(umg.New(demo("", ""))).Close()
	wantError(t, errorOf(umg.New(umg.Config{Mods: []string{"dmeo"}, FS: demo("", "").FS})), `"demo"`)
	wantError(t, errorOf(umg.New(umg.Config{Mods: []string{"a"}, FS: fstest.MapFS{"a/a.lua": {Data: []byte("\n(")}}})), `a/a\.lua:2`)
}

func TestWhatTheProgramDefinedOutlastsALoad(t *testing.T) {
	var heard []float64
	define := func(r *rig) (*ecs.Type, *bus.Event[ping]) {
		w := r.World()
		crate := native.Must(w.NewType("app:crate", ecs.Origin{Mod: "app"}))
		noError(t, crate.Define(give(w.FindComponent("x"), 5), give(native.Must(w.Component("weight")), 9)))
		noError(t, w.Project(ecs.Rule{Source: native.Must(w.Group(w.FindComponent("weight"))), Target: native.Must(w.Component("glow")), Value: ecs.Number(4)}))
		event := native.Must(bus.DefineEvent[ping](r.Bus(), "app:ping", ""))
		native.Must(event.On(bus.Options{}, func(p ping) { heard = append(heard, p.N) }))
		return crate, event
	}
	first := newRig(t, "", nil)
	crate, event := define(first)
	cargo := ecs.Assignment{Component: native.Must(first.World().Component("cargo")), Value: ecs.List(ecs.Number(1), ecs.String("a"))}
	e := native.Must(first.World().Spawn(crate, cargo))
	native.Must(event.After(2, ping{7}))
	var saved bytes.Buffer
	hash := first.Hash()
	noError(t, first.SaveTo(&saved), first.saveAndLoad(), first.saveAndLoad())
	wantEqual(t, first.Hash(), hash)
	define(first)

	second := newRig(t, "", nil)
	wantError(t, second.LoadFrom(bytes.NewReader(saved.Bytes())), `"app:crate", which nothing defines`)
	define(second)
	noError(t, second.LoadFrom(&saved))
	on(second.Bus(), "app:ping", func(p ping) { heard = append(heard, -p.N) })
	for _, r := range []*rig{first, second} {
		noError(t, r.play(2))
		find := r.World().FindComponent
		wantEqual(t, fmt.Sprint(find("x").Get(e).Float(), find("weight").Get(e).Float(), find("glow").Get(e).Float(), len(find("cargo").Get(e).Items())), "5 9 4 2")
	}
	wantEqual(t, fmt.Sprint(heard), "[7 -7]")
}

func TestASaveThatWouldLoseGoDataIsRefused(t *testing.T) {
	type fuse struct {
		Parts []struct{ N, charge float64 }
		Big   int64
	}
	delay := func(args fuse) func(*rig) {
		return func(r *rig) { native.Must(native.Must(bus.DefineEvent[fuse](r.Bus(), "app:fuse", "")).After(5, args)) }
	}
	for want, add := range map[string]func(*rig){
		`"app:fuse".*Parts\[0\]\.charge`: delay(fuse{Parts: []struct{ N, charge float64 }{{1, 2}}}),
		`"app:fuse".*Big`:                delay(fuse{Big: 1<<60 + 1}),
		`"app:done".*Lua cannot hold`: func(r *rig) {
			type done struct{ Signal chan bool }
			native.Must(native.Must(bus.DefineEvent[done](r.Bus(), "app:done", "")).After(5, done{}))
		},
		"cargo.*cannot be saved": func(r *rig) {
			for range 2 {
				native.Must(r.World().Spawn(nil, ecs.Assignment{Component: native.Must(r.World().Component("cargo")), Value: ecs.Any([]int{1})}))
			}
		},
	} {
		r := newRig(t, "", nil)
		add(r)
		wantError(t, r.SaveTo(io.Discard), want)
		noError(t, r.play(6))
	}
}

type tally struct{ Count uint32 }

func (c *tally) MarshalBinary() ([]byte, error) { return binary.Append(nil, binary.BigEndian, c) }

func (c *tally) UnmarshalBinary(data []byte) error {
	return errorOf(binary.Decode(data, binary.BigEndian, c))
}

func TestObjectsThatSayHowAreSaved(t *testing.T) {
	var own *tally
	r := newRig(t, `local own, made, e = kit.own(), nil, nil
		umg.on("@createWorld", function() made = kit.new(); e = umg.spawn({ held = made }); umg.storage.list = { made } end)
		umg.on("@tick", function()
			own.count, made.count = own.count + 1, made.count + 200
			print(own.count, e.held.count, e.held == made and umg.storage.list[1] == made and own == kit.own())
		end)`, func(h native.Host) {
		own = &tally{}
		h.Object(own, "Count")
		h.Func(native.Func{Name: "own", Go: func() *tally { return own }})
		h.Func(native.Func{Name: "new", Go: func() *tally { return &tally{} }})
	})
	before := r.Hash()
	noError(t, r.play(1))
	hash := r.Hash()
	noError(t, r.saveAndLoad())
	wantEqual(t, r.Hash(), hash)
	noError(t, r.play(1))
	wantEqual(t, r.printed(), "1 200 true 2 400 true")
	wantEqual(t, own.Count, 2)
	wantEqual(t, before == hash, false)
}

func TestAnObjectOfAnAbsentModuleIsKept(t *testing.T) {
	config := demo(`native: ["kit"]`, `umg.on("@createWorld", function() umg.storage.held = kit.new() end)
		umg.expose("count", function() return umg.storage.held.count end)`)
	config.Modules = []native.Module{{Name: "kit", Install: func(h native.Host) error {
		h.Object(&tally{}, "Count")
		h.Func(native.Func{Name: "new", Go: func() *tally { return &tally{Count: 7} }})
		return nil
	}}}
	with, without := native.Must(umg.New(config)), native.Must(umg.New(umg.Config{Mods: []string{"base"}}))
	defer with.Close()
	defer without.Close()
	var first, second bytes.Buffer
	noError(t, with.SaveTo(&first), without.LoadFrom(&first), without.SaveTo(&second), with.LoadFrom(&second))
	wantEqual(t, fmt.Sprint(with.Call("count")), "[7] <nil>")
}

func TestModsAFolderTooDeepInTheFSAreNamed(t *testing.T) {
	files := fstest.MapFS{"mods/demo/umg_mod.json": {Data: []byte("{}")}}
	wantError(t, errorOf(umg.New(umg.Config{Mods: []string{"demo"}, FS: files})), `fs.Sub\(files, "mods"\)`)
}

func TestAMethodMayHaveTheNameOfAHiddenField(t *testing.T) {
	r := newRig(t, `print(umg.spawn({ part = {} }).part:wear())`, func(h native.Host) {
		wear := ecs.Spec{Name: "wear", Kind: ecs.KindNumber, Default: ecs.Number(42), Hidden: true}
		part := h.Component(ecs.Spec{Name: "part", Kind: ecs.KindRecord, Fields: []ecs.Spec{wear}})
		h.Method(part, native.Func{Name: "wear", Go: part.Field("wear").Float})
	})
	wantEqual(t, r.printed(), "42")
}
