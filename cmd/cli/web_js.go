package cli

import (
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"path"

	"github.com/spf13/cobra"

	"github.com/umg/umg/internal/app/browser"
	"github.com/umg/umg/internal/app/session"
	"github.com/umg/umg/internal/content/exported"
	"github.com/umg/umg/internal/media/typeset/fallback"
)

// bundledMods is nil, as the game's pack has those that it uses.
var bundledMods fs.FS

// command is always a game's, so the linker leaves out the tools and the launcher.
func (a *app) command() (*cobra.Command, error) {
	game, err := exported.Read(browser.GameFolder)
	if game == nil {
		return nil, errors.Join(err, errors.New("this is the runtime of a web export; make a page for it with: umg export --target web --runtime FILE"))
	}
	fallback.Files, err = zip.OpenReader(path.Join(game.Folder, exported.FontsName))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", exported.FontsName, err)
	}
	return a.gameCommand(game)
}

func attachPage(o *session.Options, game *exported.Game) { browser.Attach(o, game.Buttons) }
