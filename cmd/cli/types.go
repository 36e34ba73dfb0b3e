package cli

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/tools/luals"
)

func (a *app) typesCommand() *cobra.Command {
	f, dir := &gameFlags{}, ""
	cmd := &cobra.Command{
		Use:   "types [MOD...]",
		Short: "Write definitions for the Lua language server",
		Long: "Write definitions of the API, and of the mods' events, components and entity types, to " + luals.Folder +
			",\nand a " + luals.ConfigName + " that uses them if there is none." + defaultTargetHelp,
		RunE: func(_ *cobra.Command, targets []string) error { return a.types(f, orThisFolder(targets), dir) },
	}
	f.register(cmd)
	cmd.Flags().StringVarP(&dir, "output", "o", "", "set up `DIR`, the folder that your editor opens (default: the mod's, or else this one)")
	return cmd
}

func (a *app) types(f *gameFlags, targets []string, dir string) error {
	config, err := a.config(f, targets)
	if err != nil {
		return err
	}
	dir = cmp.Or(dir, workspaceOf(config.Mods))
	configured, err := writeTypes(config, dir)
	if err != nil {
		return err
	}
	fmt.Fprintf(a.stdout, "wrote %s\n", filepath.Join(dir, luals.Folder, "umg.lua"))
	if configured {
		fmt.Fprintf(a.stdout, "wrote %s\n", filepath.Join(dir, luals.ConfigName))
	}
	return nil
}

// writeTypes also calls @load, where some mods define things.
func writeTypes(config host.Config, dir string) (configured bool, err error) {
	config.Script.Stdout = io.Discard
	h, err := host.Load(config)
	if err != nil {
		return false, err
	}
	defer h.Close()
	h.Events.Load.Call(struct{}{})
	if h.Log.ErrorCount > 0 {
		return false, errReported
	}
	return luals.Write(dir, h.Script.Describe(), config.Mods)
}

// workspaceOf returns the folder of the last named mod that has one.
func workspaceOf(mods []*mod.Mod) string {
	dir := "."
	for _, m := range mods {
		if m.Named && m.Origin.Form == mod.Folder {
			dir = m.Origin.Path
		}
	}
	return dir
}
