package session

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/umg/umg/internal/files/atomicfile"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/state/replay"
	"github.com/umg/umg/internal/state/save"
)

// A recording that nobody asked for must not be felt, so it checks a world only while that is cheap.
const (
	maxUnaskedEntities = 20_000
	// checkTimePerStep is what checks may take on average.
	checkTimePerStep = 50 * time.Microsecond
)

// recording is --record, or else the replay of the last run. If the disk fails it stops,
// and the game goes on.
type recording struct {
	session *Session
	// asked is for --record, whose failure fails the command.
	asked    bool
	file     *atomicfile.Growing
	recorder *replay.Recorder
	// nextCheck is the step before which an unasked one makes none.
	nextCheck int64
	ended     bool
	err       error
}

func (s *Session) startRecording() error {
	r := &recording{session: s, asked: s.options.Record != ""}
	if err := r.open(); err != nil && r.asked {
		return fmt.Errorf("cannot record the game: %w", err)
	} else if err != nil {
		s.options.Printf("note: this run is not recorded: %v", err)
		return nil
	}
	s.recording = r
	s.hooks = append(s.hooks, r)
	return nil
}

// open begins a file with the game that has just begun.
func (r *recording) open() error {
	path, old, err := r.paths()
	if err != nil {
		return err
	}
	*r = recording{session: r.session, asked: r.asked}
	r.file, err = atomicfile.Grow(path, old, replay.Head(r.session.replayHeader(), r.check()))
	if err != nil {
		r.ended = true
		return err
	}
	r.recorder = replay.NewRecorder(r.file)
	return nil
}

// paths returns the file, and where what it holds now is to go.
func (r *recording) paths() (path, old string, err error) {
	if path := r.session.options.Record; r.asked {
		return path, save.FreeName(path, "earlier"), nil
	}
	folder, err := save.PlayerFolder()
	if err != nil {
		return "", "", err
	}
	path, old = folder.LastReplays()
	return path, old, os.MkdirAll(filepath.Dir(path), 0o777)
}

func (s *Session) replayHeader() *replay.Header {
	c := s.Config
	header := &replay.Header{
		Build: s.options.Build, Revision: replay.Revision,
		Seed: c.Seed, Autopilot: c.Autopilot, Mods: save.Describe(c.Mods), Players: c.Players, Start: s.start,
		MaxEntities: c.MaxEntities, MaxInstructions: c.Script.Instructions, Progress: c.Script.Progress.Entries(),
	}
	if c.Script.Backend != script.Machine {
		header.Lua = string(c.Script.Backend)
	}
	for i, m := range c.Mods {
		header.Mods[i].Hash = s.hashes.of(m)
	}
	return header
}

// check is nil for a world that was stopped in mid-tick.
func (r *recording) check() *replay.Check {
	if r.session.fatal != nil || r.err != nil {
		return nil
	}
	return replay.CheckOf(r.session.Capture())
}

func (r *recording) checkIfCheap() *replay.Check {
	s := r.session
	if r.asked {
		return r.check()
	}
	if s.played < r.nextCheck || s.World.Len() > maxUnaskedEntities {
		return nil
	}
	start := time.Now()
	check := r.check()
	r.nextCheck = s.played + int64(time.Since(start)/checkTimePerStep)
	return check
}

// add makes one of the recorder's calls, unless the recording has ended.
func (r *recording) add(call func() error) {
	if r.ended || r.err != nil {
		return
	}
	if err := call(); err != nil {
		r.err = fmt.Errorf("the recording stopped at tick %d: %w", r.session.Ticks, err)
		r.session.notice.ShowFailure(r.err.Error())
	}
}

func (r *recording) beforeStep(frame *input.Frame) {
	if !r.ended && r.err == nil {
		r.recorder.Step(*frame)
	}
}

func (r *recording) afterStep() {
	if !r.ended && r.recorder.Due(r.session.World.Len()) {
		r.flush()
	}
}

func (r *recording) flush() { r.add(func() error { return r.recorder.Check(r.checkIfCheap()) }) }

func (r *recording) restarting(seed uint64) {
	r.add(func() error { return r.recorder.Restart(r.check(), seed) })
}

// recordLoad comes before a save takes the game's place.
func (s *Session) recordLoad(game *save.Game) {
	if r := s.recording; s.fatal != nil {
		s.start = game
	} else if r != nil {
		r.add(func() error { return r.recorder.Load(r.check(), game) })
	}
}

// afterFault is for when another game has replaced one that a limit ended. No replay can get
// past that, so it ends there, and the last run's starts again.
func (r *recording) afterFault() {
	r.finish(nil)
	if r.asked {
		return
	}
	if r.file != nil {
		r.file.Close()
	}
	if err := r.open(); err != nil {
		r.session.options.Printf("note: this run is not recorded: %v", err)
	}
}

func (r *recording) finish(check *replay.Check) {
	r.add(func() error { return r.recorder.End(check) })
	r.ended = true
}

func (r *recording) beforeQuit() { r.finish(r.check()) }

func (r *recording) end() error {
	switch {
	case r.asked && r.err != nil:
		return cmp.Or(r.file.Abandon(), r.err)
	case r.asked:
		return r.file.Commit()
	case r.err != nil:
		r.session.options.Printf("note: %v", r.err)
	}
	if r.file != nil {
		r.file.Close()
	}
	return nil
}

// soFar returns a whole replay of the run up to now, or nil.
func (r *recording) soFar() io.Reader {
	if r == nil || r.file == nil {
		return nil
	}
	r.add(func() error { return r.recorder.Check(r.check()) })
	info, err := r.file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	return io.MultiReader(io.NewSectionReader(r.file, 0, info.Size()), bytes.NewReader(replay.Tail()))
}
