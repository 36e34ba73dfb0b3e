package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/files/diskfile"
	"github.com/umg/umg/internal/tools/scaffold"
	"github.com/umg/umg/mods"
)

var newModName = regexp.MustCompile(`^[a-z][a-z0-9_-]{0,39}$`)

func (a *app) newCommand() *cobra.Command {
	f, game := &gameFlags{}, ""
	cmd := &cobra.Command{
		Use:     "new NAME",
		Short:   "Start a game or an add-on",
		Long:    "Make the folder NAME with a small working game or add-on, a test, and the set-up for an editor.",
		Example: "  umg new mygame\n  umg new embers --addon arena",
		Args:    cobra.ExactArgs(1),
		RunE:    func(_ *cobra.Command, args []string) error { return a.newMod(f, filepath.Clean(args[0]), game) },
	}
	cmd.Flags().StringVar(&game, "addon", "", "make a weapon add-on for `GAME`, a name or a folder")
	cmd.Flags().StringArrayVar(&f.dirs, "mods", nil, "also look for the game in `DIR` (may be repeated)")
	return cmd
}

func (a *app) newMod(f *gameFlags, dir, game string) error {
	plan := scaffold.Plan{Name: strings.ToLower(filepath.Base(dir))}
	if err := checkNewMod(dir, plan.Name); err != nil {
		return err
	}
	if game != "" {
		found, err := a.findGame(f, dir, game)
		if err != nil {
			return err
		}
		plan.Game = found.Name
		if plan.Game == plan.Name {
			return mod.UsageErrorf("the add-on needs a name of its own; try %s-plus", plan.Name)
		}
	}
	if err := plan.Write(dir); err != nil {
		return err
	}
	config, err := a.config(f, []string{dir})
	if err == nil {
		_, err = writeTypes(config, dir)
	}
	if err != nil {
		return fmt.Errorf("%s is made, but does not load yet: %w", dir, err)
	}
	target := strings.Join(append([]string{dir}, f.dirs...), " --mods ")
	fmt.Fprintf(a.stdout, "made %s; its code is in %s\n\n  umg run %s --watch\n  umg test %[3]s\n  umg check %[3]s\n",
		dir, filepath.Join(dir, "init.lua"), target)
	return nil
}

func checkNewMod(dir, name string) error {
	if !newModName.MatchString(name) || name == "umg" {
		return mod.UsageErrorf("%q cannot be a new mod's name; start with a letter, and use up to 40 letters, digits, - and _", name)
	}
	if _, err := fs.Stat(mods.FS, name); err == nil {
		return mod.UsageErrorf("%q is a bundled mod, which yours would replace; choose another name", name)
	}
	if entries, err := os.ReadDir(dir); len(entries) > 0 || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s already exists; choose another name, or move that away", dir)
	}
	return nil
}

// findGame also notes the game's folder among --mods, unless the add-on will be beside it.
func (a *app) findGame(f *gameFlags, dir, game string) (*mod.Mod, error) {
	request := f.request([]string{game})
	request.Dirs = slices.Clone(f.dirs)
	if _, err := os.Stat(filepath.Dir(dir)); err == nil {
		request.Dirs = append(request.Dirs, filepath.Dir(dir))
	}
	resolved, err := mod.Resolve(request)
	if err != nil {
		return nil, err
	}
	found := resolved.Mods[len(resolved.Mods)-1]
	if found.Origin.Form == mod.Packed || found.Origin.Form == mod.Script {
		return nil, mod.UsageErrorf("%s is not a mod that another can use; name a folder, a zip or an installed mod", game)
	}
	home := filepath.Join(found.Origin.Path, "..")
	isHome := func(dir string) bool { return diskfile.Same(dir, home) }
	if found.Origin.Path != "" && !slices.ContainsFunc(append(request.Dirs, mod.PlayerDir()), isHome) {
		f.dirs = append(f.dirs, home)
	}
	return found, nil
}
