package session

import (
	"encoding/json"
	"errors"
	"slices"
	"time"
)

// ErrReported fails a run that has already said why.
var ErrReported = errors.New("failed")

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
	Net *netResults `json:"net,omitempty"`
}

// Finish ends the game, and fails if any mod raised an error. Only Close may follow.
func (s *Session) Finish() error {
	if s.successor != nil {
		return s.successor()
	}
	hosting := s.hosting
	s.StopHosting()
	r := results{Ticks: s.played, Entities: s.World.Len()}
	if hosting != nil {
		r.Net = &netResults{Player: 1, Resyncs: hosting.Resyncs}
	} else if s.guest != nil {
		r.Ticks, r.Net = s.guest.Played(), s.guest.results()
		s.guest.Leave(nil)
	}
	if s.options.Results != nil {
		r.Hash = s.Hash()
	}
	ok := s.quit()
	s.Log.PrintRepeats()
	r.Errors = s.Log.ErrorCount
	if s.willRescue() {
		offMainThread(func() {
			if err := s.rescue(); err != nil {
				s.options.Printf("error: %v", err)
			}
		})
	}
	if s.options.Results != nil {
		slices.Sort(s.timings)
		r.TickMs.P50 = percentile(s.timings, 50)
		r.TickMs.P99 = percentile(s.timings, 99)
		if err := json.NewEncoder(s.options.Results).Encode(r); err != nil {
			return err
		}
	}
	if !ok || r.Errors > 0 || s.fatal != nil || s.HostGone() {
		return ErrReported
	}
	return nil
}

// percentile returns milliseconds. The rank rounds down, as the benchmark peer's does.
func percentile(sorted []time.Duration, percent int) float64 {
	if len(sorted) == 0 {
		return 0
	}
	return float64(sorted[max(len(sorted)*percent/100-1, 0)]) / float64(time.Millisecond)
}
