package session

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/umg/umg/internal/files/diskfile"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/state/chunk"
	"github.com/umg/umg/internal/state/replay"
	"github.com/umg/umg/internal/state/save"
)

// Replay plays a recording, and fails where the game first differs from it.
func Replay(options Options, path string) error {
	options.replaying = true
	if err := options.check(); err != nil {
		return err
	}
	file, _, err := diskfile.Open(diskfile.Anywhere, path)
	if err != nil {
		return fmt.Errorf("cannot replay %s: %w", path, err)
	}
	defer file.Close()
	p := &playback{session: &Session{options: &options}, path: path}
	p.Player, err = replay.NewPlayer(file)
	if err == nil {
		options.ChooseDisplay()
		err = p.open()
	}
	if err != nil {
		return fmt.Errorf("cannot replay %s: %w", path, err)
	}
	s := p.session
	defer s.Close()
	if err := s.addHooks(); err != nil {
		return err
	}
	s.hooks = append(s.hooks, p)
	p.afterStep()
	played := s.play()
	return cmp.Or(played, s.Finish())
}

// playback gives a session the input of a replay, and checks its world.
type playback struct {
	noHooks
	*replay.Player
	session *Session
	path    string
	err     error
}

func (p *playback) open() error {
	s, header := p.session, &p.Header
	s.options.Host.Seed = header.Seed
	s.options.Autopilot = header.Autopilot
	s.options.Host.MaxEntities = max(header.MaxEntities, 0)
	s.options.Host.Script.Instructions = max(header.MaxInstructions, 0)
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
	if header.Start != nil {
		return s.beginSaved(config, header.Start)
	}
	return s.beginNew(config)
}

// chooseBackend takes the recording's, unless another was asked for.
func (p *playback) chooseBackend() error {
	chosen := &p.session.options.Host.Script.Backend
	switch recorded := cmp.Or(script.Backend(p.Header.Lua), script.Machine); {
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
func (p *playback) compareCode(config host.Config) {
	say, recorded := p.session.options.Printf, slices.Clone(p.Header.Mods)
	if build := p.session.options.Build; p.Header.Build != build {
		say("note: it was recorded by umg %s, and this is %s", p.Header.Build, build)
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
	s.ended = !more || p.Difference != nil && s.options.Headless
}

func (p *playback) end() error {
	switch s := p.session; {
	case p.Difference != nil:
		return fmt.Errorf("%s: %w%s", p.path, p.Difference, p.revisionHint())
	case errors.Is(p.err, chunk.ErrCutShort):
		return fmt.Errorf("%s has been cut short, as when a game is killed; it agrees as far as it goes, to tick %d", p.path, s.Ticks)
	case p.err != nil:
		return fmt.Errorf("cannot replay %s past tick %d: %w", p.path, s.Ticks, p.err)
	case s.ended:
		s.options.Printf("note: verified: the game agrees with the recording to its end, at tick %d", s.Ticks)
	default:
		s.options.Printf("note: stopped before the end; the game agreed with the recording at tick %d", p.Agreed)
	}
	return nil
}

// revisionHint says when a difference may be umg's own doing.
func (p *playback) revisionHint() string {
	const cure = "to see the game as it was played, replay it with the umg that recorded it"
	switch {
	case p.Header.Revision < replay.Revision:
		return "\nThe file is sound, but an earlier umg recorded it, and results such as the last digits of math functions " +
			"have since been corrected, which can send a game another way; " + cure
	case p.Header.Revision > replay.Revision:
		return "\nThe file is sound, but a later umg recorded it, which computes some results differently; " + cure
	}
	return ""
}

// replayed is a session as a replay.Game.
type replayed struct{ *Session }

func (r replayed) Load(game *save.Game) error {
	next, err := host.Resume(r.configAgain(), game)
	if err == nil {
		r.replace(next, fromSave(game))
	}
	return err
}
