package sim

import (
	"errors"
	"fmt"
	"image"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/basics/crash"
)

// Exports is what a native module offers to Lua.
type Exports struct {
	Module    string
	Funcs     []native.Func
	Methods   []Method
	Constants []Constant
	Objects   []Object
	Preloads  []Preload
}

// Method is a function on a record.
type Method struct {
	Record *ecs.Component
	native.Func
}

// Constant is a value in a module's table.
type Constant struct {
	Name  string
	Value any
}

// Object is a pointer type that Lua may hold, and the members that it may reach.
type Object struct {
	Sample  any
	Members []string
}

// Preload is a module that mods can require.
type Preload struct {
	Name   string
	Loader native.Loader
}

// Install switches a native module on.
func (s *Sim) Install(module native.Module) (*Exports, error) {
	h := &nativeHost{
		Media: s.Media, sim: s, bus: s.Bus.For(module.Name).Public(), exports: Exports{Module: module.Name},
		dice: dice{sim: s, owner: module.Name}, installing: true,
	}
	var err error
	if crashed, ok := errors.AsType[*crash.Error](crash.Guard(func() { err = module.Install(h) })); ok {
		err = failedInstall{crashed}
	}
	h.installing = false
	if err != nil {
		return nil, fmt.Errorf("native module %s: %w", module.Name, err)
	}
	s.installed = append(s.installed, module.Name)
	return &h.exports, nil
}

// Installed says whether a native module is on.
func (s *Sim) Installed(name string) bool { return slices.Contains(s.installed, name) }

// failedInstall is a panic in Install, which is how [native.Must] ends it.
type failedInstall struct{ crashed *crash.Error }

func (f failedInstall) Error() string { return f.crashed.Located() }
func (f failedInstall) Unwrap() error { return f.crashed }

// Media is the part of [native.Host] that the game's stage supplies.
type Media interface {
	// Paint lends draw the frame's canvas.
	Paint(draw func(native.Canvas))
	Look(native.Look)
	ReadColor(ecs.Value) (native.Color, error)
	StyleImages(native.ImageStyle)
	NewMesh(iter.Seq[native.Quad]) native.Mesh
	Assets(native.AssetKind) func(name string) (native.File, error)
	Image(name string) (*image.RGBA, error)
	ImageFile(native.File) (*image.RGBA, error)
	DefineAction(name string, controls []string) (native.Action, error)
	Pointer(player int) native.Point
	Play(name string, how native.Sound) error
}

type nativeHost struct {
	Media
	sim     *Sim
	bus     *bus.Bus
	random  *rand.Rand
	dice    dice
	exports Exports
	// installing says that Install is running. names are those that it has declared to Lua.
	installing bool
	names      []string
	parallel
}

func (h *nativeHost) World() *ecs.World { return h.sim.World.Public() }
func (h *nativeHost) Bus() *bus.Bus     { return h.bus }
func (h *nativeHost) Ticks() int64      { return h.sim.Ticks }
func (h *nativeHost) Paused() bool      { return h.sim.Still }

func (h *nativeHost) Random() *rand.Rand {
	if h.random == nil {
		h.random = rand.New(&h.dice)
	}
	h.dice.source() // a generator is in the hash from when it is asked for
	return h.random
}

// dice is a module's source of chance. While a frame is drawn it is the one that no tick uses.
type dice struct {
	sim   *Sim
	owner string
	own   *rand.PCG
}

func (d *dice) Uint64() uint64 { return d.source().Uint64() }

func (d *dice) source() *rand.PCG {
	if d.sim.Drawing {
		return d.sim.Random.Drawing
	}
	if d.own == nil {
		// The colon keeps it apart from the generator of a mod with the same name.
		d.own = d.sim.Random.For("native:" + d.owner)
	}
	return d.own
}

func (h *nativeHost) Report(err error) {
	if err != nil {
		h.sim.Log.Error(AsProblem(h.exports.Module, err))
	}
}

func (h *nativeHost) Warn(err error) {
	if err != nil {
		h.sim.Log.Warn(AsProblem(h.exports.Module, err))
	}
}

func (h *nativeHost) Overdue() bool {
	watchdog := h.sim.Watchdog
	if watchdog == nil {
		return false
	}
	if err := watchdog.TimeNative(); err != nil {
		h.sim.blameRunning(err)
	}
	return watchdog.Fatal() != nil
}

func (h *nativeHost) Provide(api any) {
	if h.sim.provided == nil {
		h.sim.provided = map[string]any{}
	}
	h.sim.provided[h.exports.Module] = api
}

func (h *nativeHost) Provided(module string) any { return h.sim.provided[module] }

func (h *nativeHost) Component(spec ecs.Spec) *ecs.Component {
	if spec.Name == "" || spec.Name == "id" {
		h.refuses(fmt.Errorf("a component cannot be called %q; choose another name", spec.Name))
		return nil
	}
	spec.Rebase = h.guardRebase(spec.Rebase)
	c, err := h.sim.World.Define(spec, ecs.Origin{Mod: h.exports.Module})
	h.refuses(err)
	return c
}

func (h *nativeHost) System(name string, order float64, run func(dt float64)) {
	listen(h, "@tick", bus.Options{Order: order, Name: name}, run != nil, func(d Delta) { run(d.Dt) })
}

func (h *nativeHost) OnDraw(name string, order float64, draw func(native.Canvas)) {
	listen(h, "@draw", bus.Options{Order: order, Name: name}, draw != nil, func(struct{}) { h.Paint(draw) })
}

func listen[T any](h *nativeHost, event string, options bus.Options, given bool, handle func(T)) {
	if !given {
		handle = nil // which the bus refuses
	}
	found, err := bus.FindEvent[T](h.bus, event)
	if err == nil {
		_, err = found.On(options, handle)
	}
	h.refuses(err)
}

func (h *nativeHost) Action(name string, controls ...string) native.Action {
	action, err := h.DefineAction(name, controls)
	h.refuses(err)
	return action
}

func (h *nativeHost) Func(f native.Func) {
	if !h.isLate("Func " + f.Name) {
		h.claim("function", f.Name)
		h.exports.Funcs = append(h.exports.Funcs, f)
	}
}

func (h *nativeHost) Method(record *ecs.Component, method native.Func) {
	if h.isLate("Method "+method.Name) || h.refuses(h.sim.World.CheckComponent(record)) {
		return
	}
	if spec := record.Spec(); spec == nil || spec.Kind != ecs.KindRecord || spec.VisibleIndex(method.Name) >= 0 {
		h.refuses(fmt.Errorf("%s cannot have the method %q; it must be a record with no field of that name", record.Name(), method.Name))
	}
	h.claim("method", record.Name()+":"+method.Name)
	h.exports.Methods = append(h.exports.Methods, Method{record, method})
}

func (h *nativeHost) Constant(name string, value any) {
	if !h.isLate("Constant " + name) {
		h.claim("constant", name)
		h.exports.Constants = append(h.exports.Constants, Constant{name, value})
	}
}

func (h *nativeHost) Preload(name string, loader native.Loader) {
	if !h.isLate("Preload " + name) {
		h.exports.Preloads = append(h.exports.Preloads, Preload{name, loader})
	}
}

func (h *nativeHost) Object(sample any, members ...string) {
	if !h.isLate(fmt.Sprintf("Object %T", sample)) {
		h.exports.Objects = append(h.exports.Objects, Object{sample, members})
	}
}
