// Package session is one run of a game for a player: in a window or headless,
// with its saves, recording and reloading.
//
//   - To play: [Run] or [Replay], or [Open] where there is a window already.
//   - To add something that follows each tick: a hook, in hooks.go.
//   - To add something that is drawn over the game: a layer, in window.go.
//
// Start at session.go, then open.go and play.go. journal.go and rescue.go save a
// game that a limit has ended, and writer.go keeps saves from holding one up.
package session

import (
	"fmt"
	"slices"
	"time"

	"github.com/umg/umg/internal/app/overlay"
	"github.com/umg/umg/internal/content/mod"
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
	// wholeSteps leaves out one that a limit cut short.
	wholeSteps int64
	journal    journal
	timings    []time.Duration
	fatal      error
	ended      bool // by a hook

	// start is the save that the game began from.
	start     *save.Game
	hooks     []hook
	autosaver *autosaver
	recording *recording
	checker   *saveChecker
	writer    writer
	// unsaved says that some save has failed.
	unsaved bool
	notice  overlay.Notice
	// releaseKeys says that the keys that the game thinks are held came from a save.
	releaseKeys bool
}

// Begun says whether the game has been played at all.
func (s *Session) Begun() bool { return s.played > 0 || s.fatal != nil }

// over says whether the run has reached --ticks, or a limit has ended it.
func (s *Session) over() bool { return s.fatal != nil || s.ended || s.played == s.options.Ticks }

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
	for _, c := range s.hooks {
		c.afterStep()
	}
}

// configAgain is the running game's, for another host, less what belonged to its own loading.
func (s *Session) configAgain() host.Config {
	config := s.Config
	config.Progress = nil
	config.Script.Files = nil
	return config
}

// replace goes on with another host, which is as from makes it.
func (s *Session) replace(next *host.Host, from origin) {
	s.Log.PrintRepeats()
	next.Log.ErrorCount += s.Log.ErrorCount
	s.Close()
	s.begin(next, from)
}

func (s *Session) begin(h *host.Host, from origin) {
	s.Host = h
	if s.keepsJournal() {
		s.journal.restart(from, h)
	}
}

// Close finishes any save, and frees whichever host the session has by now.
func (s *Session) Close() {
	s.writer.wait()
	if s.Host != nil {
		s.Host.Close()
		s.Host = nil
	}
}

// showNote and showError tell the player, both in the terminal and in the window.
func (s *Session) showNote(format string, args ...any) {
	s.options.Printf("note: "+format, args...)
	s.notice.Show(fmt.Sprintf(format, args...))
}

func (s *Session) showError(err error) {
	s.options.Printf("error: %v", err)
	s.notice.ShowFailure(err.Error())
}

// saveFailed lets the game go on, but fails the command.
func (s *Session) saveFailed(err error) {
	s.unsaved = true
	s.showError(err)
}

// gameName is that of the last playable mod, or else of the last mod.
func (s *Session) gameName() string {
	mods := s.Config.Mods
	for _, m := range slices.Backward(mods) {
		if m.Type == mod.Playable {
			return m.Name
		}
	}
	return mods[len(mods)-1].Name
}
