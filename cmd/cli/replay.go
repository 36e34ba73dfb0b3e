package cli

import "github.com/spf13/cobra"

func (a *app) replayCommand() *cobra.Command {
	f := &runFlags{}
	cmd := &cobra.Command{
		Use:   "replay FILE [MOD...]",
		Short: "Play or verify a recorded game",
		Long: "Play a game that `umg run --record` wrote, or the one in a bug report, and say where it first differs from the recording.\n" +
			"With no MOD, the recording's own mods are used.",
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			options, err := a.sessionOptions(cmd, f, args[1:])
			if err != nil {
				return err
			}
			options.Replay = args[0]
			return a.run(options)
		},
	}
	f.modFlags.register(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&f.Headless, "headless", false, "open no window, and verify it as fast as possible")
	flags.Int64Var(&f.Ticks, "ticks", 0, "stop after `N` ticks")
	flags.StringVar(&f.Save, "save", "", "save the game to `FILE` where the replay stops")
	f.registerOutputs(cmd)
	f.registerBackstops(cmd)
	return cmd
}
