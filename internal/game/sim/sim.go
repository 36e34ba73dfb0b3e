// Package sim is one running game as every layer sees it: the world, the bus,
// the clock, the random generators and the log. It knows nothing of Lua.
//
// Start at sim.go. native.go is the host that a native module sees.
package sim

import (
	"errors"
	"fmt"
	"io"
	"reflect"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/basics/crash"
	"github.com/umg/umg/internal/state/snapshot"
)

// Engine is the owner of whatever no mod made.
const Engine = "umg"

// Step is the length of a tick in seconds.
const Step = 1.0 / native.TickRate

// DefaultMaxEntities leaves room for several million bullets.
const DefaultMaxEntities = 4_000_000

// Sim is the state of a game.
type Sim struct {
	World  ecs.Store
	Bus    *bus.Dispatcher
	Events Events
	Log    *Log
	Random *Random
	// MaxPlayers is the game's `players`, or 0 if no manifest has it.
	MaxPlayers int
	// Ticks is 0 while booting, and n during and after the nth tick.
	Ticks int64
	// Paused stops the clock, and with it @tick and delayed calls, from the next
	// step on. Still says that it stopped the latest step.
	Paused, Still bool
	// TimeScale is how many ticks a window plays in the time of one.
	TimeScale float64
	Requests  Requests
	// LoadingMod is the mod whose files are being run, if any.
	LoadingMod string
	// Drawing is set during @draw, when the world is read-only.
	Drawing bool
	// Holding is set while code that is not a handler, a test say, is running. No
	// flush follows the handlers that it sets off, as if it were one itself.
	Holding bool
	// Stale says whether a delayed call names an entity that has been deleted.
	Stale func(payload any) bool
	// Suits says why a Go struct cannot carry the arguments of a topic that Lua has defined.
	Suits func(*bus.Topic, reflect.Type) error
	// Media is set by the stage, which native modules need if they draw or read assets.
	Media Media
	// Watchdog, if set, times each flush as a whole, however many callbacks it
	// runs, and the work of native modules.
	Watchdog interface {
		Watch()
		Unwatch()
		TimeNative() error
		Fatal() error
	}

	provided  map[string]any          // by native module
	kept      map[string]native.State // by native module
	unclaimed []snapshot.Native
	unsaved   error
	installed []string
}

// Events are the engine's own, which only it calls.
type Events struct {
	Load, CreateWorld, Draw, Quit *bus.Event[struct{}]
	Update, Tick                  *bus.Event[Delta]
}

// Delta is the argument of @update and @tick.
type Delta = native.Delta

// New returns an empty game that writes its diagnostics to stderr.
func New(seed uint64, maxEntities int, stderr io.Writer) *Sim {
	s := &Sim{World: ecs.NewStore(maxEntities), Random: newRandom(seed), TimeScale: 1}
	s.Log = newLog(stderr, func() bool { return s.Watchdog != nil && s.Watchdog.Fatal() != nil })
	s.Bus = bus.NewDispatcher(Engine, bus.Hooks{
		Settle:      s.settle,
		Failed:      s.blame,
		Stale:       func(payload any) bool { return s.Stale != nil && s.Stale(payload) },
		Suits:       func(t *bus.Topic, payload reflect.Type) error { return s.Suits(t, payload) },
		Recovered:   crash.Recovered,
		CheckFilter: s.checkFilter,
		Locked:      s.World.Locked,
	})
	s.World.SetReporter(s.report)
	s.World.SetPayer(s.runningMod)
	s.Events = Events{
		Load:        DefineEvent[struct{}](s, "@load", "Every mod has loaded and entity types are ready. It runs for a saved game too."),
		CreateWorld: DefineEvent[struct{}](s, "@createWorld", "A new game begins: spawn its first entities. It does not run for a saved game."),
		Update:      DefineEvent[Delta](s, "@update", "Each tick, after input is read and delayed calls are made. It goes on while the game is paused."),
		Tick:        DefineEvent[Delta](s, "@tick", "Each tick, after @update. A system is a handler of this event with an order."),
		Draw:        DefineEvent[struct{}](s, "@draw", "Each frame. The world is read-only."),
		Quit:        DefineEvent[struct{}](s, "@quit", "The game is ending."),
	}
	return s
}

// DefineEvent adds an engine event before any mod could have taken its name.
func DefineEvent[T any](s *Sim, name, doc string) *bus.Event[T] {
	return native.Must(bus.DefineEvent[T](s.Bus.Public(), name, doc))
}

// Now returns world time in seconds.
func (s *Sim) Now() float64 { return float64(s.Ticks) / native.TickRate }

// Logf prints a line that a mod has asked for, within that mod's share of the log.
func (s *Sim) Logf(mod, format string, args ...any) {
	w := writer{mod: mod, caller: mod}
	if running := s.Bus.Running(); running != nil {
		w.caller = running.Mod()
	}
	s.Log.write(w, fmt.Sprintf(format, args...))
}

// runningMod returns the mod whose handler or file is running, or "".
func (s *Sim) runningMod() string {
	if running := s.Bus.Running(); running != nil {
		return running.Mod()
	}
	return s.LoadingMod
}

func (s *Sim) settle() {
	if !s.Holding {
		s.Flush()
	}
}

// Flush flushes the world, and logs it if the world would not settle.
func (s *Sim) Flush() {
	if s.Watchdog != nil {
		s.Watchdog.Watch()
		defer s.Watchdog.Unwatch()
	}
	err := s.World.Flush()
	if err == nil {
		return
	}
	var unsettled *ecs.FlushError
	if errors.As(err, &unsettled) {
		s.Log.Error(&Problem{Origin: unsettled.Origin, Message: unsettled.Cause()})
	} else {
		s.blameRunning(err)
	}
}

// report logs an error of the world's. With no mod, it is that of whichever is running.
func (s *Sim) report(mod string, err error) {
	if mod == "" {
		s.blameRunning(err)
	} else {
		s.Log.Error(AsProblem(mod, err))
	}
}

func (s *Sim) checkFilter(filter bus.Filter) error {
	if group, ok := filter.(*ecs.Group); ok {
		return s.World.CheckGroup(group)
	}
	return nil
}

func (s *Sim) blameRunning(err error) {
	if running := s.Bus.Running(); running != nil {
		s.blame(running, err)
	} else {
		s.Log.Error(AsProblem(Engine, err))
	}
}

func (s *Sim) blame(h *bus.Handler, err error) {
	problem := AsProblem(h.Mod(), err)
	if script, ok := h.Script.(interface{ Where() ecs.Origin }); ok && problem.File == "" {
		problem.Origin = script.Where()
	} else if problem.File == "" && h.Options().Name != "" {
		problem.Message = h.Options().Name + ": " + problem.Message
	}
	s.Log.Error(problem)
}
