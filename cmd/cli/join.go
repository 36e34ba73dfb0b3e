package cli

import (
	"github.com/spf13/cobra"

	"github.com/umg/umg/internal/app/netplay/lan"
	"github.com/umg/umg/internal/app/session"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/media/input"
)

func (a *app) joinCommand() *cobra.Command {
	f := &runFlags{}
	var join session.JoinOptions
	var list bool
	cmd := &cobra.Command{
		Use:   "join ADDRESS:PORT --key WORD",
		Short: "Join a game that another machine hosts",
		Long:  "Join a game that `umg run --host` has started, at any time. Its mods come from the host.",
		RunE: func(cmd *cobra.Command, args []string) error {
			if list && len(args) == 0 {
				return a.listHosts(cmd)
			}
			if list || len(args) != 1 || join.Key == "" {
				return mod.UsageErrorf("give the address and the key that the host shows, as in: umg join 192.168.1.5:7460 --key WORD; or only --list")
			}
			options, err := a.sessionOptions(cmd, f, nil)
			if err != nil {
				return err
			}
			join.Address, options.Join = args[0], &join
			options.ChooseDisplay()
			return session.Run(options)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&join.Key, "key", "", "the `WORD` that the host shows")
	flags.StringVar(&join.Name, "name", "", "the `NAME` that the host sees")
	flags.BoolVar(&list, "list", false, "list the games that are announced on the local network")
	flags.BoolVar(&f.Headless, "headless", false, "open no window, and play on autopilot")
	flags.BoolVar(&f.Autopilot, "autopilot", false, "let the game play itself in a window too")
	flags.Int64Var(&f.Ticks, "ticks", 0, "leave after `N` ticks (default: stay to the end)")
	flags.StringVar(&f.Save, "save", "", "save the game to `FILE` on exit, even if the host has gone")
	flags.DurationVar(&f.Autosave, "autosave", defaultAutosave, "save after each `DURATION` of play in a window, or never if 0")
	flags.StringVar(&f.Record, "record", "", "write a replay to `FILE`")
	f.registerBackstops(cmd)
	_ = flags.MarkHidden("lua") // it is the host's to choose
	f.registerOutputs(cmd)
	return cmd
}

func (a *app) listHosts(cmd *cobra.Command) error {
	games, err := lan.Find(cmd.Context())
	for _, game := range games {
		a.say("%s\t%s", game.Address, game.Title)
	}
	if err == nil && len(games) == 0 {
		a.printf("note: no game is announced on the local network; a host does that with --announce")
	}
	return err
}

// hostFlags are the part of `umg run` that lets others join.
type hostFlags struct{ hosting session.HostOptions }

func (f *hostFlags) registerHosting(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.hosting.Address, "host", "", "let others join at `ADDRESS:PORT`, as in :7460, and start when --players are in")
	flags.StringVar(&f.hosting.Key, "key", "", "with --host, the `WORD` that guests need (default: one is made up)")
	flags.BoolVar(&f.hosting.Announce, "announce", false, "with --host, show the game to the local network")
}

// applyHosting makes all players but the first guests.
func (f *hostFlags) applyHosting(cmd *cobra.Command, options *session.Options) error {
	switch given := cmd.Flags().Changed; {
	case !given("host") && (given("key") || given("announce")):
		return mod.UsageErrorf("--key and --announce are for a hosted game; add --host :7460")
	case !given("host"):
		return nil
	case given("key") && f.hosting.Key == "":
		return mod.UsageErrorf("--key is empty; give a word, or leave it out to have one made up")
	}
	f.hosting.Players = max(len(options.Host.Players), 1)
	options.Host.Players = input.Seats(f.hosting.Players, true)
	options.Hosting = &f.hosting
	return nil
}
