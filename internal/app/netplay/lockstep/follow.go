package lockstep

import (
	"errors"
	"fmt"
	"time"

	"github.com/umg/umg/internal/app/netplay/wire"
)

// follower is the part of a guest that plays the host's steps.
type follower struct {
	// epoch is 0 unless the game is the host's, as it was after played steps.
	epoch, played int64
	// justLoaded says that the game has not been played since it came.
	justLoaded bool
	steps      []*wire.Step
	end        *wire.End
	jitter     jitterBuffer
	// stepped says that a step has been played since the last poll.
	stepped bool

	// Delay is the latest time from sending an input to playing it.
	Delay time.Duration
	// delays counts them by their length in ticks.
	delays [stepWindow]int
}

// Played returns how many of the host's steps the game is past.
func (f *follower) Played() int64 { return f.played }

// DelayPercentile returns the delay that so many inputs in a hundred have kept within, to the nearest tick.
func (f *follower) DelayPercentile(percent int) time.Duration {
	total := 0
	for _, count := range f.delays {
		total += count
	}
	left := total * percent / 100
	for ticks, count := range f.delays {
		left -= count
		if left < 0 {
			return time.Duration(ticks) * Tick
		}
	}
	return 0
}

func (f *follower) forgetSteps() { f.steps, f.end = nil, nil }

// Waiting says whether the host has said nothing for a while.
func (g *Guest) Waiting() bool { return g.now-g.heard > stallTime }

// IsFarBehind says whether a second or more of steps are still to be played.
func (f *follower) IsFarBehind() bool { return len(f.steps) >= nearSteps }

func (g *Guest) queue(m *wire.Message) error {
	last := g.played + int64(len(g.steps))
	switch {
	case g.Activity != Following: // they were sent before the host knew
	case m.End != nil && m.End.Played == last:
		g.end = m.End
	case m.Step != nil && m.Step.Number == last+1 && len(g.steps) < stepWindow:
		g.steps = append(g.steps, m.Step)
		g.jitter.arrived(stampTime(m.Step.Stamp), g.arrival)
		g.Idle = wire.Idle{}
	default:
		return wire.Violation("a step out of turn")
	}
	return nil
}

// Step plays a step if one is due, and says whether it did. After each poll, call it until
// it does not, or for as long as can be spared. It plays one for each poll while it can, and
// more only to catch up.
func (g *Guest) Step() bool {
	if g.Activity != Following {
		return false
	}
	if len(g.steps) == 0 {
		g.finish()
		return false
	}
	next, margin := g.steps[0], -Tick/2
	if g.stepped {
		margin = Tick
	}
	if g.jitter.lateness(stampTime(next.Stamp), g.now) < margin {
		return false
	}
	if next.Reload && !g.justLoaded {
		if _, err := reload(g.game); err != nil {
			g.differ()
			return false
		}
	}
	play(g.game, wire.Unpack(next.Events))
	g.steps = g.steps[1:]
	g.played++
	g.stepped, g.justLoaded = true, false
	if next.Echo != 0 {
		g.Delay = max(g.now-stampTime(next.Echo), 0)
		g.delays[min(int((g.Delay+Tick/2)/Tick), len(g.delays)-1)]++
	}
	if g.game.Current().Script.Fatal() == nil && !g.agrees(next.Hash) {
		g.differ()
	}
	return true
}

func (g *Guest) agrees(hash string) bool { return hash == "" || hash == g.game.Current().Hash() }

// differ asks for the host's game in place of this one.
func (g *Guest) differ() {
	if g.channel == nil {
		g.Leave(fmt.Errorf("the game differs from the host's at tick %d, and the host has ended it", g.game.Current().Ticks))
		return
	}
	parts := g.game.Current().Capture().Parts()
	parts = parts[:min(len(parts), wire.MaxParts)]
	for i := range parts {
		parts[i].Name = wire.Clean(parts[i].Name, 2*wire.MaxName)
	}
	g.channel.Send(wire.Message{Differs: &wire.Differs{Epoch: g.epoch, Step: g.played, Parts: parts}})
	g.Resyncs++
	g.forgetSteps()
	g.Activity, g.epoch = FetchingGame, 0
}

// finish ends the run if the host has.
func (g *Guest) finish() {
	switch {
	case g.end == nil:
	case g.end.Hash == "":
		g.Leave(errors.New("a limit has stopped the host's game"))
	case g.agrees(g.end.Hash):
		g.Leave(nil)
	case g.justLoaded:
		g.Leave(fmt.Errorf("the game ended at tick %d with another hash than the host's", g.game.Current().Ticks))
	default:
		g.differ()
	}
}
