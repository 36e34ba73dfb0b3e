package cli

import (
	"cmp"
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/umg/umg/internal/app/launcher"
	"github.com/umg/umg/internal/app/options"
	"github.com/umg/umg/internal/app/session"
	"github.com/umg/umg/internal/app/window"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/state/save"
)

// addLauncher gives the bare command its job.
func (a *app) addLauncher(root *cobra.Command) {
	// Otherwise cobra turns away a double click on Windows.
	cobra.MousetrapHelpText = ""
	f := &runFlags{Options: session.Options{Autosave: defaultAutosave}}
	f.register(&cobra.Command{}) // for the defaults of `umg run`
	f.registerDirs(root)
	file := root.Flags().String(openFlag, "", "")
	_ = root.Flags().MarkHidden(openFlag) // it has just been made
	root.Long = root.Short + ".\nWith no command it opens the launcher, or with no display runs the bundled arena."
	root.RunE = func(cmd *cobra.Command, _ []string) error {
		run, err := a.sessionOptions(cmd, f, nil)
		if err != nil {
			return err
		}
		return a.launch(run, *file)
	}
}

// launch opens the launcher, which starts a file at once unless that is "".
func (a *app) launch(run session.Options, file string) error {
	if !window.Available() {
		return a.run(run)
	}
	if err := run.Mods.CheckDirs(); err != nil {
		return err
	}
	l := &lobby{run: run, options: launcher.Options{Places: run.Mods, Reveal: launcher.Reveal}}
	if home, err := mod.Home(); err == nil {
		l.options.PreferencesFile = filepath.Join(home, "launcher.json")
		l.options.Saves, _ = save.PlayerFolder() // there is a home
	}
	var unreadable error
	l.run.Player, unreadable = options.Load()
	first := l.newLauncher()
	if unreadable != nil {
		first.Fail("Your options cannot be read", unreadable)
	}
	if file != "" {
		first.Start(filepath.Base(file), launcher.Choice{File: file})
	}
	err := window.Run(first, window.Options{Title: "umg", Player: l.run.Player})
	if errors.Is(err, window.ErrNoWindow) {
		chooseFile(&run, file)
		run.GoHeadless(err.Error())
		return a.run(run)
	}
	return cmp.Or(err, l.finish())
}
