package session

import (
	"cmp"
	"fmt"
	"os"

	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/state/replay"
	"github.com/umg/umg/internal/state/save"
)

// recording is --record. If the disk fails it stops, and the game goes on.
type recording struct {
	session  *Session
	file     *os.File
	recorder *replay.Recorder
	err      error
}

func (s *Session) startRecording() (err error) {
	c := s.Config
	header := &replay.Header{
		Build: s.options.Build, Revision: replay.Revision,
		Seed: c.Seed, Autopilot: c.Autopilot, Mods: save.Describe(c.Mods), Start: s.start,
		MaxEntities: c.MaxEntities, MaxInstructions: c.Script.Instructions,
	}
	if c.Script.Backend != script.Machine {
		header.Lua = string(c.Script.Backend)
	}
	for i, m := range c.Mods {
		header.Mods[i].Hash, err = m.Hash()
		if err != nil {
			return fmt.Errorf("cannot record the game: %w", err)
		}
	}
	r := &recording{session: s}
	r.file, err = os.Create(s.options.Record)
	if err != nil {
		return fmt.Errorf("cannot record the game: %w", err)
	}
	r.recorder, err = replay.NewRecorder(r.file, header, r.check())
	if err != nil {
		r.file.Close()
		return fmt.Errorf("cannot record the game: %w", err)
	}
	s.recording = r
	s.hooks = append(s.hooks, r)
	return nil
}

// check is nil for a world that was stopped in mid-tick.
func (r *recording) check() *replay.Check {
	if r.session.fatal != nil || r.err != nil {
		return nil
	}
	return replay.CheckOf(r.session.Capture())
}

func (r *recording) note(err error) {
	if err != nil && r.err == nil {
		r.err = fmt.Errorf("the recording stopped at tick %d: %w", r.session.Ticks, err)
		r.session.notice.ShowFailure(r.err.Error())
	}
}

func (r *recording) beforeStep(frame *input.Frame) { r.recorder.Step(*frame) }

func (r *recording) afterStep() {
	if r.recorder.Due(r.session.World.Len()) {
		r.note(r.recorder.Check(r.check()))
	}
}

func (r *recording) loading(game *save.Game) { r.note(r.recorder.Load(r.check(), game)) }

func (r *recording) beforeQuit() { r.note(r.recorder.End(r.check())) }

func (r *recording) end() error { return cmp.Or(r.err, r.file.Close()) }
