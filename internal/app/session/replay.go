package session

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/files/diskfile"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/state/chunk"
	"github.com/umg/umg/internal/state/progress"
	"github.com/umg/umg/internal/state/replay"
	"github.com/umg/umg/internal/state/report"
	"github.com/umg/umg/internal/state/save"
)

// Playback gives a session the input of a replay, and checks its world. seek.go has its controls.
type Playback struct {
	Paused bool
	// Speed is 1 for that of the game as it was played.
	Speed float64

	noHooks
	player  *replay.Player
	session *Session
	path    string
	file    *os.File
	// first is the config that the game began with.
	first  host.Config
	length func() int64
	// finished says that no step follows, and err why, if it is not the end.
	finished bool
	err      error
	// complete says that the file has no more steps.
	complete bool

	keyframes keyframes
	target    int64
	seeking   bool
	// resumed says that the game came from a keyframe, and lost that it has to be played again.
	resumed, lost bool
}

// Playback returns nil unless the session is a replay.
func (s *Session) Playback() *Playback { return s.playback }

func (s *Session) openReplay() error {
	p := &Playback{Speed: 1, session: s, path: s.options.Replay, keyframes: keyframes{gap: keyframeSteps, next: keyframeSteps}}
	s.playback = p
	err := p.read()
	if err == nil {
		err = p.open()
	}
	if err != nil {
		return fmt.Errorf("cannot replay %s: %w", p.path, err)
	}
	return nil
}

// read takes a bug report for the replay in it.
func (p *Playback) read() error {
	file, size, err := diskfile.Open(diskfile.Anywhere, p.path)
	if err != nil {
		return err
	}
	p.file = file
	contents := io.NewSectionReader(file, 0, size)
	if report.Is(p.path) {
		unpacked, err := report.Replay(file, size)
		if err != nil {
			return err
		}
		contents = io.NewSectionReader(bytes.NewReader(unpacked), 0, int64(len(unpacked)))
	}
	p.player, err = replay.NewPlayer(contents)
	p.length = sync.OnceValue(p.player.CountSteps)
	return err
}

func (p *Playback) open() error {
	s, header := p.session, &p.player.Header
	s.options.beginAs(header)
	if err := p.chooseBackend(); err != nil {
		return err
	}
	config, missing, err := s.configFor(p.path, header.Mods)
	if err != nil {
		return err
	}
	for _, m := range header.Mods {
		if missing[m.Name] != nil {
			return fmt.Errorf("it needs mod %s: %w", m, missing[m.Name])
		}
	}
	p.compareCode(config)
	p.keyframes.off = slices.ContainsFunc(config.Mods, func(m *mod.Mod) bool { return m.API == 1 }) // whose locals no save has
	p.first = config
	p.first.Progress = nil
	if header.Start != nil {
		return s.beginSaved(config, header.Start)
	}
	return s.beginNew(config)
}

// beginAs takes from a header what decides how a game goes, but for its mods and back end.
func (o *Options) beginAs(header *replay.Header) {
	o.Progress = progress.FromEntries(header.Progress)
	o.Autopilot = header.Autopilot
	o.Host.Seed = header.Seed
	o.Host.Players = header.Players
	o.Host.MaxEntities = max(header.MaxEntities, 0)
	o.Host.Script.Instructions = max(header.MaxInstructions, 0)
}

// chooseBackend takes the recording's, unless another was asked for.
func (p *Playback) chooseBackend() error {
	chosen := &p.session.options.Host.Script.Backend
	switch recorded := cmp.Or(script.Backend(p.player.Header.Lua), script.Machine); {
	case *chosen == "" && !recorded.Known():
		return fmt.Errorf("it was recorded with --lua %.40q, which this umg lacks; try --lua %s", recorded, script.Machine)
	case *chosen == "":
		*chosen = recorded
	case *chosen != recorded:
		p.session.options.Printf("note: it was recorded with --lua %.40s, and this is --lua %s", recorded, *chosen)
	}
	return nil
}

// compareCode only tells of changes, since trying a fix is what a replay is for.
func (p *Playback) compareCode(config host.Config) {
	say, recorded := p.session.options.Printf, slices.Clone(p.player.Header.Mods)
	if build := p.session.options.Build; p.player.Header.Build != build {
		say("note: it was recorded by umg %s, and this is %s", p.player.Header.Build, build)
	}
	for _, m := range config.Mods {
		at := slices.IndexFunc(recorded, func(r save.Mod) bool { return r.Name == m.Name })
		if at < 0 {
			say("note: it was recorded without mod %s", m)
			continue
		}
		if p.session.hashes.of(m) != recorded[at].Hash {
			say("note: the files of mod %s are not those of %s as it was recorded", m, recorded[at])
		}
		recorded = slices.Delete(recorded, at, at+1)
	}
	for _, m := range recorded {
		say("note: it was recorded with mod %s too", m)
	}
}

func (p *Playback) beforeStep(frame *input.Frame) { *frame = p.player.Frame() }

// afterStep lets a window play on past a difference, for the modder to watch.
func (p *Playback) afterStep() {
	s, agreed := p.session, p.player.Difference == nil
	if s.fatal != nil {
		return
	}
	var more bool
	more, p.err = p.player.Advance(replayed{s})
	difference := p.player.Difference
	if difference != nil && p.resumed {
		p.distrustKeyframes()
		return
	}
	if agreed && difference != nil {
		s.notice.ShowFailure(difference.Error())
	}
	p.finished = !more || s.quitting || difference != nil && s.options.Headless
	p.complete = !more
	s.quitting = false
	s.ended = p.finished && !p.stays()
	p.takeKeyframe()
}

// stays says whether the window is to stay open at the end, to be sought in.
func (p *Playback) stays() bool {
	o := p.session.options
	return (o.StayAtEnd || p.Speed != 1) && !o.Headless && o.Ticks == UntilQuit
}

func (p *Playback) end() error {
	switch s := p.session; {
	case p.player.Difference != nil:
		return fmt.Errorf("%s: %w%s", p.path, p.player.Difference, p.revisionHint())
	case errors.Is(p.err, chunk.ErrCutShort):
		return fmt.Errorf("%s has been cut short, as when a game is killed; it agrees as far as it goes, to tick %d", p.path, s.Ticks)
	case p.err != nil:
		return fmt.Errorf("cannot replay %s past tick %d: %w", p.path, s.Ticks, p.err)
	case p.finished && p.complete:
		s.options.Printf("note: verified: the game agrees with the recording to its end, at tick %d", s.Ticks)
	default:
		s.options.Printf("note: stopped before the end; the game agreed with the recording at tick %d", p.player.Agreed)
	}
	return nil
}

// revisionHint says when a difference may be umg's own doing.
func (p *Playback) revisionHint() string {
	const cure = "to see the game as it was played, replay it with the umg that recorded it"
	switch {
	case p.player.Header.Revision < replay.Revision:
		return "\nThe file is sound, but an earlier umg recorded it, and results such as the last digits of math functions " +
			"have since been corrected, which can send a game another way; " + cure
	case p.player.Header.Revision > replay.Revision:
		return "\nThe file is sound, but a later umg recorded it, which computes some results differently; " + cure
	}
	return ""
}

// replayed is a session as a replay.Game.
type replayed struct{ *Session }

func (r replayed) Load(game *save.Game) error {
	next, err := host.Resume(r.NextConfig(), game)
	if err == nil {
		r.replace(next, fromSave(game))
	}
	return err
}

func (r replayed) Restart(seed uint64) error { return r.restart(seed) }
