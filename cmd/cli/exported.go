package cli

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/umg/umg/internal/app/session"
	"github.com/umg/umg/internal/content/exported"
	"github.com/umg/umg/internal/content/mod"
)

// addonFolder is beside an exported game. It is not "mods", which a modder may have there for other reasons.
const addonFolder = "addons"

// gameCommand is the whole command of an exported game, which has a player's folder of its own.
func (a *app) gameCommand(game *exported.Game) (*cobra.Command, error) {
	a.game = game
	if home, err := mod.Home(); err == nil {
		if err := os.Setenv("UMG_HOME", filepath.Join(home, "games", game.Name)); err != nil {
			return nil, err
		}
	}
	cobra.MousetrapHelpText = ""
	root := a.runCommand()
	root.Use, root.Short = game.Name+" [ADDON...]", game.Title
	root.Long = game.Title + " goes on from its latest save, unless a flag such as --seed or --load says otherwise.\n" +
		"It loads the add-ons that you name, or else all that are in the folder \"" + addonFolder + "\" beside it.\n" +
		"A save, a replay or a bug report in the place of an add-on is opened."
	root.Args = cobra.ArbitraryArgs
	root.CompletionOptions.DisableDefaultCmd = true
	root.AddCommand(a.replayCommand(), a.joinCommand(), a.versionCommand(), &cobra.Command{
		Use:     "licences",
		Aliases: []string{"licenses"},
		Short:   "Print the licences of the software and fonts in this program",
		Args:    cobra.NoArgs,
		Run:     func(cmd *cobra.Command, _ []string) { a.say("%s", game.Licences) },
	})
	return root, nil
}

// playOwnGame makes a run one of the game that the program carries. The targets so far are add-ons.
func (a *app) playOwnGame(o *session.Options) {
	beside := filepath.Join(a.game.Folder, addonFolder)
	if info, err := os.Stat(beside); err == nil && info.IsDir() {
		o.Mods.Dirs = append(slices.Clone(o.Mods.Dirs), beside)
	}
	named := o.Mods.Targets
	o.Mods.Targets = slices.Concat([]string{a.game.Pack}, named)
	if len(named) == 0 {
		o.Mods.Targets = a.withAddons(o.Mods)
	}
	o.OwnsFolder = true
	o.Continue = o.DefaultSeed && len(o.Mods.Settings) == 0 && o.Host.Players == nil
}

// addShell gives a run the window, or the page, of the game that the program carries.
func (a *app) addShell(o *session.Options) {
	if a.game != nil {
		o.Shell = session.Shell{Title: a.game.Title, Icon: a.game.Icon}
		attachPage(o, a.game)
	}
}

// withAddons returns a request's targets and each add-on in its folders that fits them.
func (a *app) withAddons(request mod.Request) []string {
	onDisk := request
	onDisk.Bundled = nil
	found, _ := mod.Available(onDisk) // the run reports a folder that is missing
	request.Settings = nil
	for _, addon := range found {
		isAddon := addon.Type == mod.Addon || addon.Origin.Form == mod.Script
		if !isAddon || slices.Contains(request.Targets, addon.Name) {
			continue
		}
		with := request
		with.Targets = append(slices.Clone(request.Targets), addon.Name)
		if _, err := mod.Resolve(with); err != nil {
			a.printf("warning: the add-on %s is left out: %v", addon.Origin, err)
			continue
		}
		request = with
	}
	return request.Targets
}
