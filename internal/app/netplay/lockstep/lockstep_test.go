package lockstep_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/app/netplay/lockstep"
	"github.com/umg/umg/internal/app/netplay/wire"
	"github.com/umg/umg/internal/media/input"
)

func TestTheGameStartsWhenAllAreIn(t *testing.T) {
	tb := newTable(t, 3)
	first, second := tb.game.Host, tb.join(key)
	tb.wait(5 * time.Second)
	if tb.game.Ticks != 0 || tb.host.Awaited() != 1 {
		t.Fatalf("at tick %d, %d are awaited", tb.game.Ticks, tb.host.Awaited())
	}
	third := tb.join(key)
	tb.wait(5 * time.Second)
	if tb.game.Host != first || tb.game.Ticks == 0 || tb.present() != "123" {
		t.Errorf("at tick %d there are players %s; reloaded: %v", tb.game.Ticks, tb.present(), tb.game.Host != first)
	}
	tb.end(second, third)
}

func TestGuestsComeAndGoInMidGame(t *testing.T) {
	tb := newTable(t, 1)
	tb.wait(time.Second)
	second := tb.join(key)
	tb.untilPresent("12")
	third, fourth := tb.join(key), tb.join(key)
	tb.untilPresent("1234")
	fifth := tb.join(key)
	tb.until("a refusal", func() bool { return fifth.Err == "the game is full: it is for 4" })
	third.Leave = true
	tb.untilPresent("124")
	sixth := tb.join(key)
	tb.untilPresent("1234")
	tb.wait(3 * time.Second)
	tb.end(second, fourth, sixth)
	if tb.host.Resyncs != 0 {
		t.Errorf("games differed: %q", tb.notes)
	}
}

func TestAShortOutageCostsNobodyALoadOrASeat(t *testing.T) {
	tb := newTable(t, 2)
	g, first := tb.join(key), tb.game.Host
	tb.wait(3 * time.Second)
	tb.cut(g, 0, false)
	tb.wait(10 * time.Second)
	if slices.ContainsFunc(tb.notes, func(note string) bool { return strings.Contains(note, "left") }) {
		t.Errorf("notes: %q", tb.notes)
	}
	tb.cut(g, 8*time.Second, false)
	tb.untilPresent("1")
	tb.untilPresent("12")
	tb.end(g)
	if tb.game.Host != first {
		t.Error("the host has reloaded")
	}
}

func TestAStalledGuestLetsGoAndTakesHoldAgain(t *testing.T) {
	tb := newTable(t, 2)
	g := tb.join(key)
	g.Hold = "q"
	holds := func() bool { return tb.game.Stage.Players[1].Input.Down("q") }
	tb.until("the key going down", holds)
	g.Hold, g.Frozen = "", true
	tb.wait(time.Second)
	if holds() {
		t.Error("the key is still down")
	}
	g.Frozen = false
	tb.until("the key being down again", holds)
	g.Frozen = true
	tb.wait(3 * time.Minute) // longer than the backlog
	g.Frozen = false
	tb.untilPresent("12")
	tb.end(g)
}

func TestAGameThatDiffersIsReportedAndPutRight(t *testing.T) {
	tb := newTable(t, 3)
	wrong, right := tb.join(key), tb.join(key)
	tb.until("a start", func() bool { return wrong.Played > 70 })
	wrong.Corrupt = true
	tb.wait(5 * time.Second)
	for _, notes := range [][]string{tb.notes, wrong.notes} {
		tb.expectNote(notes, "player 2 (guest 0) differed from the host's at tick 120; what differs: component score")
	}
	wrong.Corrupt = true // too late for any check but the last
	tb.end(wrong, right)
	if wrong.Resyncs != 2 || right.Resyncs != 0 {
		t.Errorf("resyncs: %d and %d", wrong.Resyncs, right.Resyncs)
	}
}

func TestAGuestThatKeepsDifferingIsSentAway(t *testing.T) {
	tb := newTable(t, 2)
	g := tb.join(key)
	tb.until("the guest being out", func() bool {
		g.Corrupt = g.Activity == lockstep.Following
		return strings.Contains(g.Err, "more than 5 times in a minute")
	})
}

func TestTheHostPausesAndLoads(t *testing.T) {
	tb := newTable(t, 1)
	tb.wait(time.Second)
	alone := native.Must(tb.game.Export())
	g := tb.join(key)
	tb.untilPresent("12")
	tb.paused = true
	tb.wait(time.Minute)
	tb.paused = false
	if err := tb.game.Import(alone); err != nil {
		t.Fatal(err)
	}
	tb.wait(3 * time.Second)
	if tb.present() != "12" || len(g.notes) > 0 {
		t.Errorf("players %s; notes: %q", tb.present(), g.notes)
	}
	tb.end(g)
}

func TestAGuestIsToldThatTheHostHasVanished(t *testing.T) {
	tb := newTable(t, 2)
	g := tb.join(key)
	tb.wait(3 * time.Second)
	tb.cut(g, time.Hour, true)
	tb.until("the guest giving up", func() bool { return g.Err == lockstep.ErrHostGone.Error() })
}

func TestNothingCanBeHadWithoutTheKey(t *testing.T) {
	tb := newTable(t, 1)
	stranger, friend := tb.join("open barley"), tb.join(key)
	stranger.tapped, friend.tapped = []byte{}, []byte{}
	tb.untilPresent("12")
	if stranger.Err != wire.ErrWrongKey.Error() || len(stranger.tapped) > 150 {
		t.Errorf("%d bytes passed, and the stranger was told %q", len(stranger.tapped), stranger.Err)
	}
	for _, secret := range []string{key, "skirmish", "guest 1", "mouse1"} {
		if bytes.Contains(friend.tapped, []byte(secret)) {
			t.Errorf("%q travels in the clear", secret)
		}
	}
}

// rogue has the key, and sends what it likes once it is welcomed.
func (t *table) rogue(messages ...wire.Message) (told *string) {
	var side port
	c := side.conn(len(t.guests) * connsEach)
	c.post(packet{Open: true})
	channel := wire.Call(c, &wire.Key{Word: key}, wire.Hello{})
	told = new(string)
	t.add(func(next turn) func() outcome {
		side.now = next.From
		side.deliver(next.In)
		for m, _ := channel.Receive(); m != nil; m, _ = channel.Receive() {
			if m.Bye != nil {
				*told = m.Bye.Reason
			}
			for i := 0; m.Welcome != nil && i < len(messages); i++ {
				channel.Send(messages[i])
			}
		}
		return func() outcome { return outcome{Out: side.take()} }
	})
	return told
}

func TestAGuestCanSendOnlyItsOwnInput(t *testing.T) {
	inputOf := func(e wire.Event) wire.Message { return wire.Message{Input: &wire.Input{Events: []wire.Event{e}}} }
	tb := newTable(t, 1)
	for name, m := range map[string]wire.Message{
		"another's key": inputOf(wire.Event{Kind: input.Press, Player: 1, Name: "q"}),
		"a join":        inputOf(wire.Event{Kind: input.Join}),
		"a step":        {Step: &wire.Step{Number: 1}},
		"a file":        {Chunk: []byte("pack")},
	} {
		told := tb.rogue(wire.Message{Ask: &wire.Ask{}}, m)
		tb.until("the refusal of "+name, func() bool { return strings.Contains(*told, "it sent something that umg does not") })
	}
}

func TestIdleConnectionsKeepNobodyOut(t *testing.T) {
	tb := newTable(t, 1)
	var idle []*conn
	for i := range 100 {
		idle = append(idle, tb.conn(99*connsEach+i))
		tb.host.Accept(idle[i])
	}
	open := func() int { return len(slices.DeleteFunc(slices.Clone(idle), func(c *conn) bool { return c.closed })) }
	if open() != 32 {
		t.Errorf("%d are open", open())
	}
	tb.join(key)
	tb.untilPresent("12")
	tb.until("them all being closed", func() bool { return open() == 0 })
}

// measure plays for ten seconds, and returns the median delay and the bytes a second.
func measure(t *testing.T, jitter time.Duration, settings ...string) (time.Duration, int64) {
	tb := newTable(t, 4, settings...)
	for range 3 {
		tb.join(key).jitter = jitter
	}
	g := tb.guests[0]
	tb.until("a start", func() bool { return g.Played > 0 })
	before := g.Traffic
	tb.wait(10 * time.Second)
	rate := (g.Traffic - before) / 10
	t.Logf("%d entities, %v of jitter: input delay %v, %d bytes a second", tb.game.World.Len(), jitter, g.Delay.Round(time.Millisecond), rate)
	return g.Delay, rate
}

func TestDelayFollowsTheLinkAndNotTheWorld(t *testing.T) {
	const roundTrip = 2 * latency
	delay, rate := measure(t, 0)
	if delay > roundTrip+2*lockstep.Tick {
		t.Errorf("a steady link has a delay of %v", delay)
	}
	if crowdDelay, crowdRate := measure(t, 0, "skirmish.drones=10000"); crowdDelay > delay || crowdRate > rate+rate/50 {
		t.Errorf("a crowd takes %v and %d bytes, and a few %v and %d", crowdDelay, crowdRate, delay, rate)
	}
	if shaky, _ := measure(t, 50*time.Millisecond); shaky < delay+50*time.Millisecond || shaky > delay+120*time.Millisecond {
		t.Errorf("50 ms of jitter each way takes the delay from %v to %v", delay, shaky)
	}
}

func TestALowFrameRateIsNotTakenForJitter(t *testing.T) {
	tb := newTable(t, 2)
	g := tb.join(key)
	g.Choppy = true
	tb.wait(20 * time.Second)
	if g.Delay > 2*latency {
		t.Errorf("the delay is %v", g.Delay)
	}
}
