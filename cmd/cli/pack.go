package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/umg/umg/internal/content/mod"
)

func (a *app) packCommand() *cobra.Command {
	var f modFlags
	var output string
	cmd := &cobra.Command{
		Use:     "pack MOD... -o FILE.umgpack",
		Short:   "Write a game as one file to share",
		Long:    "Write mods, everything they use and their settings as one file, which plays the same game anywhere.",
		Example: "  umg pack arena ./frost --set frost.slow=0.25 -o friday.umgpack",
		RunE: func(_ *cobra.Command, targets []string) error {
			if len(targets) == 0 || output == "" {
				return mod.UsageErrorf("name the mods to pack and the file to write, as in: umg pack arena -o game.umgpack")
			}
			return a.pack(&f, targets, output)
		},
	}
	f.register(cmd)
	cmd.Flags().StringVarP(&output, "output", "o", "", "write the pack to `FILE`")
	return cmd
}

func (a *app) pack(f *modFlags, targets []string, output string) error {
	game, err := a.resolve(f, targets)
	if err != nil {
		return err
	}
	if err := game.Pack(output); err != nil {
		return err
	}
	for _, fault := range game.Unportable() {
		a.printf("warning: %s, so the pack cannot be unzipped there; rename it", fault)
	}
	var titles []string
	for _, m := range game.Mods {
		titles = append(titles, m.String())
	}
	a.say("wrote %s: %s", output, strings.Join(titles, ", "))
	return nil
}
