// Package menu is the pages that the engine puts over a game or the launcher:
// the game menu, saves, options, controls and playing together. They call no
// mod, so they work when every mod has failed, and they need no launcher, so an
// exported game has them too.
//
// Start at menu.go, then game.go. Each page has a file of its name.
package menu

import (
	"runtime"

	"github.com/umg/umg/internal/app/options"
	"github.com/umg/umg/internal/app/widgets"
)

// inBrowser says that there is no window to size and no program to quit.
const inBrowser = runtime.GOOS == "js"

// Menu is a dialog that can open the engine's pages.
type Menu struct {
	widgets.Dialog
	Options *options.Options
	// KeyLetter, if set, returns what a key types in the player's layout, or "".
	KeyLetter func(control string) string
}

// New returns a closed menu, which tells log of each failure that it shows.
func New(o *options.Options, log func(error)) *Menu {
	return &Menu{Dialog: widgets.Dialog{Scale: &o.Scale, Log: log}, Options: o}
}

// Check shows a failure, and says whether all was well.
func (m *Menu) Check(err error) bool {
	if err != nil {
		m.Fail(err)
	}
	return err == nil
}

func (m *Menu) storeOptions() { m.Check(m.Options.Store()) }
