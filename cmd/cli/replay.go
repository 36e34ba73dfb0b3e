package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/umg/umg/internal/engine/chunk"
	"github.com/umg/umg/internal/engine/input"
	"github.com/umg/umg/internal/engine/replay"
	"github.com/umg/umg/internal/engine/save"
	"github.com/umg/umg/internal/host"
)

func (a *app) replayCommand() *cobra.Command {
	f := &runFlags{ticks: untilQuit, replaying: true}
	cmd := &cobra.Command{
		Use:   "replay FILE [MOD...]",
		Short: "Play or verify a recorded game",
		Long: "Play a game that `umg run --record` wrote, and say where it first differs from the recording.\n" +
			"With no MOD, the recording's own mods are used.",
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("ticks") && f.ticks < 0 {
				return usageError("--ticks must be 0 or more, not %d", f.ticks)
			} else if !cmd.Flags().Changed("ticks") {
				f.ticks = untilQuit
			}
			return a.replay(f, args[0], args[1:])
		},
	}
	f.modFlags.register(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&f.headless, "headless", false, "open no window, and verify it as fast as possible")
	flags.Int64Var(&f.ticks, "ticks", 0, "stop after `N` ticks")
	flags.BoolVar(&f.json, "json", false, "end the output with one line of results")
	flags.StringVar(&f.screenshot, "screenshot", "", "write the last frame to `FILE` as a PNG")
	flags.StringVar(&f.save, "save", "", "save the game to `FILE` where the replay stops")
	flags.Int64Var(&f.memoryMB, "max-memory", 0, "allow the mods `MB` of Lua values (default 512)")
	flags.DurationVar(&f.timeout, "timeout", 0, "end the run if one tick or file takes this long (default 6s)")
	return cmd
}

func (a *app) replay(f *runFlags, path string, targets []string) error {
	if err := f.check(); err != nil {
		return err
	}
	file, err := save.OpenRegular(path)
	if err != nil {
		return fmt.Errorf("cannot replay %s: %w", path, err)
	}
	defer file.Close()
	p := &playback{session: &session{app: a, flags: f}, path: path}
	if p.Player, err = replay.NewPlayer(file); err == nil {
		a.chooseDisplay(f)
		err = p.open(targets)
	}
	if err != nil {
		return fmt.Errorf("cannot replay %s: %w", path, err)
	}
	s := p.session
	defer s.Close()
	if err := s.addCompanions(); err != nil {
		return err
	}
	s.companions = append(s.companions, p)
	p.afterStep()
	played := s.play()
	return cmp.Or(played, s.finish())
}

// playback gives a session the input of a replay, and checks its world.
type playback struct {
	passive
	*replay.Player
	session *session
	path    string
	err     error
}

func (p *playback) open(targets []string) error {
	s, header := p.session, &p.Header
	s.flags.seed, s.flags.autopilot = header.Seed, header.Autopilot
	s.flags.maxEntities, s.flags.instructions = max(header.MaxEntities, 0), max(header.MaxInstructions, 0)
	config, missing, err := s.configFor(p.path, header.Mods, targets)
	if err != nil {
		return err
	}
	for _, m := range header.Mods {
		if missing[m.Name] != nil {
			return fmt.Errorf("it needs mod %s: %w", m, missing[m.Name])
		}
	}
	p.compareCode(config)
	if header.Start != nil {
		s.Host, err = host.Resume(config, header.Start)
	} else if s.Host, err = host.Load(config); err == nil {
		s.fatal = s.Start()
	}
	return err
}

// compareCode only tells of changes, since trying a fix is what a replay is for.
func (p *playback) compareCode(config host.Config) {
	say, recorded := p.session.app.printf, slices.Clone(p.Header.Mods)
	if p.Header.Build != build() {
		say("note: it was recorded by umg %s, and this is %s", p.Header.Build, build())
	}
	for _, m := range config.Mods {
		at := slices.IndexFunc(recorded, func(r save.Mod) bool { return r.Name == m.Name })
		if at < 0 {
			say("note: it was recorded without mod %s", m)
			continue
		}
		if hash, _ := m.Hash(); hash != recorded[at].Hash {
			say("note: the files of mod %s are not those of %s as it was recorded", m, recorded[at])
		}
		recorded = slices.Delete(recorded, at, at+1)
	}
	for _, m := range recorded {
		say("note: it was recorded with mod %s too", m)
	}
}

func (p *playback) beforeStep(frame *input.Frame) { *frame = p.Frame() }

// afterStep lets a window play on past a difference, for the modder to watch.
func (p *playback) afterStep() {
	s, agreed := p.session, p.Difference == nil
	if s.fatal != nil {
		return
	}
	var more bool
	more, p.err = p.Advance(replayed{s})
	if agreed && p.Difference != nil {
		s.notice.ShowFailure(p.Difference.Error())
	}
	s.ended = !more || p.Difference != nil && s.flags.headless
}

func (p *playback) end() error {
	switch s := p.session; {
	case p.Difference != nil:
		return fmt.Errorf("%s: %w", p.path, p.Difference)
	case errors.Is(p.err, chunk.ErrCutShort):
		return fmt.Errorf("%s has been cut short, as when a game is killed; it agrees as far as it goes, to tick %d", p.path, s.Ticks)
	case p.err != nil:
		return fmt.Errorf("cannot replay %s past tick %d: %w", p.path, s.Ticks, p.err)
	case s.ended:
		s.app.printf("note: verified: the game agrees with the recording to its end, at tick %d", s.Ticks)
	default:
		s.app.printf("note: stopped before the end; the game agreed with the recording at tick %d", p.Agreed)
	}
	return nil
}

// replayed is a session as a replay.Game.
type replayed struct{ *session }

func (r replayed) Load(game *save.Game) error {
	next, err := host.Resume(r.configAgain(), game)
	if err == nil {
		r.replace(next)
	}
	return err
}
