// Package script is what the host and the command need of the Lua runtime. It
// lets package lua export one name and keep gopher-lua to itself.
package script

import (
	"cmp"
	"io"
	"time"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/internal/state/progress"
	"github.com/umg/umg/internal/state/snapshot"
)

// DefaultTimeout is [Options.Timeout] when that is zero.
const DefaultTimeout = 6 * time.Second

// DefaultMemory is [Options.Memory] when that is zero.
const DefaultMemory = 512 << 20

// Options configure a runtime. A limit of zero takes its default.
type Options struct {
	// Stdout gets what mods print.
	Stdout io.Writer
	// Files are what the mods kept in the save that is about to be loaded.
	Files []snapshot.File
	// Progress is what the mods start with as umg.progress.
	Progress progress.Tables
	// NoColumns leaves every loop to the interpreter.
	NoColumns bool
	// Sample, if set, is given the time that each stack of Lua functions takes, innermost
	// first, in a slice that it may change but not keep. Lua runs several times slower.
	Sample func(stack []Frame, took time.Duration)
	// Backend runs the mods' code. The zero value is the machine.
	Backend Backend

	Instructions int64         // for each call into a mod
	Timeout      time.Duration // for a tick or a file
	Memory       int64         // bytes of Lua values
}

// Frame is a line that a Lua function is running.
type Frame struct {
	Function
	Line int
}

// Function is a Lua function as it stands in a file.
type Function struct {
	File string
	// Defined is its first line, or 0 for the file itself.
	Defined int
	// Name is "" if it was given none.
	Name string
}

// TimeLimit is the Timeout, or its default. On gopher-lua a budget takes so much longer
// to spend that the default is longer too.
func (o Options) TimeLimit() time.Duration {
	if o.Backend == Gopher {
		return cmp.Or(o.Timeout, 10*DefaultTimeout)
	}
	return cmp.Or(o.Timeout, DefaultTimeout)
}

// A Backend is an executor of Lua, by the name that --lua and replays give it.
type Backend string

// The back ends.
const (
	Machine Backend = "umg"
	Gopher  Backend = "gopher" // gopher-lua's interpreter, as a reference
)

// Known says whether this build has the back end.
func (b Backend) Known() bool { return b == "" || b == Machine || b == Gopher }

// Runtime runs the mods of one game.
type Runtime interface {
	// Load binds the native modules that a mod switches on, then runs its files.
	Load(m *mod.Mod, natives []*sim.Exports) error
	// FinishTypes makes entity types ready, once every mod has loaded.
	FinishTypes() error
	// Call calls a function that a mod has exposed, with plain Go values.
	Call(name string, args []any) ([]any, error)
	// Timed puts all the Lua that fn runs under one timeout.
	Timed(fn func())
	// Fatal returns the broken limit that has ended the run, or nil.
	Fatal() error
	// Loops describes the loops that are known to be over groups, in order of loading.
	Loops() []Loop
	Close()

	Tools
	Keeper
}
