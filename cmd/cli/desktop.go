//go:build !js

package cli

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/umg/umg/internal/app/session"
	"github.com/umg/umg/internal/content/exported"
	"github.com/umg/umg/mods"
)

var bundledMods fs.FS = mods.FS

// command is umg's, unless the program carries a game.
func (a *app) command() (*cobra.Command, error) {
	program, err := os.Executable()
	if err == nil {
		program, err = filepath.EvalSymlinks(program)
	}
	if err != nil {
		return a.rootCommand(), nil
	}
	game, err := exported.Find(program)
	switch {
	case err != nil:
		return nil, err
	case game == nil:
		return a.rootCommand(), nil
	}
	a.useParentConsole()
	return a.gameCommand(game)
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{Use: "umg", Short: "umg plays games that are made of Lua mods"}
	root.AddCommand(
		a.replayCommand(),
		a.runCommand(),
		a.joinCommand(),
		a.modsCommand(),
		a.packCommand(),
		a.exportCommand(),
		a.newCommand(),
		a.checkCommand(),
		a.profileCommand(),
		a.testCommand(),
		a.typesCommand(),
		a.versionCommand(),
	)
	a.addLauncher(root)
	return root
}

func attachPage(*session.Options, *exported.Game) {}
