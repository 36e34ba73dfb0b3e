package cli

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/umg/umg/internal/app/session"
	"github.com/umg/umg/internal/content/pack"
	"github.com/umg/umg/internal/files/filekind"
)

// withImpliedRun lets a pack, a save, a replay or a bug report be opened with umg, as a
// file manager would open it. A command wins over a file of its name.
func withImpliedRun(root *cobra.Command, args []string) []string {
	if len(args) == 0 || slices.ContainsFunc(root.Commands(), func(c *cobra.Command) bool { return c.Name() == args[0] }) {
		return args
	}
	isPack := strings.EqualFold(filepath.Ext(args[0]), pack.Extension) || filekind.OfFile(args[0]) == filekind.Zip
	if isPack || new(session.Options).OpenFile(args[0]) {
		return append([]string{"run"}, args...)
	}
	return args
}
