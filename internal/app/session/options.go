package session

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"time"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/app/logfile"
	"github.com/umg/umg/internal/app/menu"
	"github.com/umg/umg/internal/app/netplay/lan"
	"github.com/umg/umg/internal/app/options"
	"github.com/umg/umg/internal/app/window"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/files/atomicfile"
	"github.com/umg/umg/internal/files/diskfile"
	"github.com/umg/umg/internal/files/filekind"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/state/progress"
	"github.com/umg/umg/internal/state/save"
)

// HeadlessTicks is how long a run with no window lasts unless it is told.
const HeadlessTicks = 10 * native.TickRate

// UntilQuit is the tick count of a run that ends when the player ends it.
const UntilQuit = -1

// Options say what to play and how. Most are the flags of `umg run`.
type Options struct {
	// Mods finds the game, and Host has the rest of its config.
	Mods mod.Request
	Host host.Config

	Headless, Autopilot bool
	Ticks               int64
	Screenshot          string
	Save, Load, Record  string
	Watch               bool
	// Hosting lets others join. Join takes the place of Mods with a game that another hosts.
	Hosting *HostOptions
	Join    *JoinOptions
	// Saved is a game to continue that is in no file.
	Saved *save.Game
	// Replay is a replay or a bug report to play. With StayAtEnd, its window does not close by itself.
	Replay    string
	StayAtEnd bool
	// NewSeed draws the seed of a new game. DefaultSeed says that nobody chose the one in Host,
	// so that a pack in a window may draw its own.
	NewSeed, DefaultSeed bool
	// ProgressFile takes the place of the player's. Progress, unless it is nil, is another's
	// to start from, and then none is kept.
	ProgressFile string
	Progress     progress.Tables
	// OwnsFolder says that no other game uses the player's folder, so packs need not be told apart.
	OwnsFolder bool
	// Continue has [Run] go on from the latest save, in a window.
	Continue bool
	Shell    Shell
	// Autosave is the time between autosaves, which need a window unless AutosaveHeadless.
	Autosave         time.Duration
	AutosaveHeadless bool
	// CheckSaves is the ticks between the saves of a [host.SaveCheck], or 0 for none.
	CheckSaves int64

	// Player's options are read from their folder, unless they are given.
	Player *options.Options
	// MenuEntries are added to the game menu. Download, if set, hands the player a file, as a browser must.
	MenuEntries []menu.Entry
	Download    func(name string, data []byte)

	// FindGames, if set, lets the menu list the games on the local network.
	FindGames func(context.Context) ([]lan.Game, error)

	// Build is what must be the same for a replay to be sure to agree.
	Build string
	// Printf writes one diagnostic.
	Printf func(format string, args ...any)
	// Results, if set, gets a line of JSON at the end.
	Results io.Writer
	// Log, if set, goes into bug reports.
	Log *logfile.Log
}

// check finds the mistakes that would otherwise show only when the game is over.
func (o *Options) check() error {
	if o.Autosave < 0 {
		return mod.UsageErrorf("--autosave must be 0 or more, not %v", o.Autosave)
	}
	if err := filekind.CheckOutputs(
		filekind.Output{Flag: "--save", Path: o.Save, Kind: filekind.Save},
		filekind.Output{Flag: "--record", Path: o.Record, Kind: filekind.Replay},
		filekind.Output{Flag: "--progress", Path: o.ProgressFile, Kind: filekind.Progress},
		filekind.Output{Flag: "--screenshot", Path: o.Screenshot, Kind: filekind.Picture},
	); err != nil {
		return mod.UsageErrorf("%v", err)
	}
	if o.ProgressFile != "" {
		if err := atomicfile.Probe(o.ProgressFile); err != nil {
			return fmt.Errorf("cannot keep the progress in %s: %w", o.ProgressFile, err)
		}
	}
	if o.Save == "" {
		return nil
	}
	// Through a link, the save and its backup go to different folders.
	err := cmp.Or(diskfile.CheckReplaceable(o.Save), atomicfile.Probe(o.Save), atomicfile.Probe(save.Backup(o.Save)))
	if err != nil {
		return fmt.Errorf("cannot save %s: %w", o.Save, err)
	}
	return nil
}

func (o *Options) autosaves() bool { return o.Autosave > 0 && o.keepsRun() }

// keepsRun says whether the run is a player's, which leaves its saves and its replay in their folder.
func (o *Options) keepsRun() bool {
	return o.Replay == "" && (!o.Headless || o.AutosaveHeadless && o.Autosave > 0)
}

// ChooseDisplay makes the run headless if it has to be.
func (o *Options) ChooseDisplay() {
	if !o.Headless && !window.Available() {
		o.GoHeadless("there is no display")
	} else if o.Headless {
		o.GoHeadless("")
	}
}

// GoHeadless does without a window, and says why if there is a reason.
func (o *Options) GoHeadless(reason string) {
	o.Headless, o.Autopilot = true, true
	hasOwnEnd := o.Watch || o.Replay != "" || o.Hosting != nil || o.Join != nil
	if o.Ticks == UntilQuit && !hasOwnEnd {
		o.Ticks = HeadlessTicks
	}
	switch {
	case reason == "":
	case hasOwnEnd:
		o.Printf("note: %s, so this runs headless", reason)
	default:
		o.Printf("note: %s, so this plays %.4g simulated seconds headless, on autopilot", reason, float64(o.Ticks)/native.TickRate)
	}
}
