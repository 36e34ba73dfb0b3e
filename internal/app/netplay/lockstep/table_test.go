package lockstep_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/app/netplay/lockstep"
	"github.com/umg/umg/internal/app/netplay/wire"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/state/replay"
	"github.com/umg/umg/mods"
)

const key = "open sesame"

// table is a host and its guests, in simulated time.
type table struct {
	*testing.T
	port
	host   *lockstep.Host
	game   *game
	guests []*guest
	random *rand.Rand
	notes  []string
	// opening are the connections that have yet to reach the host.
	opening []packet
	// ticks counts the host's chances to play a step.
	ticks  int64
	paused bool
}

// guest is a machine and the line to it.
type guest struct {
	line
	habits
	outcome
	// start gives the machine its turn, and returns what waits for it.
	start func(turn) func() outcome
	in    []packet
	notes []string
}

func newTable(t *testing.T, players int, settings ...string) *table {
	found := native.Must(mod.Resolve(mod.Request{Targets: []string{"testdata/skirmish"}, Bundled: mods.FS, Settings: settings}))
	var pack bytes.Buffer
	origin := native.Must(wire.EncodeOrigin(replay.Header{Revision: replay.Revision, Seed: 7, Players: input.Seats(players, true)}))
	tb := &table{T: t, game: newGame(""), random: rand.New(rand.NewPCG(0, 1))}
	tb.game.config.Mods = found.Mods
	for _, err := range []error{found.WritePack(&pack), tb.game.Import(origin)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	tb.host = lockstep.NewHost(tb.game, lockstep.HostOptions{
		Key: key, Title: "skirmish", Pack: pack.Bytes(), Origin: origin, Players: players,
		Notify: func(format string, args ...any) { tb.notes = append(tb.notes, fmt.Sprintf(format, args...)) },
	})
	return tb
}

// join adds a guest in this process.
func (t *table) join(key string) *guest {
	m := newMachine(len(t.guests), key, t.TempDir())
	return t.add(func(next turn) func() outcome { return func() outcome { return m.run(next) } })
}

func (t *table) add(start func(turn) func() outcome) *guest {
	g := &guest{start: start, line: line{random: rand.New(rand.NewPCG(uint64(len(t.guests)), 2)), dead: map[int]bool{}}}
	t.guests = append(t.guests, g)
	return g
}

func (t *table) turn() {
	from := t.now + lockstep.Tick
	var waits []func() outcome
	for _, g := range t.guests {
		waits = append(waits, g.start(turn{From: from, In: g.in, habits: g.habits}))
		g.in, g.Corrupt, g.Leave = nil, false, false
	}
	for range ticksPerTurn {
		t.tick()
	}
	out := t.take()
	for number, g := range t.guests {
		g.outcome = waits[number]()
		g.notes = append(g.notes, g.Notes...)
		g.in = g.carry(slices.DeleteFunc(slices.Clone(out), func(p packet) bool { return p.Conn/connsEach != number }), 1)
		for _, p := range g.carry(g.Out, 0) {
			if p.Open {
				t.opening = append(t.opening, p)
			} else {
				t.deliver([]packet{p})
			}
		}
	}
}

func (t *table) tick() {
	t.now += lockstep.Tick
	t.opening = slices.DeleteFunc(t.opening, func(p packet) bool {
		if p.At <= t.now {
			t.host.Accept(t.conn(p.Conn))
		}
		return p.At <= t.now
	})
	t.host.Poll(t.now)
	if !t.paused {
		t.host.Step(busyHands(t.random))
		if t.host.Awaited() == 0 {
			t.ticks++
		}
	}
}

func (t *table) wait(length time.Duration) {
	for end := t.now + length; t.now < end; {
		t.turn()
	}
}

func (t *table) until(what string, done func() bool) {
	t.Helper()
	for limit := t.now + time.Minute; !done(); t.turn() {
		if t.now > limit {
			t.Fatalf("a minute has passed without %s; the host's notes: %q", what, t.notes)
		}
	}
}

// cut ends a guest's connection, and keeps it from making another for a while. Unless it is
// silent, both sides hear of it.
func (t *table) cut(g *guest, outage time.Duration, silent bool) {
	g.dead[g.current], g.downUntil = true, t.now+outage
	if !silent {
		closed := packet{At: t.now + latency, Conn: g.current, Closed: true}
		g.in = append(g.in, closed)
		t.deliver([]packet{closed})
	}
}

// end ends the run, and checks that these guests end with the host.
func (t *table) end(guests ...*guest) {
	t.Helper()
	t.paused = true
	t.host.End()
	t.until("the host being done", t.host.Done)
	t.host.Close()
	hash := t.game.Hash()
	for _, g := range guests {
		t.until("the guest ending", func() bool { return g.Activity == lockstep.Over })
		if g.Hash != hash || g.Played != t.ticks || g.Err != "" {
			t.Errorf("player %d ends at step %d on %q (%s), and the host at %d on %q", g.Seat, g.Played, g.Hash, g.Err, t.ticks, hash)
		}
	}
	if t.game.Log.ErrorCount > 0 {
		t.Error("the game has raised errors")
	}
}

func (t *table) present() (numbers string) {
	for _, seat := range t.game.Stage.Seats() {
		numbers += fmt.Sprint(seat.Number)
	}
	return numbers
}

func (t *table) untilPresent(numbers string) {
	t.Helper()
	t.until("players "+numbers, func() bool { return t.present() == numbers })
}

func (t *table) expectNote(notes []string, parts ...string) {
	t.Helper()
	for _, note := range notes {
		if !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(note, part) }) {
			return
		}
	}
	t.Errorf("no note has %q: %q", parts, notes)
}
