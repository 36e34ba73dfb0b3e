// Package native is the interface between the host and Go code for a genre.
//
// A [Module] declares components, events, systems and Lua functions through a [Host].
// It is switched on by a mod that lists its name under "native", by a module that
// needs it, or always. The bundled modules use nothing else. Give yours to umg.New or
// cli.Main, and test it with package umgtest.
//
// Keep state that outlives a tick in components, which a save holds, or else give it to [Host.Keep].
//
// To hear one of the engine's events, call [bus.FindEvent] with a struct of its arguments,
// or of the first few:
//
//	@load, @createWorld, @loadWorld, @quit   struct{}
//	@update, @tick                           Delta
//	@keypressed, @keyreleased                struct{ Key, Scancode string }
//	@mousepressed, @mousereleased            struct{ X, Y, Button float64 }
//	@mousemoved                              struct{ X, Y, Dx, Dy float64 }
//	@wheelmoved                              struct{ X, Y float64 }
//	@textinput                               struct{ Text string }
//	@resize                                  struct{ Width, Height float64 }
//	@playerJoin, @playerLeave                struct{ ID float64 }
//
// In a game for several players, input events end with ID float64. For @draw, see [Host.OnDraw].
//
// A panic in any callback is contained, and is logged with its Go file and line.
package native

import (
	"image"
	"iter"
	"math/rand/v2"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/basics/workers"
)

// TickRate is how many ticks make a simulated second.
const TickRate = 60

// MaxWorkers is the most workers that [Host.Parallel] uses.
const MaxWorkers = workers.Max

// Module is Go code that mods can switch on.
type Module struct {
	// Name is what manifests list, and the name of the module's Lua table.
	Name string
	// Install runs once for each world, and so again at each load, just before the files
	// of the first mod that lists the module. An error, or a failed [Must], stops the start.
	// Games may run at once, so keep their state out of package variables.
	Install func(Host) error
	// Needs names the modules that this one builds on, such as "combat". They are
	// installed first, whether or not a mod lists them.
	Needs []string
	// Always switches the module on with no manifest asking for it, just before the
	// first mod that is not a bundled library such as base.
	Always bool
}

// Host is what a module sees of the engine. Only umg implements it, and later
// releases may add methods. Those that declare things fail as [Must] does, or
// once Install has returned send their error to the game's log.
type Host interface {
	World() *ecs.World
	// Bus returns a connection whose handlers belong to the module.
	Bus() *bus.Bus
	// Ticks returns the number of the current tick: 0 while booting, then from 1.
	// World time is Ticks / TickRate seconds.
	Ticks() int64
	// Paused says that the clock stands still in this step, so that no system runs
	// and Ticks is that of the step before.
	Paused() bool
	// Random returns the module's own seeded generator, which is saved. While a frame is
	// drawn it gives other numbers, so that drawing cannot change the game.
	Random() *rand.Rand
	// Report records an error that a system cannot return, and the game goes on.
	Report(error)
	// Warn is Report for what is nobody's mistake. It does not fail the run.
	Warn(error)
	// Overdue looks at the clock, and says whether a limit such as the timeout has
	// ended the run. A system whose work can grow faster than the world does should
	// ask now and then, from the goroutine that called it, and return if so.
	Overdue() bool
	// Spend is Overdue for inner loops. It counts one step, such as a search, that
	// dealt with so many items, and looks at the clock only as they add up.
	Spend(items int) (overdue bool)
	// Parallel calls job once for each chunk, on at most this many workers, and
	// waits. Ask for one for each 100 µs or so of work.
	//
	// A job may read the world and write its own rows of slices from
	// [ecs.Column.Floats]; it must call no event and no method of the host. Which
	// worker gets which chunk is chance, so keep results by chunk and scratch space
	// by worker, a number below [MaxWorkers]. Once the run is overdue, the remaining
	// chunks are left out. To allocate nothing, pass a func value made earlier.
	Parallel(workers, chunks int, job func(worker, chunk int))

	// Provide offers a Go value to the modules that are installed later, and
	// Provided returns the one that a module has offered, or nil.
	Provide(api any)
	Provided(module string) any

	// Keep has the module's private state saved, hashed and restored. Call it at most once.
	Keep(State)

	// Component declares a component.
	Component(ecs.Spec) *ecs.Component
	// System runs on every @tick, in order among the mods' handlers. The world is
	// flushed before and after it, and never during it.
	System(name string, order float64, run func(dt float64))
	// Func adds a function to the module's Lua table.
	Func(Func)
	// Method adds a method to a record, as in ent.Parts:totalHp(). The function's
	// first parameter, which Params leaves out, is the ecs.Entity or the record
	// as an ecs.Value.
	Method(record *ecs.Component, method Func)
	// Constant puts a value in the module's Lua table. Dots in name make nested tables.
	Constant(name string, value any)
	// Object lets functions pass pointers of sample's type to Lua as live objects,
	// of which only the listed fields and methods can be reached. If the type is an
	// [encoding.BinaryMarshaler] and a BinaryUnmarshaler, those that mods hold are saved and
	// hashed, under the type's name. One made during play loads as a new object.
	Object(sample any, members ...string)
	// Preload lets mods require an ordinary gopher-lua module by name. Each mod loads its
	// own, in a state of its own. Tables are copied as they cross, so Func is far faster.
	Preload(name string, loader Loader)

	// OnDraw runs on every @draw, in order among the mods' handlers, and starts in
	// the view's coordinates. The base mod draws the world at 0 and the HUD at 100.
	OnDraw(name string, order float64, draw func(Canvas))
	// Paint lends a [Func] the canvas as the calling mod has it. While nothing is being drawn, it does nothing.
	Paint(draw func(Canvas))
	// ReadColor reads a colour as mods write one.
	ReadColor(ecs.Value) (Color, error)
	// Look adds a way to draw entities. For the base mod to draw them, they must be drawable.
	Look(Look)
	// StyleImages changes how entities' images are drawn.
	StyleImages(ImageStyle)
	// NewMesh returns a mesh that reads quads whenever it needs them, while a frame is drawn.
	NewMesh(quads iter.Seq[Quad]) Mesh

	// Action returns an action. Given controls, such as "space", "mouse1" or "pad:a", it
	// makes the action or adds them to it; given none, a mod must have made it already.
	Action(name string, controls ...string) Action
	// Pointer returns the point of the world that is under a player's pointer. Players count from 1.
	Pointer(player int) Point
	// Play starts a sound that a mod has under assets/. With no speakers it only checks its arguments.
	Play(name string, how Sound) error

	// Assets declares a kind of asset, and returns a function that finds one by any
	// name that would find an image, such as "cave" or "mod:assets/maps/cave.tmx".
	Assets(AssetKind) (find func(name string) (File, error))
	// Image returns the image that mods know by a name, and ImageFile the one in
	// a file. Each is decoded once, and must not be changed.
	Image(name string) (*image.RGBA, error)
	ImageFile(File) (*image.RGBA, error)
}

// Delta is the argument of @update and @tick, for [bus.FindEvent].
type Delta struct {
	Dt float64 `doc:"Seconds in a tick: always 1/60."`
}

// State is what a module must remember that is in no component.
type State struct {
	// Version is saved with the data. A save with a later one is refused.
	Version int
	// Save returns new bytes, which must be the same for the same state on every
	// machine, and changes nothing. It is called between ticks, for each save and hash.
	Save func() []byte
	// Load replaces the state with what Save gave at this version or an earlier one, or
	// with nothing if the save has none. The entities are in place. It must check the
	// data, as an error refuses the save and nothing else guards it.
	Load func(version int, data []byte) error
}

// Func is a plain Go function for Lua to call.
//
// Parameters, results and the fields of event structs may be booleans, numbers,
// strings, ecs.Entity (zero is nil), slices, structs and maps with string keys (as tables), and pointers to
// any of these (as optional values). Results may also be ecs.Value. Numbers that
// do not fit, NaN, and unknown fields are refused at the mod's line, as is a last
// result of type error.
//
// A struct field is known to Lua by its name with the first letter in lower case.
// The tag `lua:"name,optional"` renames it or lets it be nil, and `doc:"..."`
// describes it.
type Func struct {
	Name string
	Doc  string
	// Params names the parameters. A name that ends in "?" may be nil, which
	// gives the zero value.
	Params []string
	// Writes marks a function that changes the world, and so is refused in @draw.
	Writes bool
	Go     any
}

// Suggest ends an error about an unknown name as the engine's own end: with
// `; try "name"` for the nearest known one or, if none is close, with the list.
func Suggest(name string, known []string) string { return hint.TryOrList(name, known) }

// Must returns value, or ends [Module.Install] with err. It keeps a run of
// declarations readable:
//
//	burned := native.Must(bus.DefineEvent[Burned](host.Bus(), "fire:burned", "Something caught fire."))
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
