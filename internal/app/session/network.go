package session

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/umg/umg/internal/app/netplay/lockstep"
	"github.com/umg/umg/internal/app/netplay/socket"
	"github.com/umg/umg/internal/app/netplay/wire"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/state/progress"
	"github.com/umg/umg/internal/state/replay"
)

// sharedGame is a session as a [lockstep.Game].
type sharedGame struct{ session *Session }

func (g sharedGame) Current() *host.Host    { return g.session.Host }
func (g sharedGame) Tick(frame input.Frame) { g.session.tick(frame) }

func (g sharedGame) Export() ([]byte, error) {
	s := g.session
	game, err := s.Snapshot()
	if err != nil {
		return nil, err
	}
	header := s.replayHeader()
	header.Start, header.Progress = game, s.Progress().Entries()
	return wire.EncodeOrigin(*header)
}

func (g sharedGame) Import(origin []byte) error {
	header, err := wire.DecodeOrigin(origin)
	if err != nil {
		return err
	}
	return g.session.takeOver(header)
}

func (s *Session) takeOver(header *replay.Header) error {
	if header.Start == nil {
		return wire.Violation("a game with no save")
	}
	config := s.NextConfig()
	config.Script.Progress = progress.FromEntries(header.Progress)
	next, err := host.Resume(config, header.Start)
	if err != nil {
		return err
	}
	s.recordLoad(header.Start)
	s.replace(next, fromSave(header.Start))
	return nil
}

// inRealTime calls tick 60 times a second, until it returns false or the player interrupts.
func inRealTime(tick func() bool) {
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	ticker := time.NewTicker(lockstep.Tick)
	defer ticker.Stop()
	for interrupted.Err() == nil && tick() {
		<-ticker.C
	}
}

// playNetworked is a headless run that keeps to the clock, as people may be playing.
func (s *Session) playNetworked() {
	inRealTime(func() bool {
		s.advance(input.Frame{Levels: input.Levels{Width: input.DefaultWidth, Height: input.DefaultHeight}})
		return !s.over() && !s.HostGone()
	})
}

func (s *Session) isNetworked() bool { return s.hosting != nil || s.guest != nil }

func (s *Session) closeNetwork() {
	if s.hosting != nil {
		s.hosting.close()
		s.hosting = nil
	}
	if s.guest != nil {
		s.guest.Leave(nil)
	}
	socket.Flush()
}

// NetStatus returns what a networked game is waiting for, or "". The share is that of a
// transfer, or negative if there is none.
func (s *Session) NetStatus() (text string, share float64) {
	switch h := s.hosting; {
	case s.guest != nil:
		return s.guest.Status()
	case h != nil && h.Awaited() > 0:
		return fmt.Sprintf("%s. The address is %s, and the key is %s", waitingFor(h.Awaited()), h.Addresses[0], h.Key), -1
	}
	return "", -1
}

func waitingFor(players int) string {
	if players == 1 {
		return "Waiting for 1 more player"
	}
	return fmt.Sprintf("Waiting for %d more players", players)
}

// netResults are the part of --json that only a networked run has.
type netResults struct {
	Player  int `json:"player"`
	Resyncs int `json:"resyncs"`
	// The rest are a guest's.
	DelayMs        int64 `json:"delay_ms,omitempty"`
	BytesPerSecond int64 `json:"bytes_per_second,omitempty"`
}

func (j *Joining) results() *netResults {
	rate := float64(j.Traffic()) / time.Since(j.began).Seconds()
	return &netResults{j.Welcome.Seat, j.Resyncs, j.DelayPercentile(50).Milliseconds(), int64(rate)}
}
