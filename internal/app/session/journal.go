package session

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/state/progress"
	"github.com/umg/umg/internal/state/save"
)

// maxReplayTime is how much work a journal may stand for before an autosave
// becomes its origin. The older origin is the better one while it is cheap: it
// also brings back the locals of mods at level 1, which a save does not hold.
const maxReplayTime = 10 * time.Second

// origin makes a host as a game was at some moment.
type origin func(host.Config) (*host.Host, error)

// with has it start from the progress of that moment.
func (o origin) with(tables progress.Tables) origin {
	return func(config host.Config) (*host.Host, error) {
		config.Script.Progress = tables
		return o(config)
	}
}

func fromStart(config host.Config) (*host.Host, error) {
	h, err := host.Load(config)
	if err != nil {
		return nil, err
	}
	if err := h.Start(); err != nil {
		h.Close()
		return nil, err
	}
	return h, nil
}

func fromSave(game *save.Game) origin {
	return func(config host.Config) (*host.Host, error) { return host.Resume(config, game) }
}

func fromReload(game *save.Game) origin {
	return func(config host.Config) (*host.Host, error) { return host.Reload(config, game) }
}

// journal can rebuild a game as it was after its last whole tick.
//
// A limit stops a tick half way, and nothing can undo that. Copying the world
// before each tick would slow every run. But a game follows from its origin and
// its input, so the journal keeps only those, and plays them again if it must.
type journal struct {
	origin origin
	// changes are the frames that have events, or other levels than the one before.
	changes []change
	steps   int64
	work    time.Duration
	last    fingerprint
	// origins counts those that it has had.
	origins int
}

// mark is a moment in a journal.
type mark struct {
	origins int
	steps   int64
	work    time.Duration
}

type change struct {
	step  int64
	frame input.Frame
}

// fingerprint is what can be told of a world at no cost. It catches a replay that
// goes another way, as when a mod's files were edited or it changes state in @draw.
type fingerprint struct {
	ticks    int64
	entities int
	random   uint64
}

func fingerprintOf(h *host.Host) fingerprint {
	return fingerprint{h.Ticks, h.World.Len(), h.Random.Digest()}
}

// restart forgets all the steps so far. The game h is as from makes it.
func (j *journal) restart(from origin, h *host.Host) {
	*j = journal{origin: from, last: fingerprintOf(h), origins: j.origins + 1}
}

func (j *journal) mark() mark { return mark{j.origins, j.steps, j.work} }

// moveOrigin forgets the steps before a mark, when the game was as from makes it.
func (j *journal) moveOrigin(from origin, at mark) {
	if at.origins != j.origins {
		return // another game has been loaded since
	}
	var changes []change
	for _, c := range j.changes {
		c.step -= at.steps
		if c.step < 0 {
			c = change{0, input.Frame{Levels: c.frame.Levels}}
		}
		if c.step == 0 {
			changes = changes[:0]
		}
		changes = append(changes, c)
	}
	*j = journal{origin: from, changes: changes, steps: j.steps - at.steps, work: j.work - at.work, last: j.last, origins: j.origins + 1}
}

// add notes a step that h has played to its end.
func (j *journal) add(frame input.Frame, took time.Duration, h *host.Host) {
	if len(j.changes) == 0 || len(frame.Events) > 0 || frame.Levels != j.changes[len(j.changes)-1].frame.Levels {
		frame.Events = slices.Clone(frame.Events)
		j.changes = append(j.changes, change{j.steps, frame})
	}
	j.steps++
	j.work += took
	j.last = fingerprintOf(h)
}

// rebuild plays the steps again, unseen and unheard.
func (j *journal) rebuild(config host.Config) (*host.Host, error) {
	config.Stderr, config.Script.Stdout = io.Discard, io.Discard
	// These steps kept within the limits once, but neither is measured exactly.
	const slack = 4
	config.Script.Timeout = slack * config.Script.TimeLimit()
	config.Script.Memory = slack * cmp.Or(config.Script.Memory, script.DefaultMemory)
	h, err := j.origin(config)
	if err != nil {
		return nil, err
	}
	if err := j.replay(h); err != nil {
		h.Close()
		return nil, err
	}
	return h, nil
}

func (j *journal) replay(h *host.Host) error {
	var frame input.Frame
	changes := j.changes
	for step := range j.steps {
		frame.Events = nil
		for len(changes) > 0 && changes[0].step == step {
			frame = changes[0].frame
			changes = changes[1:]
		}
		if err := h.Play(frame); err != nil {
			return err
		}
	}
	if fingerprintOf(h) != j.last {
		return errors.New("the game went another way")
	}
	return nil
}
