package cli

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/umg/umg/internal/app/session"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/files/filekind"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/tools/profile"
)

type profileFlags struct {
	gameFlags
	ticks  int64
	top    int
	noDraw bool
	pprof  string
}

func (a *app) profileCommand() *cobra.Command {
	f := &profileFlags{}
	cmd := &cobra.Command{
		Use:   "profile [MOD...]",
		Short: "Show where a game's time goes",
		Long:  "Play headless on autopilot, and give the mean and worst time of each mod, handler and system." + defaultTargetHelp,
		RunE: func(_ *cobra.Command, targets []string) error {
			if f.ticks < 1 || f.top < 1 {
				return mod.UsageErrorf("--ticks and --top must be 1 or more")
			}
			if err := filekind.CheckOutputs(filekind.Output{Flag: "--output", Path: f.pprof, Kind: filekind.Gzip}); err != nil {
				return mod.UsageErrorf("%v", err)
			}
			return a.profile(f, orThisFolder(targets))
		},
	}
	f.register(cmd)
	cmd.Flags().Int64Var(&f.ticks, "ticks", session.HeadlessTicks, "play `N` ticks, of which 60 make a second")
	cmd.Flags().IntVar(&f.top, "top", 20, "list the `N` costliest handlers")
	cmd.Flags().BoolVar(&f.noDraw, "no-draw", false, "leave out the frame that is drawn after each tick")
	cmd.Flags().StringVarP(&f.pprof, "output", "o", "", "also write a pprof profile to `FILE`")
	return cmd
}

func (a *app) profile(f *profileFlags, targets []string) error {
	config, err := a.config(&f.gameFlags, targets)
	if err != nil {
		return err
	}
	config.Autopilot = true
	h, err := host.Load(config)
	if err != nil {
		return err
	}
	defer h.Close()
	report := measure(h, f)
	h.Log.PrintRepeats()
	if err := report.WriteTable(a.stdout, f.top); err != nil {
		return err
	}
	if f.pprof != "" {
		var file bytes.Buffer
		if err := cmp.Or(report.WritePprof(&file), os.WriteFile(f.pprof, file.Bytes(), 0o666)); err != nil {
			return err
		}
	}
	if h.Log.ErrorCount > 0 {
		return errReported
	}
	return nil
}

// measure plays a game from its start, which is not timed. An interrupt ends it early.
func measure(h *host.Host, f *profileFlags) profile.Report {
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	report := profile.Report{Recorder: &profile.Recorder{}}
	canvas := draw.NewCanvas()
	fatal := h.Start()
	h.Bus.Watch(report.Recorder)
	for report.Ticks < f.ticks && fatal == nil && interrupted.Err() == nil {
		start := time.Now()
		fatal = h.Step()
		if fatal == nil && !f.noDraw {
			view := h.Stage.Input.Levels()
			canvas.Begin(view.Width, view.Height, 1)
			fatal = h.Draw(canvas, 1)
		}
		took := time.Since(start)
		report.EndTick(took)
		report.Elapsed += took
		report.Ticks++
	}
	report.Loops = h.Script.Loops()
	return report
}
