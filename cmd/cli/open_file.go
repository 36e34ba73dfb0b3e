package cli

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/umg/umg/internal/app/session"
	"github.com/umg/umg/internal/app/window"
	"github.com/umg/umg/internal/content/pack"
	"github.com/umg/umg/internal/files/filekind"
)

// openFlag has the launcher open a file, since a double click has no terminal to show progress or an error in.
const openFlag = "open"

// withImpliedRun lets a pack, a save, a replay or a bug report be opened with umg, as a
// file manager would open it. A command wins over a file of its name.
func withImpliedRun(root *cobra.Command, args []string) []string {
	if len(args) == 0 || slices.ContainsFunc(root.Commands(), func(c *cobra.Command) bool { return c.Name() == args[0] }) {
		return args
	}
	isPack := strings.EqualFold(filepath.Ext(args[0]), pack.Extension) || filekind.OfFile(args[0]) == filekind.Zip
	switch {
	case !isPack && !new(session.Options).OpenFile(args[0]):
		return args
	case len(args) == 1 && window.Available() && root.Flags().Lookup(openFlag) != nil:
		return []string{"--" + openFlag, args[0]}
	}
	return append([]string{"run"}, args...)
}
