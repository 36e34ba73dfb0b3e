package cli

import (
	"errors"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/umg/umg/internal/app/browser"
	"github.com/umg/umg/internal/app/session"
	"github.com/umg/umg/internal/content/exported"
)

// bundledMods is nil, as the game's pack has those that it uses.
var bundledMods fs.FS

// command is always a game's, so the linker leaves out the tools and the launcher.
func (a *app) command() (*cobra.Command, error) {
	game, err := exported.Read(browser.GameFolder)
	if game == nil {
		return nil, errors.Join(err, errors.New("this is the runtime of a web export; make a page for it with: umg export --target web --runtime FILE"))
	}
	return a.gameCommand(game)
}

func attachPage(o *session.Options, game *exported.Game) { browser.Attach(o, game.Buttons) }
