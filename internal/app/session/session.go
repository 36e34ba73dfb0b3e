// Package session is one run of a game for a player: in a window or headless,
// with its saves, recording and reloading.
//
//   - To play: [Run], or [Open] where there is a window already.
//   - To add something that follows each tick: a hook, in hooks.go.
//   - To add something that is drawn over the game: a layer, in window.go.
//
// Start at session.go, then open.go and play.go, and pace.go for a window. saves.go and
// restart.go are what a menu calls. journal.go and rescue.go save a game that a limit has
// ended, and writer.go keeps saves from holding one up. hosting.go and joining.go are the network.
package session

import (
	"time"

	"github.com/umg/umg/internal/app/overlay"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/state/save"
)

// maxTimings bounds what a long run keeps: the figures are of its latest ticks.
const maxTimings = 1 << 16

// Session is one run of a game, in a window or not.
type Session struct {
	*host.Host
	options *Options

	frame  input.Frame // kept here so that a tick allocates nothing
	played int64
	// wholeSteps are of the present run, and leave out one that a limit cut short.
	wholeSteps int64
	journal    journal
	timings    []time.Duration
	fatal      error
	ended      bool // by a hook
	quitting   bool // by a mod
	pace       pace
	// watched says that a window shows the game.
	watched bool

	// shelf is good if shelfErr is nil. Neither changes once the game has loaded.
	shelf    save.Shelf
	shelfErr error
	hashes   modHashes
	notes    []string

	// start is the save that a game began from, until its recording has begun.
	start     *save.Game
	hooks     []hook
	autosaver *autosaver
	progress  progressKeeper
	recording *recording
	playback  *Playback
	hosting   *Hosting
	guest     *Joining
	sharing   sharing
	checker   *saveChecker
	writer    writer
	// successor finishes the game that the player has left this one for.
	successor func() error
	// unsaved says that some save has failed.
	unsaved bool
	notice  overlay.Notice
	// releaseKeys says that the keys that the game thinks are held came from a save.
	releaseKeys bool
}

// Begun says whether the game has been played at all.
func (s *Session) Begun() bool { return s.played > 0 || s.fatal != nil || s.successor != nil }

// over says whether the run has ended, or a limit has stopped it.
func (s *Session) over() bool { return s.fatal != nil || s.Ended() }

// Ended says whether the run has come to its end, as by umg.quit or --ticks.
func (s *Session) Ended() bool { return s.ended || s.quitting || s.played == s.options.Ticks }

// Fault returns the limit that has stopped the game, or nil.
func (s *Session) Fault() error { return s.fatal }

// tick plays and times one tick.
func (s *Session) tick(frame input.Frame) {
	s.frame = frame
	for _, c := range s.hooks {
		c.beforeStep(&s.frame)
	}
	start := time.Now()
	s.fatal = s.Play(s.frame)
	took := time.Since(start)
	if len(s.timings) < maxTimings {
		s.timings = append(s.timings, took)
	} else {
		s.timings[s.played%maxTimings] = took
	}
	s.played++
	if s.fatal == nil {
		s.wholeSteps++
		if s.keepsJournal() {
			s.journal.add(s.frame, took, s.Host)
		}
	}
	s.writer.poll()
	if s.checker != nil {
		s.checker.follow()
	}
	s.obey()
	for _, c := range s.hooks {
		c.afterStep()
	}
}

// replace goes on with another host, which is as from makes it.
func (s *Session) replace(next *host.Host, from origin) {
	s.Log.PrintRepeats()
	next.Log.ErrorCount += s.Log.ErrorCount
	faulted := s.fatal != nil
	s.closeHost()
	s.fatal = nil
	s.begin(next, from)
	if faulted && s.recording != nil {
		s.recording.afterFault()
	}
	s.start = nil
}

func (s *Session) begin(h *host.Host, from origin) {
	s.Host = h
	if s.keepsJournal() {
		s.journal.restart(from.with(h.Config.Script.Progress), h)
	}
}

// Close finishes any save, and frees whichever host the session has by now.
func (s *Session) Close() {
	s.closeNetwork()
	s.closeHost()
	if s.playback != nil {
		s.playback.file.Close()
	}
}

func (s *Session) closeHost() {
	s.writer.wait()
	if s.Host != nil {
		s.Host.Close()
		s.Host = nil
	}
}

func (s *Session) gameName() string { return s.shelf.Game }
