package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/umg/umg/internal/engine/launcher"
	"github.com/umg/umg/internal/engine/mod"
	"github.com/umg/umg/internal/engine/pack"
	"github.com/umg/umg/internal/engine/window"
)

// addLauncher gives the bare command its job.
func (a *app) addLauncher(root *cobra.Command) {
	// Otherwise cobra turns away a double click on Windows.
	cobra.MousetrapHelpText = ""
	f := &runFlags{}
	f.register(&cobra.Command{}) // for the defaults of `umg run`
	f.ticks = untilQuit
	f.registerDirs(root)
	root.Long = root.Short + ".\nWith no command it opens the launcher, or with no display runs the bundled arena."
	root.RunE = func(*cobra.Command, []string) error { return a.launch(f) }
}

// withImpliedRun lets a pack be opened with umg, as a file manager would open it.
func withImpliedRun(args []string) []string {
	if len(args) > 0 && strings.EqualFold(filepath.Ext(args[0]), pack.Extension) {
		return append([]string{"run"}, args...)
	}
	return args
}

func (a *app) launch(f *runFlags) error {
	if !window.Available() {
		return a.run(f, nil)
	}
	options := launcher.Options{Places: f.request(nil), Saves: playerSaves()}
	if _, err := mod.Available(options.Places); err != nil {
		return err
	}
	if home, err := mod.Home(); err == nil {
		options.MemoryFile = filepath.Join(home, "launcher.json")
	}
	var started atomic.Pointer[session]
	options.Start = func(choice launcher.Choice, progress func(float64, string)) (window.Screen, error) {
		s, err := a.openChoice(*f, choice, progress)
		if err != nil {
			a.printf("error: %v", err)
			return nil, err
		}
		started.Store(s)
		return newGameScreen(s), nil
	}
	err := window.Run(launcher.New(options), window.Options{Title: "umg"})
	if errors.Is(err, window.ErrNoWindow) {
		a.goHeadless(f, err.Error())
		return a.run(f, nil)
	}
	// A game that finished loading only as the window closed was never played.
	if s := started.Load(); s != nil && (s.played > 0 || s.fatal != nil) {
		defer s.Close()
		return cmp.Or(err, s.finish())
	}
	return err
}

func (a *app) openChoice(f runFlags, choice launcher.Choice, progress func(float64, string)) (*session, error) {
	f.settings, f.load = choice.Settings, choice.Save
	f.seed = uint64(rand.Uint32()) // a player wants a new game each time
	f.progress = func(done, total int, next *mod.Mod) {
		// The last share is for making the world.
		progress(float64(done+1)/float64(total+1), fmt.Sprintf("%s (%d of %d)", next, done+1, total))
	}
	return a.open(&f, choice.Targets)
}
