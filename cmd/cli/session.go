package cli

import (
	"context"
	"encoding/json"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/umg/umg/internal/engine/input"
	"github.com/umg/umg/internal/engine/overlay"
	"github.com/umg/umg/internal/engine/save"
	"github.com/umg/umg/internal/host"
)

// maxTimings bounds what a long run keeps: the figures are of its latest ticks.
const maxTimings = 1 << 16

// session is one run of a game, in a window or not.
type session struct {
	*host.Host
	app   *app
	flags *runFlags

	frame   input.Frame // kept here so that a tick allocates nothing
	played  int64
	timings []time.Duration
	fatal   error
	ended   bool // by a companion

	// targets are what found the mods, and start is the save that they began from.
	targets    []string
	start      *save.Game
	companions []companion
	recording  *recording
	notice     overlay.Notice
	// letGo says that the keys that the game thinks are held came from a save.
	letGo bool
}

// over says whether the run has reached --ticks, or a limit has ended it.
func (s *session) over() bool { return s.fatal != nil || s.ended || s.played == s.flags.ticks }

// tick plays and times one tick.
func (s *session) tick(frame input.Frame) {
	s.frame = frame
	for _, c := range s.companions {
		c.beforeStep(&s.frame)
	}
	start := time.Now()
	s.fatal = s.Play(s.frame)
	if took := time.Since(start); len(s.timings) < maxTimings {
		s.timings = append(s.timings, took)
	} else {
		s.timings[s.played%maxTimings] = took
	}
	s.played++
	for _, c := range s.companions {
		c.afterStep()
	}
}

// playHeadless ends in good order on an interrupt.
func (s *session) playHeadless() {
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	for !s.over() && interrupted.Err() == nil {
		s.tick(s.Stage.Input.Idle())
	}
}

// results is the line that --json prints.
type results struct {
	Ticks    int64  `json:"ticks"`
	Entities int    `json:"entities"`
	Errors   int    `json:"errors"`
	Hash     string `json:"hash"`
	TickMs   struct {
		P50 float64 `json:"p50"`
		P99 float64 `json:"p99"`
	} `json:"tick_ms"`
}

// finish ends the game, and fails if any mod raised an error.
func (s *session) finish() error {
	r := results{Ticks: s.played, Entities: s.World.Len()}
	if s.flags.json {
		r.Hash = s.Hash()
	}
	ok := s.quit()
	s.Log.PrintRepeats()
	if s.flags.json {
		slices.Sort(s.timings)
		r.Errors, r.TickMs.P50, r.TickMs.P99 = s.Log.ErrorCount, percentile(s.timings, 50), percentile(s.timings, 99)
		if err := json.NewEncoder(s.app.stdout).Encode(r); err != nil {
			return err
		}
	}
	if !ok || s.Log.ErrorCount > 0 || s.fatal != nil {
		return errReported
	}
	return nil
}

// percentile returns milliseconds, by nearest rank.
func percentile(sorted []time.Duration, percent int) float64 {
	if len(sorted) == 0 {
		return 0
	}
	return float64(sorted[max(len(sorted)*percent/100-1, 0)]) / float64(time.Millisecond)
}
