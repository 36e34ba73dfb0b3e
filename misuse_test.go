package umg_test

import (
	"errors"
	"fmt"
	"io"
	"math"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg"
	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/combat"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

var errBroke = errors.New("it broke")

type brokenFilter struct{}

func (brokenFilter) Accepts(uint64) bool { panic(errBroke) }

type brokenObject struct{ N float64 }

func (*brokenObject) MarshalBinary() ([]byte, error) { panic(errBroke) }
func (*brokenObject) UnmarshalBinary([]byte) error   { return nil }

func TestAPanicInAnyCallbackNamesItsLineAndStopsNothingElse(t *testing.T) {
	const marks = `umg.on("@tick", function() umg.spawn({ mark = 1, x = 0, y = 0, drawable = true }) end)`
	origin := ecs.Origin{Mod: "kit"}
	for name, test := range map[string]struct {
		lua     string
		install func(native.Host)
	}{
		"system":  {"", func(h native.Host) { h.System("s", 0, func(float64) { panic(errBroke) }) }},
		"added":   {marks, func(h native.Host) { groupOf(h, "mark").OnAdded(origin, func(ecs.Reader) { panic(errBroke) }) }},
		"binding": {`umg.on("@tick", kit.f)`, func(h native.Host) { h.Func(native.Func{Name: "f", Go: func() { panic(errBroke) }}) }},
		"binding under a coroutine": {`umg.on("@tick", function() coroutine.wrap(function() ("a"):gsub("a", kit.f) end)() end)`,
			func(h native.Host) { h.Func(native.Func{Name: "f", Go: func() { panic(errBroke) }}) }},
		"compute": {marks, func(h native.Host) {
			rule := ecs.Rule{Source: groupOf(h, "mark"), Target: h.Component(number("glow")), Compute: func(ecs.Reader) ecs.Value { panic(errBroke) }}
			native.Must(0, h.World().Project(rule))
		}},
		"check": {marks, func(h native.Host) {
			h.Component(ecs.Spec{Name: "mark", Kind: ecs.KindNumber, Check: func(ecs.Value) error { panic(errBroke) }})
		}},
		"written": {`local e = umg.spawn({ pair = { a = 1 } }); umg.on("@tick", function() e.pair.a = 2 end)`, func(h native.Host) {
			a := ecs.Spec{Name: "a", Kind: ecs.KindNumber, Written: func(ecs.Value) { panic(errBroke) }}
			h.Component(ecs.Spec{Name: "pair", Kind: ecs.KindRecord, Fields: []ecs.Spec{a}, Check: func(ecs.Value) error { return nil }})
		}},
		"journal": {marks, func(h native.Host) { h.World().Journal(func(*ecs.Table) bool { panic(errBroke) }) }},
		"fill": {"", func(h native.Host) {
			h.Report(errorOf(native.Must(h.World().Prototype(nil)).Spawn(1, func(*ecs.Table, int) { panic(errBroke) })))
		}},
		"filter": {`umg.after(0, "kit:ping", 1)`, func(h native.Host) {
			native.Must(native.Must(bus.DefineEvent[ping](h.Bus(), "kit:ping", "")).On(bus.Options{Filter: brokenFilter{}}, func(ping) {}))
		}},
		"reducer": {`for _ = 1, 2 do umg.answer("kit:q", function() return 1 end) end`, func(h native.Host) {
			broken := &bus.Reducer{Fold: func(_, _ bus.Reply) (bus.Reply, error) { panic(errBroke) }}
			q := native.Must(bus.DefineQuestion[ping, float64](h.Bus(), "kit:q", broken, ""))
			h.System("s", 0, func(float64) { q.Ask(ping{}) })
		}},
		"job": {"", func(h native.Host) {
			h.System("s", 0, func(float64) { h.Parallel(2, 8, func(_, _ int) { panic(errBroke) }) })
		}},
		"drawing": {"", func(h native.Host) { h.OnDraw("d", 0, func(native.Canvas) { panic(errBroke) }) }},
		"look": {marks, func(h native.Host) {
			h.Look(native.Look{Component: h.Component(number("mark")), Draw: func(native.Canvas, native.Pose) { panic(errBroke) }})
		}},
		"mesh": {"", func(h native.Host) {
			mesh := h.NewMesh(func(func(native.Quad) bool) { panic(errBroke) })
			h.OnDraw("d", 0, func(c native.Canvas) { c.Mesh(mesh) })
		}},
		"state": {"", func(h native.Host) {
			h.Keep(native.State{Save: func() []byte { panic(errBroke) }, Load: func(int, []byte) error { return nil }})
		}},
		"object": {`umg.on("@tick", function() umg.storage.held = kit.new() end)`, func(h native.Host) {
			h.Object(&brokenObject{}, "N")
			h.Func(native.Func{Name: "new", Go: func() *brokenObject { return &brokenObject{} }})
		}},
		"gopher-lua module": {`umg.on("@tick", function() require("roll") end)`, func(h native.Host) {
			h.Preload("roll", func(*lua.LState) int { panic(errBroke) })
		}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, test.lua+`; local e = umg.spawn({ n = 0 })
				umg.on("@tick", 9, function() e.n = e.n + 1; umg.spawn({ late = 1 }) end)
				umg.on("@draw", 9, function() print(e.n, #umg.group("late")) end)`, test.install)
			noError(t, r.Player(1).Resize(8, 8), r.Step(), r.Step(), errorOf(r.Frame()))
			r.Hash()
			wantError(t, errors.Join(r.Errors()...), `it broke \(in Go, at misuse_test\.go:\d+\)`)
			wantEqual(t, r.printed(), "2 2")
		})
	}
}

func TestAPanicInsideTheEngineNamesTheCallersLine(t *testing.T) {
	r := newRig(t, "", func(h native.Host) {
		h.System("s", 0, func(float64) { h.World().FindComponent("helth").Get(1) })
	})
	wantError(t, r.play(1), `mod kit: s: .*a component is nil.*misuse_test\.go:\d+`)
}

func TestAFailingSaveOrLoadCostsNothing(t *testing.T) {
	saving, loading := false, false
	r := newRig(t, "", func(h native.Host) {
		breakIf := func(broken bool) {
			if broken {
				panic(errBroke)
			}
		}
		h.Keep(native.State{Save: func() []byte { breakIf(saving); return []byte{1} }, Load: func(int, []byte) error { breakIf(loading); return nil }})
	})
	world := r.World()
	loading = true
	wantError(t, r.saveAndLoad(), `kit could not load its state.*misuse_test\.go`)
	noError(t, r.play(1), errorOf(world.Spawn(nil)))
	saving = true
	wantError(t, r.SaveTo(io.Discard), `kit: its state cannot be saved.*misuse_test\.go`)
}

func TestGoErrorsKeepTheirIdentity(t *testing.T) {
	for name, install := range map[string]func(native.Host){
		"reported": func(h native.Host) { h.Report(fmt.Errorf("wrapped: %w", errBroke)) },
		"panicked": func(h native.Host) { h.System("s", 0, func(float64) { panic(errBroke) }) },
		"returned": func(h native.Host) { h.Func(native.Func{Name: "f", Go: func() error { return errBroke }}) },
		"Must":     func(native.Host) { native.Must(0, errBroke) },
	} {
		r, err := openRig(t, `if kit.f then umg.on("@tick", function() kit.f() end) end`, install)
		if err == nil {
			err = r.play(1)
		}
		if !errors.Is(err, errBroke) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestBadArgumentsAreRefused(t *testing.T) {
	r, other := newRig(t, `umg.defineEvent("demo:said", { "text: string" }); umg.defineEvent("demo:any")`, nil), newRig(t, "", nil)
	w, b := r.World(), r.Bus()
	x, foreignX := w.FindComponent("x"), other.World().FindComponent("x")
	all, foreignGroup := native.Must(w.Group()), native.Must(other.World().Group(foreignX))
	foreignType := native.Must(other.World().FindType("base:bullet"))
	event := native.Must(bus.DefineEvent[ping](b, "app:ping", ""))
	missing, _ := bus.FindEvent[ping](b, "app:missing")
	hitbox, tooMany := w.FindComponent("hitbox"), ecs.Record(make([]ecs.Value, 99)...)
	for want, errs := range map[string][]error{
		"a component is nil": {
			errorOf(w.Group(nil)), errorOf(w.Spawn(nil, give(nil, 1))), errorOf(w.Prototype(nil, give(nil, 1))),
			w.Project(ecs.Rule{Source: all}), w.FindComponent("helth").Set(1, ecs.Number(1)),
			native.Must(w.NewType("app:a", ecs.Origin{})).Define(give(nil, 1)),
		},
		"the bus is nil": {errorOf(bus.DefineEvent[ping](nil, "app:a", "")), errorOf(bus.FindQuestion[ping, bool](new(bus.Bus), "app:a"))},
		"the event or question is nil": {
			errorOf((*bus.Event[ping])(nil).On(bus.Options{}, func(ping) {})), errorOf(new(bus.Event[ping]).After(1, ping{})),
			errorOf((*bus.Question[ping, bool])(nil).Answer(bus.Options{}, func(ping) (bool, bool) { return true, true })),
		},
		"the (writer|reader) is nil": {r.SaveTo(nil), r.LoadFrom(nil)},
		"has no Root":                {errorOf(r.kit.ImageFile(native.File{}))},
		"a field is nil":             {hitbox.Field("wdith").Set(1, ecs.Number(1))},
		"a group is nil":             {w.Project(ecs.Rule{Target: x}), errorOf(event.On(bus.Options{Filter: (*ecs.Group)(nil)}, func(ping) {}))},
		"belongs to another world": {
			errorOf(w.Group(foreignX)), errorOf(w.Spawn(nil, give(foreignX, 1))), errorOf(w.Spawn(foreignType)), errorOf(w.Prototype(foreignType)),
			w.Project(ecs.Rule{Source: foreignGroup, Target: x}), errorOf(event.On(bus.Options{Filter: foreignGroup}, func(ping) {})),
		},
		"hitbox has .* fields, but was given 99":    {errorOf(w.Spawn(nil, ecs.Assignment{Component: hitbox, Value: tooMany}))},
		"call its Define first":                     {errorOf(w.Spawn(native.Must(w.NewType("app:b", ecs.Origin{}))))},
		"more than 4000000 entities":                {errorOf(native.Must(w.Prototype(nil)).Spawn(math.MaxInt, nil))},
		"is nil$":                                   {errorOf(event.On(bus.Options{}, nil))},
		"is NaN":                                    {errorOf(event.On(bus.Options{Order: math.NaN()}, func(ping) {})), w.Project(ecs.Rule{Source: all, Target: x, Priority: math.NaN()})},
		"must be a struct":                          {errorOf(bus.DefineEvent[float64](b, "app:free", ""))},
		"needs a reducer":                           {errorOf(bus.DefineQuestion[ping, bool](b, "app:free", nil, ""))},
		"takes numbers":                             {errorOf(bus.DefineQuestion[ping, bool](b, "app:free", bus.Add, ""))},
		"needs a name":                              {errorOf(bus.DefineEvent[ping](b, "", ""))},
		"is not defined":                            {errorOf(missing.On(bus.Options{}, func(ping) {})), errorOf(missing.After(1, ping{}))},
		"is an event, not a question":               {errorOf(bus.FindQuestion[ping, bool](b, "app:ping"))},
		`are struct{ Dt float64 }`:                  {errorOf(bus.FindEvent[ping](b, "@tick"))},
		`"demo:said": argument 1 is "text: string"`: {errorOf(bus.FindEvent[ping](b, "demo:said"))},
		`none is left for the field n`: {errorOf(bus.FindEvent[struct {
			Text string
			N    int
		}](b, "demo:said"))},
		`"demo:any": .*cannot cross into Lua`: {errorOf(bus.FindEvent[struct{ Done chan bool }](b, "demo:any"))},
		"called only with the struct":         {errorOf(native.Must(bus.FindEvent[struct{}](b, "app:ping")).After(1, struct{}{}))},
	} {
		for _, err := range errs {
			wantError(t, err, want)
		}
	}
	noError(t, errorOf(bus.DefineEvent[ping](b, "app:free", "")), r.play(1))
}

func TestCallsThatReturnNoErrorLogIt(t *testing.T) {
	for want, misuse := range map[string]func(*rig){
		`Func late comes too late.*misuse_test\.go`:     func(r *rig) { r.kit.Func(native.Func{Name: "late", Go: func() {}}) },
		"Constant LATE comes too late":                  func(r *rig) { r.kit.Constant("LATE", 1) },
		"Keep comes too late":                           func(r *rig) { r.kit.Keep(native.State{}) },
		`declares component "x" differently`:            func(r *rig) { r.kit.Component(ecs.Spec{Name: "x", Kind: ecs.KindString}) },
		`no action "shot"; try "shoot"`:                 func(r *rig) { r.kit.Action("shot").Down(1) },
		"AddDrift was given a nil field":                func(r *rig) { native.Must(combat.SpaceOf(r.kit)).AddDrift(nil, nil) },
		"KeepTerrain was given a nil":                   func(r *rig) { native.Must(combat.SpaceOf(r.kit)).KeepTerrain(nil) },
		`"@tick" is already defined`:                    func(r *rig) { e, _ := bus.DefineEvent[ping](r.Bus(), "@tick", ""); e.Call(ping{}) },
		`the event or question is nil.*misuse_test\.go`: func(r *rig) { r.kit.System("s", 0, func(float64) { (*bus.Event[ping])(nil).Call(ping{}) }) },
		"before a load":                                 func(r *rig) { all := groupOf(r.kit, "x"); noError(t, r.saveAndLoad()); all.Len() },
		"the callback is nil":                           func(r *rig) { groupOf(r.kit, "x").OnAdded(ecs.Origin{}, nil).Cancel() },
		"a component is nil":                            func(r *rig) { r.World().FindComponent("x").Brings(nil, ecs.Number(1)) },
		"a field is nil":                                func(r *rig) { native.Must(r.World().Prototype(nil)).SetFloat(nil, 1) },
		`"app:missing" is not defined`:                  func(r *rig) { e, _ := bus.FindEvent[ping](r.Bus(), "app:missing"); e.Call(ping{}) },
		"x must be a finite number":                     func(r *rig) { native.Must(combat.SpaceOf(r.kit)).Nearest(math.NaN(), 0, 1, combat.Filter{}) },
		"set each other off": func(r *rig) {
			w, x := r.World(), r.World().FindComponent("x")
			breed := func(ecs.Reader) ecs.Value { return native.Must(w.Spawn(nil, give(x, 1))).Value() }
			noError(t, w.Project(ecs.Rule{Source: groupOf(r.kit, "x"), Target: native.Must(w.Component("child")), Compute: breed}))
			breed(nil)
		},
		"mod kit: the world is read-only": func(r *rig) {
			event := native.Must(bus.DefineEvent[ping](r.Bus(), "app:ping", ""))
			r.kit.OnDraw("d", 0, func(native.Canvas) { r.kit.Report(errorOf(event.After(1, ping{}))) })
			noError(t, r.Player(1).Resize(8, 8), r.Step(), errorOf(r.Frame()))
		},
		`it broke.*misuse_test\.go`: func(r *rig) { r.kit.Parallel(2, 8, func(_, _ int) { panic(errBroke) }) },
		"has called Parallel": func(r *rig) {
			r.kit.System("s", 0, func(float64) { r.kit.Parallel(2, 4, func(_, _ int) { r.kit.Parallel(1, 1, func(_, _ int) {}) }) })
		},
		`read-only while it is being drawn.*misuse_test\.go`: func(r *rig) {
			e := native.Must(r.World().Spawn(nil))
			r.kit.OnDraw("d", 0, func(native.Canvas) { r.World().Delete(e) })
			noError(t, r.Player(1).Resize(8, 8), r.Step(), errorOf(r.Frame()))
		},
	} {
		r := newRig(t, "", nil)
		misuse(r)
		wantError(t, r.play(1), want)
	}
}

func TestBadModulesStopTheStart(t *testing.T) {
	declaring := func(declare func(native.Host)) []native.Module {
		return []native.Module{{Name: "kit", Always: true, Install: func(h native.Host) error { declare(h); return nil }}}
	}
	needing := func(name string, needs ...string) native.Module {
		return native.Module{Name: name, Needs: needs, Always: true, Install: func(native.Host) error { return nil }}
	}
	roll := native.Func{Name: "roll", Go: func() {}}
	endless := &ecs.Spec{Name: "endless", Kind: ecs.KindList}
	endless.Elem = endless
	for want, modules := range map[string][]native.Module{
		"needs both a Name and an Install":                       {{Name: "kit"}},
		`two native modules are called "a"`:                      {needing("a"), needing("a")},
		"in a circle: a -> b -> a":                               {needing("a", "b"), needing("b", "a")},
		`no native module "combta", which a needs; try "combat"`: {needing("a", "combta")},
		`function "roll" is declared twice.*misuse_test\.go`:     declaring(func(h native.Host) { h.Func(roll); h.Func(roll) }),
		`constant "roll" is declared twice`:                      declaring(func(h native.Host) { h.Func(roll); h.Constant("roll", 1) }),
		`constant "roll.SIDES" is declared twice`:                declaring(func(h native.Host) { h.Func(roll); h.Constant("roll.SIDES", 1) }),
		"Go is a nil function":                                   declaring(func(h native.Host) { h.Func(native.Func{Name: "f", Go: (func())(nil)}) }),
		`the handler of "@tick" is nil`:                          declaring(func(h native.Host) { h.System("s", 0, nil) }),
		`cannot be called "id"`:                                  declaring(func(h native.Host) { h.Component(number("id")) }),
		"a spec cannot contain itself":                           declaring(func(h native.Host) { h.Component(*endless) }),
		"must be a record":                                       declaring(func(h native.Host) { h.Method(h.Component(number("n")), roll) }),
		"a look needs a Draw":                                    declaring(func(h native.Host) { h.Look(native.Look{Component: h.Component(number("n"))}) }),
	} {
		config := demo("", "")
		config.Modules = modules
		wantError(t, errorOf(umg.New(config)), want)
	}
}

func TestAGameRefusesUseFromInsideItself(t *testing.T) {
	var r *rig
	var errs []error
	intrude := func() { errs = []error{r.Step(), r.SaveTo(io.Discard), r.Load("none"), errorOf(r.Frame())} }
	r = newRig(t, `umg.on("@tick", 1, function() print("end") end); umg.on("@quit", function() print("quit") end)`, func(h native.Host) {
		h.System("s", 0, func(float64) { intrude(); r.Close() })
	})
	own := native.Must(bus.DefineEvent[ping](r.Bus(), "app:ping", ""))
	native.Must(own.On(bus.Options{}, func(ping) { intrude() }))
	for _, run := range []func(){func() { own.Call(ping{}) }, func() { noError(t, r.Step()) }} {
		errs = nil
		run()
		wantEqual(t, len(errs), 4)
		for _, err := range errs {
			wantError(t, err, "call it between steps")
		}
	}
	r.Close()
	wantEqual(t, r.printed(), "end quit")
}

func TestAnEndedGameRefusesChanges(t *testing.T) {
	for want, end := range map[string]func(*rig){
		"has been closed": (*rig).Close,
		"before a load":   func(r *rig) { noError(t, r.saveAndLoad()) },
	} {
		var kept []func() error
		r := newRig(t, "kit.keep(print)", func(h native.Host) {
			h.Func(native.Func{Name: "keep", Go: func(fn func() error) { kept = append(kept, fn) }})
		})
		w, b := r.World(), r.Bus()
		x, event := w.FindComponent("x"), native.Must(bus.DefineEvent[ping](b, "app:ping", ""))
		e, prototype := native.Must(w.Spawn(nil, give(x, 1))), native.Must(w.Prototype(nil))
		end(r)
		for _, err := range []error{
			x.Set(e, ecs.Number(2)), x.Field("").Set(e, ecs.Number(2)), errorOf(w.Spawn(nil)), errorOf(prototype.Spawn(1, nil)),
			errorOf(w.NewType("app:a", ecs.Origin{})), errorOf(event.After(1, ping{})), errorOf(event.On(bus.Options{}, func(ping) {})),
			errorOf(bus.DefineEvent[ping](b, "app:other", "")), kept[0](),
		} {
			wantError(t, err, want)
		}
		w.Delete(e)
		wantError(t, r.play(1), want)
		wantEqual(t, x.Get(e).Float(), 1)
	}
	wantError(t, new(umg.Host).Step(), "umg.New")
}

func TestHiddenDataIsOutOfLuasReach(t *testing.T) {
	var e ecs.Entity
	hidden := func(name string) ecs.Spec {
		return ecs.Spec{Name: name, Kind: ecs.KindNumber, Default: ecs.Number(0), Hidden: true}
	}
	part := ecs.Spec{Name: "part", Kind: ecs.KindRecord, Fields: []ecs.Spec{number("power"), hidden("wear")}}
	worn := func() ecs.Value { return ecs.Record(ecs.Number(1), ecs.Number(42)) }
	r := newRig(t, `local parts = umg.group("part")
		umg.on("@tick", function()
			for _, e in ipairs(parts) do e.seen = e.seen + (e.secret or 0) end
			local e = parts[1]
			assert(e.seen == 0 and not e:getComponent("secret") and not e:hasComponent("secret"))
			for name in pairs(e) do assert(name ~= "secret") end
			assert(not umg.serialize(e):find("secret") and not pcall(umg.group, "secret"))
			assert(select(2, pcall(function() e.secret = 1 end)):find("hidden from mods"))
			pcall(e.removeComponent, e, "secret")
			e.part, e.spares = e.part, e.spares
			e.spares[1] = e.spares[1]
		end)`, func(h native.Host) {
		values := []ecs.Assignment{
			give(h.Component(hidden("secret")), 42), give(h.Component(number("seen")), 0),
			{Component: h.Component(part), Value: worn()},
			{Component: h.Component(ecs.Spec{Name: "spares", Kind: ecs.KindList, Elem: &part}), Value: ecs.List(worn())},
		}
		e = native.Must(native.Must(h.World().Prototype(nil, values...)).Spawn(300, nil))[0]
	})
	noError(t, r.play(3), r.saveAndLoad(), r.play(1))
	find := r.World().FindComponent
	wantEqual(t, find("secret").Get(e).Float(), 42)
	wantEqual(t, find("part").Field("wear").Float(e), 42)
	wantEqual(t, find("spares").Get(e).Items()[0].Items()[1].Float(), 42)
}

func TestWritingAnObjectsFieldKeepsWhatLuaCannotSee(t *testing.T) {
	type part struct {
		Power  float64
		Serial string `lua:"-"`
		wear   int
	}
	type car struct {
		Engine part
		Spare  *part
		Wheels []part
	}
	worn := part{1, "a", 42}
	c := &car{worn, new(worn), []part{worn}}
	newRig(t, `local c = kit.car(); c.engine, c.spare, c.wheels = { power = 2 }, c.spare, c.wheels`, func(h native.Host) {
		h.Object(c, "Engine", "Spare", "Wheels")
		h.Func(native.Func{Name: "car", Go: func() *car { return c }})
	})
	wantEqual(t, [3]part{c.Engine, *c.Spare, c.Wheels[0]}, [3]part{{2, "a", 42}, worn, worn})
}

func TestAGoHandlersStructCannotBreakAModsCalls(t *testing.T) {
	r := newRig(t, `umg.defineEvent("demo:said")
		umg.on("demo:said", print)
		umg.on("@tick", function() umg.call("demo:said", "hello") end)`, nil)
	on(r.Bus(), "demo:said", func(ping) {})
	wantError(t, r.play(1), `a Go handler of "demo:said": argument 1: n must be a number`)
	wantEqual(t, r.printed(), "hello")
}

func TestPrototypeKeepsItsFloatsThroughADeclaration(t *testing.T) {
	r := newRig(t, "", nil)
	x := r.World().FindComponent("x")
	prototype := native.Must(r.World().Prototype(nil, give(x, 1)))
	prototype.SetFloat(x.Field(""), 300)
	x.Brings(r.kit.Component(number("a")), ecs.Number(2))
	wantEqual(t, x.Get(native.Must(prototype.Spawn(1, nil))[0]).Float(), 300)
}
