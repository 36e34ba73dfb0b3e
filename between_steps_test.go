package umg_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"log"
	"log/slog"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/umg/umg"
	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/combat"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/engine/ships"
	"github.com/umg/umg/engine/simmath"
	"github.com/umg/umg/engine/tiles"
)

// A place is logged once in a process, so the calls are made in a new one.
func TestNilReceiversOutsideAGameGoToTheProcessLog(t *testing.T) {
	var (
		c        *ecs.Component
		f        *ecs.Field
		g        *ecs.Group
		event    *bus.Event[ping]
		question *bus.Question[ping, bool]
		h        *umg.Host
	)
	calls := []func(){
		func() { c.Get(1) },
		func() { c.Has(1) },
		func() { c.Remove(1) },
		func() { c.Field("") },
		func() { c.Brings(c, ecs.Value{}) },
		func() { f.Get(1) },
		func() { f.Float(1) },
		func() { f.SetFloat(1, 1) },
		func() { g.Len() },
		func() { g.Tables() },
		func() { g.OnAdded(ecs.Origin{}, func(ecs.Reader) {}).Cancel() },
		func() { ecs.Number(1).SetItems(nil) },
		func() { event.Call(ping{}) },
		func() { new(bus.Event[ping]).Call(ping{}) },
		func() { question.Ask(ping{}) },
		func() { h.Ticks() },
		func() { h.Hash() },
		func() { h.World().Delete(1) },
	}
	if os.Getenv("UMG_NIL_CHILD") != "" {
		log.SetOutput(os.Stdout)
		for _, call := range append(calls, calls...) {
			call()
		}
		return
	}
	child := exec.Command(native.Must(os.Executable()), "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), "UMG_NIL_CHILD=1")
	output, err := child.CombinedOutput()
	if err != nil || bytes.Count(output, []byte("(in Go, at between_steps_test.go:")) != len(calls) {
		t.Errorf("%v, and not one line for each of %d calls:\n%s", err, len(calls), output)
	}
	wantError(t, errors.Join(h.Errors()...), "umg.New")
}

type brokenWriter struct{}

func (brokenWriter) Write([]byte) (int, error) { panic(errBroke) }

func TestALogThatPanicsIsDropped(t *testing.T) {
	config := demo("", `umg.on("@tick", function() error("first") end); umg.on("@quit", function() error("last") end)`)
	config.Stderr, config.Logger = brokenWriter{}, slog.New(slog.NewTextHandler(brokenWriter{}, nil))
	r := &rig{Host: native.Must(umg.New(config))}
	noError(t, r.Step(), r.Step())
	r.Close()
	wantError(t, errors.Join(r.Errors()...), "first.*Stderr gets no more.*it broke.*Logger gets no more.*last")
}

func TestAHandlerMayHashAWorldAtRest(t *testing.T) {
	var r *rig
	var hashes []string
	r = newRig(t, "", func(h native.Host) {
		h.System("s", 1e9, func(float64) { hashes = append(hashes, r.Hash()) })
	})
	noError(t, r.play(1))
	wantEqual(t, hashes[0], r.Hash())
	r.kit.System("spawns", 0, func(float64) { native.Must(r.World().Spawn(nil)); wantEqual(t, r.Hash(), "") })
	wantError(t, r.play(1), "Hash: .*call it between steps")
}

func TestTheWorldsCallbacksCannotStep(t *testing.T) {
	r := newRig(t, "", nil)
	w := r.World()
	var errs []error
	native.Must(native.Must(w.Prototype(nil, give(w.FindComponent("x"), 1))).Spawn(1, func(*ecs.Table, int) { errs = append(errs, r.Step()) }))
	noError(t, w.Project(ecs.Rule{Source: groupOf(r.kit, "x"), Target: r.kit.Component(number("glow")), Compute: func(ecs.Reader) ecs.Value {
		errs = append(errs, r.SaveTo(io.Discard))
		return ecs.Number(1)
	}}))
	wantEqual(t, len(errs), 2)
	for _, err := range errs {
		wantError(t, err, "call it between steps")
	}
}

func TestAClosedWorldIsReadButNotChanged(t *testing.T) {
	var r *rig
	r = newRig(t, `umg.spawn({ x = 7 }); umg.expose("leave", function() kit.close() end); umg.on("@quit", function() print("quit") end)`,
		func(h native.Host) { h.Func(native.Func{Name: "close", Go: func() { r.Close() }}) })
	noError(t, r.play(1), errorOf(r.Call("leave")))
	wantEqual(t, r.printed(), "quit")
	x := r.World().FindComponent("x")
	e := native.Must(r.World().Group(x)).At(0)
	wantEqual(t, x.Get(e).Float(), 7)
	noError(t, r.Errors()...)
	r.World().Delete(e)
	wantError(t, errors.Join(r.Errors()...), "has been closed")
}

func TestTheBundledModulesChangeNothingWhileDrawing(t *testing.T) {
	config := demo("", "")
	r := &rig{}
	config.Modules = []native.Module{{Name: "kit", Always: true, Needs: []string{"combat", "tiles", "ships"}, Install: func(h native.Host) error { r.kit = h; return nil }}}
	r.Host = native.Must(umg.New(config))
	defer r.Close()
	space, maps, fleet := native.Must(combat.SpaceOf(r.kit)), native.Must(tiles.MapsOf(r.kit)), native.Must(ships.FleetOf(r.kit))
	e := native.Must(r.World().Spawn(nil, give(r.World().FindComponent("health"), 1)))
	grid := native.Must(maps.New(tiles.Grid{Columns: 2, Rows: 2, Size: 8}))
	on(r.Bus(), "died", func(struct{}) { t.Error("died was called") })
	var errs []error
	r.kit.OnDraw("d", 0, func(native.Canvas) {
		wantEqual(t, space.Damage(e, 5, combat.Blow{})+space.Heal(e, 5), 0)
		fleet.Destroy(e, 0, 0)
		errs = []error{
			space.Explode(combat.Blast{Radius: 9}), maps.Set(grid, image.Pt(0, 0), 1, ""), maps.Fill(grid, image.Rect(0, 0, 2, 2), 1, ""),
			fleet.DamagePart(e, "hull", 1, 0, 0), fleet.Teleport(e, simmath.Vec3{}),
		}
	})
	noError(t, r.Player(1).Resize(8, 8), r.Step())
	before := r.Hash()
	noError(t, errorOf(r.Frame()))
	wantEqual(t, r.Hash(), before)
	wantEqual(t, len(errs), 5)
	for _, err := range append(errs, errors.Join(r.Errors()...)) {
		wantError(t, err, "read-only while it is being drawn")
	}
}

func TestCallbacksThatALoadHasLostAreNamed(t *testing.T) {
	var logged strings.Builder
	config := demo("", "")
	config.Stderr = &logged
	r := &rig{Host: native.Must(umg.New(config))}
	defer r.Close()
	add := func() {
		on(r.Bus(), "died", func(struct{}) {})
		native.Must(r.World().Group(r.World().FindComponent("x"))).OnAdded(ecs.Origin{}, func(ecs.Reader) {})
	}
	add()
	noError(t, r.saveAndLoad())
	add()
	noError(t, r.play(1))
	wantEqual(t, logged.String(), "")
	noError(t, r.saveAndLoad(), r.saveAndLoad(), r.play(2))
	wantError(t, errors.New(logged.String()), `^warning: a Go handler of "died"[^\n]*\nwarning: a Go observer of the group of \["x"\][^\n]*\n$`)
}

func TestAStreamMayGoOnAfterASave(t *testing.T) {
	r := newRig(t, "", nil)
	var stream bytes.Buffer
	noError(t, r.SaveTo(&stream), r.play(3), r.SaveTo(&stream))
	stream.WriteString("the program's own")
	noError(t, r.LoadFrom(&stream), r.LoadFrom(&stream))
	wantEqual(t, fmt.Sprint(r.Ticks(), " ", stream.String()), "3 the program's own")
}

func TestProgressGoesFromOneHostToTheNext(t *testing.T) {
	var out strings.Builder
	config := demo("", `print(umg.progress.runs); umg.on("@quit", function() umg.progress.runs = (umg.progress.runs or 0) + 1 end)`)
	config.Stdout = &out
	for range 3 {
		game := native.Must(umg.New(config))
		game.Close()
		config.Progress = native.Must(game.Progress())
		noError(t, game.Errors()...)
	}
	wantEqual(t, out.String(), "nil\n1\n2\n")
	config.Progress = config.Progress[:len(config.Progress)-1]
	wantError(t, errorOf(umg.New(config)), "cannot read Config.Progress")
}
