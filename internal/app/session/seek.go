package session

import (
	"bytes"
	"slices"
	"time"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/state/progress"
	"github.com/umg/umg/internal/state/replay"
	"github.com/umg/umg/internal/state/save"
)

const (
	keyframeSteps = 5 * native.TickRate
	// keyframeMemory is for all of a replay's. When they pass it, every other one goes.
	keyframeMemory = 64 << 20
)

// keyframe is a save of a replay's game, from which a seek can start.
type keyframe struct {
	cursor   replay.Cursor
	progress progress.Tables
	file     []byte
}

// keyframes are in order, and about evenly spread over what has been played.
type keyframes struct {
	all []keyframe
	// gap is the steps between two, and next is where another is due.
	gap, next int64
	// off says that this game does not come back the same from a save.
	off bool
}

func (k *keyframes) add(frame keyframe) {
	k.all = append(k.all, frame)
	for k.size() > keyframeMemory {
		var kept []keyframe
		for i := 1; i < len(k.all); i += 2 {
			kept = append(kept, k.all[i])
		}
		k.all = kept
		k.gap *= 2
	}
}

func (k *keyframes) size() (bytes int) {
	for _, frame := range k.all {
		bytes += len(frame.file)
	}
	return bytes
}

// before returns the latest that is not past a step, or nil.
func (k *keyframes) before(step int64) *keyframe {
	for i, frame := range slices.Backward(k.all) {
		if frame.cursor.Position <= step && !k.off {
			return &k.all[i]
		}
	}
	return nil
}

// Position returns how many steps have been played. Sixty make a second.
func (p *Playback) Position() int64 { return p.player.Position }

// Length returns the number of steps.
func (p *Playback) Length() int64 { return p.length() }

// Seek goes to a step in the course of the next calls of [Session.Advance].
func (p *Playback) Seek(step int64) { //nolint:govet // it is no io.Seeker
	p.target, p.seeking = min(max(step, 0), p.Length()), true
	p.session.options.StayAtEnd = true
}

// Step pauses, and plays one step.
func (p *Playback) Step() {
	p.Paused = true
	p.Seek(p.Position() + 1)
}

// Seeking says whether a seek is under way.
func (p *Playback) Seeking() bool { return p.seeking }

func (p *Playback) rate() float64 {
	if p.Paused {
		return 0
	}
	return p.Speed
}

// takeKeyframe is for a window alone, and writes in the background.
func (p *Playback) takeKeyframe() {
	s, k := p.session, &p.keyframes
	if s.options.Headless || k.off || p.finished || p.Position() < k.next || p.player.Difference != nil || s.writer.busy() {
		return
	}
	k.next = p.Position() + k.gap
	frame := keyframe{cursor: p.player.Cursor, progress: s.Progress()}
	take := s.copier()
	s.writer.start(func() error {
		game, err := take()
		var file bytes.Buffer
		if err == nil {
			err = game.Encode(&file)
		}
		frame.file = file.Bytes()
		return err
	}, func(err error) {
		if err == nil { // a game that cannot be saved is played from further back
			k.add(frame)
		}
	})
}

// seekOn does a frame's worth of a seek.
func (p *Playback) seekOn() {
	s := p.session
	frame := p.keyframes.before(p.target)
	if p.lost || p.target < p.Position() || frame != nil && frame.cursor.Position > p.Position()+keyframeSteps {
		if err := p.jump(frame); err != nil {
			s.showError(err)
			p.seeking, p.lost = false, false
			return
		}
	}
	behind := func() bool { return p.Position() < p.target && s.canTick() }
	for start := time.Now(); behind() && !p.lost && time.Since(start) < catchUpTime; {
		s.tick(s.Stage.Input.Idle())
	}
	p.seeking = behind() || p.lost
}

// jump goes to a keyframe, or to the start if that is nil.
func (p *Playback) jump(frame *keyframe) error {
	s := p.session
	s.writer.wait()
	if frame != nil && p.resume(frame) == nil {
		return nil
	}
	p.keyframes.off = p.keyframes.off || frame != nil
	from := origin(fromStart)
	if start := p.player.Header.Start; start != nil {
		from = fromSave(start)
	}
	next, err := from(p.first)
	if err != nil {
		return err
	}
	p.player.Rewind()
	p.arrive(next, from, false)
	p.afterStep()
	return nil
}

func (p *Playback) resume(frame *keyframe) error {
	game, err := save.Decode(bytes.NewReader(frame.file))
	if err != nil {
		return err
	}
	config := p.session.NextConfig()
	config.Script.Progress = frame.progress
	next, err := host.Resume(config, game)
	if err != nil {
		return err
	}
	p.player.Cursor = frame.cursor
	p.arrive(next, fromSave(game), true)
	return nil
}

func (p *Playback) arrive(next *host.Host, from origin, resumed bool) {
	p.session.replace(next, from)
	p.session.quitting = false
	p.player.Difference, p.err = nil, nil
	p.resumed, p.lost, p.finished = resumed, false, false
}

// distrustKeyframes is for a game that differs from the recording after one. A mod may
// change the world in @loadWorld, so only playing from the start can say whose fault that is.
func (p *Playback) distrustKeyframes() {
	p.keyframes = keyframes{off: true}
	p.player.Difference = nil
	p.lost, p.finished = true, true
	if !p.seeking {
		p.Seek(p.Position())
	}
}
