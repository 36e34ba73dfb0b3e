package cli

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/tools/modtest"
)

type testFlags struct {
	gameFlags
	filter     string
	verbose    bool
	checkSaves int64
}

func (a *app) testCommand() *cobra.Command {
	f := &testFlags{}
	cmd := &cobra.Command{
		Use:   "test [MOD...]",
		Short: "Run the tests in mods' tests folders",
		Long:  "Run the tests of each MOD, every test in a fresh headless game of all the MODs." + defaultTargetHelp,
		RunE:  func(_ *cobra.Command, targets []string) error { return a.test(f, orThisFolder(targets)) },
	}
	f.register(cmd)
	cmd.Flags().StringVar(&f.filter, "run", "", "run only the tests whose name or file matches `REGEXP`")
	cmd.Flags().BoolVarP(&f.verbose, "verbose", "v", false, "also list the tests that pass, and what they print")
	checkSavesFlag(cmd, &f.checkSaves)
	return cmd
}

const defaultTargetHelp = "\nWith no MOD it takes the mod in the current folder, or else the bundled arena."

// orThisFolder gives the modder's tools their default target.
func orThisFolder(targets []string) []string {
	if len(targets) > 0 {
		return targets
	}
	if hasManifest(".") {
		return []string{"."}
	}
	return []string{mod.DefaultGame}
}

func (a *app) test(f *testFlags, targets []string) error {
	filter, err := regexp.Compile(f.filter)
	if err != nil {
		return mod.UsageErrorf("--run: %v", err)
	}
	config, err := a.config(&f.gameFlags, targets)
	if err != nil {
		return err
	}
	runner := &modtest.Runner{Config: config, Filter: filter, Verbose: f.verbose, CheckSaves: f.checkSaves, Out: a.stdout}
	runner.Resolve = func(settings []string) ([]*mod.Mod, error) {
		request := f.request(targets)
		request.Settings = slices.Concat(request.Settings, settings)
		game, err := mod.Resolve(request)
		if err != nil {
			return nil, err
		}
		return game.Mods, nil
	}
	for _, m := range config.Mods {
		if !m.Named {
			continue
		}
		if err := runner.Run(m); err != nil {
			return err
		}
	}
	switch {
	case runner.Passed+runner.Failed > 0:
	case f.filter != "":
		return fmt.Errorf("no test's name or file matches %q; see them all with --verbose and no --run", f.filter)
	default:
		return fmt.Errorf(`there are no tests; put test("it works", function(t) ... end) in a .lua file in the mod's %s folder`, mod.TestFolder)
	}
	fmt.Fprintf(a.stdout, "%d passed, %d failed\n", runner.Passed, runner.Failed)
	if runner.Failed > 0 {
		return errReported
	}
	return nil
}
