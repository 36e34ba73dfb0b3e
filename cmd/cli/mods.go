package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/content/mod"
)

func (a *app) modsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mods",
		Short: "List, install and remove the player's mods",
		Args:  cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return cmd.Help()
			}
			return mod.UsageErrorf("unknown command %q%s", args[0], hint.TryOrList(args[0], []string{"list", "install", "remove"}))
		},
	}
	cmd.AddCommand(a.modsListCommand(), &cobra.Command{
		Use:   "install FILE...",
		Short: "Copy zips, folders, packs or .lua files into the player's mod folder",
		RunE:  a.forEach("name a zip, folder, pack or .lua file to install", a.install),
	}, &cobra.Command{
		Use:     "remove NAME...",
		Short:   "Delete mods or packs from the player's mod folder",
		Example: "  umg mods remove frost        # every version\n  umg mods remove frost@1.2.0  # just that one",
		RunE:    a.forEach("name a mod or pack to remove", a.remove),
	})
	return cmd
}

// forEach changes the player's folder once for each argument, going on after a
// failure, and then tells of the mods that the changes have left unable to load.
func (a *app) forEach(usage string, change func(dir, arg string) error) func(*cobra.Command, []string) error {
	return func(_ *cobra.Command, args []string) (outcome error) {
		if len(args) == 0 {
			return mod.UsageErrorf("%s", usage)
		}
		if _, err := mod.Home(); err != nil {
			return err
		}
		before := unmetNeeds()
		for _, arg := range args {
			err := change(mod.PlayerDir(), arg)
			if _, isUsage := errors.AsType[*mod.UsageError](err); isUsage {
				return err
			} else if err != nil {
				a.printf("error: %v", err)
				outcome = errReported
			}
		}
		for _, need := range unmetNeeds() {
			if !slices.Contains(before, need) {
				a.printf("note: %s", need)
			}
		}
		return outcome
	}
}

func (a *app) install(dir, source string) error {
	installed, err := mod.Install(dir, source)
	switch {
	case err != nil:
		return err
	case installed.Replaced:
		a.say("installed %s, replacing %s", installed.Title, installed.Path)
	default:
		a.say("installed %s as %s", installed.Title, installed.Path)
	}
	return nil
}

func (a *app) remove(dir, name string) error {
	removed, err := mod.Remove(dir, name)
	for _, gone := range removed {
		a.say("removed %s (%s)", gone.Title, gone.Path)
	}
	isBundled := func(found mod.Found) bool { return found.Name == name && found.Origin.Form == mod.Bundled }
	if err != nil && len(removed) == 0 && slices.ContainsFunc(availableMods(), isBundled) {
		return fmt.Errorf("%w; the bundled %s is part of umg, and cannot be removed", err, name)
	}
	return err
}

func availableMods() []mod.Found {
	all, _ := mod.Available((&modFlags{}).request(nil)) // only --mods can make it fail
	return all
}

// unmetNeeds describes each use of a mod that is not there.
func unmetNeeds() (needs []string) {
	all := availableMods()
	for _, found := range all {
		for _, used := range found.Uses {
			if !slices.ContainsFunc(all, func(other mod.Found) bool { return other.Err == nil && used.Matches(other.Mod) }) {
				needs = append(needs, fmt.Sprintf("%s uses %q, and will not load until that is installed", found.Mod, used))
			}
		}
	}
	return needs
}
