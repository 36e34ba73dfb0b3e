package cli

import (
	"io"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"github.com/umg/umg/internal/app/netplay/lan"
	"github.com/umg/umg/internal/app/session"
	"github.com/umg/umg/internal/app/window"
	"github.com/umg/umg/internal/content/mod"
)

const defaultAutosave = time.Minute

// runFlags are the options of `umg run`, of which `umg replay` has some.
type runFlags struct {
	gameFlags
	hostFlags
	session.Options
	json bool
}

func (a *app) runCommand() *cobra.Command {
	f := &runFlags{}
	cmd := &cobra.Command{
		Use:   "run [MOD...]",
		Short: "Play a game",
		Long: "Play a game. MOD is a name, folder, zip, pack or .lua file; with none, the bundled arena runs.\n" +
			"A save, a replay or a bug report in its place is opened.",
		RunE: func(cmd *cobra.Command, targets []string) error {
			options, err := a.sessionOptions(cmd, f, targets)
			if err != nil {
				return err
			}
			if len(targets) > 0 && options.Load == "" && options.OpenFile(targets[0]) {
				options.Mods.Targets = targets[1:]
			}
			if options.Replay != "" && (options.Watch || options.Record != "" || options.ProgressFile != "") {
				return mod.UsageErrorf("%s is a replay, which cannot have --watch, --record or --progress", options.Replay)
			}
			if err := f.applyHosting(cmd, &options); err != nil {
				return err
			}
			return a.run(options)
		},
	}
	f.register(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&f.Headless, "headless", false, "open no window, and play on autopilot as fast as possible")
	flags.BoolVar(&f.Autopilot, "autopilot", false, "let the game play itself in a window too")
	flags.Int64Var(&f.Ticks, "ticks", 0, "stop after `N` ticks, of which 60 make a second (600 if headless)")
	flags.StringVar(&f.Save, "save", "", "save the game to `FILE` on exit, keeping the old one as FILE.bak")
	flags.StringVar(&f.Load, "load", "", "continue the game in `FILE`; with no MOD, its own mods are used")
	flags.DurationVar(&f.Autosave, "autosave", defaultAutosave, "save after each `DURATION` of play in a window, or never if 0")
	flags.StringVar(&f.Record, "record", "", "write a replay to `FILE`")
	flags.StringVar(&f.ProgressFile, "progress", "", "keep umg.progress in `FILE`, and not in your umg folder; headless, it is not kept otherwise")
	flags.BoolVar(&f.Watch, "watch", false, "reload the mods when their files change, and keep the world")
	checkSavesFlag(cmd, &f.CheckSaves)
	f.registerOutputs(cmd)
	f.registerHosting(cmd)
	cmd.MarkFlagsMutuallyExclusive("record", "watch")
	return cmd
}

const checkSavesName = "check-saves"

func checkSavesFlag(cmd *cobra.Command, ticks *int64) {
	cmd.Flags().Int64Var(ticks, checkSavesName, 0, "save and load into a second game every `N` ticks, and fail where the two differ")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if cmd.Flags().Changed(checkSavesName) && *ticks < 1 {
			return mod.UsageErrorf("--%s must be 1 or more, not %d", checkSavesName, *ticks)
		}
		return nil
	}
}

func (f *runFlags) registerOutputs(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.json, "json", false, "end the output with one line of results")
	cmd.Flags().StringVar(&f.Screenshot, "screenshot", "", "write the last frame to `FILE` as a PNG")
}

// sessionOptions completes the options that the flags set directly.
func (a *app) sessionOptions(cmd *cobra.Command, f *runFlags, targets []string) (o session.Options, err error) {
	o = f.Options
	if !cmd.Flags().Changed("ticks") {
		o.Ticks = session.UntilQuit
	} else if o.Ticks < 0 {
		return o, mod.UsageErrorf("--ticks must be 0 or more, not %d", o.Ticks)
	}
	if f.json {
		o.Results = a.stdout
	}
	o.Mods = f.request(targets)
	o.AutosaveHeadless = cmd.Flags().Changed("autosave")
	o.DefaultSeed = !cmd.Flags().Changed("seed")
	o.Log = &a.log
	o.FindGames = lan.Find
	o.Build = version() + " " + runtime.GOARCH
	o.Printf = a.printf
	a.addShell(&o)
	if !o.Headless && window.Available() {
		a.log.Start("umg " + o.Build + " " + runtime.GOOS)
	}
	o.Host, err = a.configWithoutMods(&f.gameFlags)
	// The log comes first, as a program with no console cannot write to its streams.
	o.Host.Stderr = io.MultiWriter(&a.log, o.Host.Stderr)
	o.Host.Script.Stdout = io.MultiWriter(markedOutput{&a.log}, o.Host.Script.Stdout)
	return o, err
}

func (a *app) run(options session.Options) error {
	options.ChooseDisplay()
	if a.game != nil {
		a.playOwnGame(&options)
	} else if options.Load == "" && options.Replay == "" {
		a.noteUnplayedMod(options.Mods.Targets)
	}
	return session.Run(options)
}
