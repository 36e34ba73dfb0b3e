package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/host"
)

// headlessTicks is how long a run with no window and no --ticks lasts.
const headlessTicks = 10 * native.TickRate

// untilQuit is the tick count of a run that ends when the player ends it.
const untilQuit = -1

// runFlags are the options of `umg run`.
type runFlags struct {
	gameFlags
	keepFlags
	headless   bool
	autopilot  bool
	ticks      int64
	json       bool
	screenshot string
	replaying  bool
}

func (f *runFlags) register(cmd *cobra.Command) {
	f.gameFlags.register(cmd)
	f.keepFlags.register(cmd)
}

func (a *app) runCommand() *cobra.Command {
	f := &runFlags{}
	cmd := &cobra.Command{
		Use:   "run [MOD...]",
		Short: "Play a game",
		Long:  "Play a game. MOD is a name, folder, zip, pack or .lua file; with none, the bundled arena runs.",
		RunE: func(cmd *cobra.Command, targets []string) error {
			if f.ticks < 0 {
				return usageError("--ticks must be 0 or more, not %d", f.ticks)
			}
			if !cmd.Flags().Changed("ticks") {
				f.ticks = untilQuit
			}
			return a.run(f, targets)
		},
	}
	f.register(cmd)
	cmd.Flags().BoolVar(&f.headless, "headless", false, "open no window, and play on autopilot as fast as possible")
	cmd.Flags().BoolVar(&f.autopilot, "autopilot", false, "let the game play itself in a window too")
	cmd.Flags().Int64Var(&f.ticks, "ticks", 0, "stop after `N` ticks, of which 60 make a second (600 if headless)")
	cmd.Flags().BoolVar(&f.json, "json", false, "end the output with one line of results")
	cmd.Flags().StringVar(&f.screenshot, "screenshot", "", "write the last frame to `FILE` as a PNG")
	return cmd
}

func (a *app) run(f *runFlags, targets []string) error {
	a.chooseDisplay(f)
	s, err := a.open(f, targets)
	if err != nil {
		return err
	}
	defer s.Close()
	played := s.play()
	return cmp.Or(played, s.finish())
}

// open loads a game, new or saved, and makes it ready to play.
func (a *app) open(f *runFlags, targets []string) (*session, error) {
	if err := f.check(); err != nil {
		return nil, err
	}
	begin := a.openNew
	if f.load != "" {
		begin = a.openSave
	}
	s, err := begin(f, targets)
	if err != nil {
		return nil, err
	}
	if err := s.addCompanions(); err != nil {
		s.Close()
		return nil, err
	}
	s.start = nil
	return s, nil
}

func (a *app) openNew(f *runFlags, targets []string) (*session, error) {
	a.noteUnplayedMod(targets)
	config, err := a.config(&f.gameFlags, targets)
	if err != nil {
		return nil, err
	}
	config.Autopilot = f.autopilot
	h, err := host.Load(config)
	if err != nil {
		return nil, err
	}
	s := &session{Host: h, app: a, flags: f, targets: targets}
	s.fatal = h.Start()
	s.warnIfBlank()
	return s, nil
}
