package cli

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/umg/umg/internal/app/session"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/files/atomicfile"
	"github.com/umg/umg/internal/files/filekind"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/tools/profile"
)

type profileFlags struct {
	gameFlags
	ticks   int64
	top     int
	noDraw  bool
	noLines bool
	pprof   string
}

func (a *app) profileCommand() *cobra.Command {
	f := &profileFlags{}
	cmd := &cobra.Command{
		Use:   "profile [MOD...]",
		Short: "Show where a game's time goes",
		Long:  "Play headless on autopilot, and give the mean and worst time of each mod, handler and system, and the costliest Lua functions and lines." + defaultTargetHelp,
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
	cmd.Flags().IntVar(&f.top, "top", 20, "list the `N` costliest handlers, functions and lines")
	cmd.Flags().BoolVar(&f.noDraw, "no-draw", false, "leave out the frame that is drawn after each tick")
	cmd.Flags().BoolVar(&f.noLines, "no-lines", false, "leave out the second run, which finds the costliest Lua functions and lines")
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
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	report := measure(interrupted, h, f)
	h.Log.PrintRepeats()
	if !f.noLines && interrupted.Err() == nil {
		report.Lines = measureLines(interrupted, config, f, report)
	}
	if err := report.WriteTable(a.stdout, f.top); err != nil {
		return err
	}
	if f.pprof != "" {
		var file bytes.Buffer
		if err := cmp.Or(report.WritePprof(&file), atomicfile.WriteBytes(f.pprof, file.Bytes())); err != nil {
			return err
		}
	}
	if h.Log.ErrorCount > 0 {
		return errReported
	}
	return nil
}

// measure times a game's handlers.
func measure(interrupted context.Context, h *host.Host, f *profileFlags) profile.Report {
	report := profile.Report{Recorder: &profile.Recorder{}}
	if h.Start() == nil {
		h.Bus.Watch(report.Recorder)
		playTimed(interrupted, h, f, f.ticks, func(took time.Duration) {
			report.EndTick(took)
			report.Elapsed += took
			report.Ticks++
		})
	}
	report.Loops = h.Script.Loops()
	return report
}

// measureLines plays the same game again, in silence. Sampling is too slow to be done
// while the handlers are timed.
func measureLines(interrupted context.Context, config host.Config, f *profileFlags, first profile.Report) *profile.Lines {
	const slowdown = 20 // at the very most
	lines := profile.NewLines(first.Recorder)
	config.Stderr, config.Script.Stdout = io.Discard, io.Discard
	config.Script.Sample = lines.Sample
	config.Script.Timeout = slowdown * cmp.Or(config.Script.Timeout, script.DefaultTimeout)
	h, err := host.Load(config)
	if err != nil {
		return nil // the first run has loaded, so the files have changed since
	}
	defer h.Close()
	if h.Start() == nil {
		lines.EndTick()
		playTimed(interrupted, h, f, first.Ticks, func(time.Duration) { lines.EndTick() })
	}
	return lines
}

// playTimed plays a game that has started, until an interrupt or a fatal error at the latest.
func playTimed(interrupted context.Context, h *host.Host, f *profileFlags, ticks int64, ended func(took time.Duration)) {
	canvas := draw.NewCanvas()
	var fatal error
	for ; ticks > 0 && fatal == nil && interrupted.Err() == nil; ticks-- {
		start := time.Now()
		fatal = h.Step()
		if fatal == nil && !f.noDraw {
			view := h.Stage.Input.Levels()
			canvas.Begin(view.Width, view.Height, 1)
			fatal = h.Draw(canvas, 1)
		}
		ended(time.Since(start))
	}
}
