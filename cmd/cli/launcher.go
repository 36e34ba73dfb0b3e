package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/umg/umg/internal/app/launcher"
	"github.com/umg/umg/internal/app/session"
	"github.com/umg/umg/internal/app/window"
	"github.com/umg/umg/internal/content/mod"
)

// addLauncher gives the bare command its job.
func (a *app) addLauncher(root *cobra.Command) {
	// Otherwise cobra turns away a double click on Windows.
	cobra.MousetrapHelpText = ""
	f := &runFlags{Options: session.Options{Autosave: defaultAutosave}}
	f.register(&cobra.Command{}) // for the defaults of `umg run`
	f.registerDirs(root)
	root.Long = root.Short + ".\nWith no command it opens the launcher, or with no display runs the bundled arena."
	root.RunE = func(cmd *cobra.Command, _ []string) error {
		run, err := a.sessionOptions(cmd, f, nil)
		if err != nil {
			return err
		}
		return a.launch(run)
	}
}

func (a *app) launch(run session.Options) error {
	if !window.Available() {
		return a.run(run)
	}
	options := launcher.Options{Places: run.Mods, Saves: playerSaves()}
	if _, err := mod.Available(options.Places); err != nil {
		return err
	}
	if home, err := mod.Home(); err == nil {
		options.PreferencesFile = filepath.Join(home, "launcher.json")
	}
	var started atomic.Pointer[session.Session]
	options.Start = func(choice launcher.Choice, progress func(float64, string)) (window.Screen, error) {
		s, err := openChoice(run, choice, progress)
		if err != nil {
			a.printf("error: %v", err)
			return nil, err
		}
		started.Store(s)
		return s.Screen(), nil
	}
	err := window.Run(launcher.New(options), window.Options{Title: "umg"})
	if errors.Is(err, window.ErrNoWindow) {
		run.GoHeadless(err.Error())
		return a.run(run)
	}
	// A game that finished loading only as the window closed was never played.
	if s := started.Load(); s != nil && s.Begun() {
		defer s.Close()
		return cmp.Or(err, s.Finish())
	}
	return err
}

func openChoice(run session.Options, choice launcher.Choice, progress func(float64, string)) (*session.Session, error) {
	run.Mods.Targets = choice.Targets
	run.Mods.Settings = choice.Settings
	run.Load = choice.Save
	run.Host.Seed = uint64(rand.Uint32()) // a player wants a new game each time
	run.Host.Progress = func(done, total int, next *mod.Mod) {
		// The last share is for making the world.
		progress(float64(done+1)/float64(total+1), fmt.Sprintf("%s (%d of %d)", next, done+1, total))
	}
	return session.Open(run)
}
