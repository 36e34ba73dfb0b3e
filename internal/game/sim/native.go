package sim

import (
	"fmt"
	"image"
	"iter"
	"math/rand/v2"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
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
func (s *Sim) Install(module native.Module) (exports *Exports, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
		if err != nil {
			exports, err = nil, fmt.Errorf("native module %s: %w", module.Name, err)
		}
	}()
	h := &nativeHost{Media: s.Media, sim: s, bus: s.Bus.For(module.Name).Public(), exports: Exports{Module: module.Name}}
	return &h.exports, module.Install(h)
}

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
}

type nativeHost struct {
	Media
	sim     *Sim
	bus     *bus.Bus
	random  *rand.Rand
	exports Exports
	parallel
}

func (h *nativeHost) World() *ecs.World { return h.sim.World.Public() }
func (h *nativeHost) Bus() *bus.Bus     { return h.bus }
func (h *nativeHost) Ticks() int64      { return h.sim.Ticks }
func (h *nativeHost) Paused() bool      { return h.sim.Still }

func (h *nativeHost) Random() *rand.Rand {
	if h.random == nil {
		// The colon keeps it apart from the generator of a mod with the same name.
		h.random = rand.New(h.sim.Random.For("native:" + h.exports.Module))
	}
	return h.random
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
	return native.Must(h.sim.World.Define(spec, ecs.Origin{Mod: h.exports.Module}))
}

func (h *nativeHost) System(name string, order float64, run func(dt float64)) {
	tick := native.Must(bus.FindEvent[Delta](h.bus, "@tick"))
	native.Must(tick.On(bus.Options{Order: order, Name: name}, func(d Delta) { run(d.Dt) }))
}

func (h *nativeHost) OnDraw(name string, order float64, draw func(native.Canvas)) {
	frame := native.Must(bus.FindEvent[struct{}](h.bus, "@draw"))
	native.Must(frame.On(bus.Options{Order: order, Name: name}, func(struct{}) { h.Paint(draw) }))
}

func (h *nativeHost) Func(f native.Func) { h.exports.Funcs = append(h.exports.Funcs, f) }

func (h *nativeHost) Method(record *ecs.Component, method native.Func) {
	h.exports.Methods = append(h.exports.Methods, Method{record, method})
}

func (h *nativeHost) Constant(name string, value any) {
	h.exports.Constants = append(h.exports.Constants, Constant{name, value})
}

func (h *nativeHost) Preload(name string, loader native.Loader) {
	h.exports.Preloads = append(h.exports.Preloads, Preload{name, loader})
}

func (h *nativeHost) Object(sample any, members ...string) {
	h.exports.Objects = append(h.exports.Objects, Object{sample, members})
}
