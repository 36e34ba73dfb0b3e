package lockstep_test

import (
	"bufio"
	"flag"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/app/netplay/lockstep"
	"github.com/umg/umg/internal/dev/needs"
	"github.com/umg/umg/internal/state/chunk"
)

var (
	guestNumber = flag.Int("guest", -1, "be this guest, taking turns from the standard input, in place of running the tests")
	guestFolder = flag.String("folder", "", "where the guest keeps its pack")
)

// TestMain lets the test binary, built for another target, be a guest.
func TestMain(m *testing.M) {
	flag.Parse()
	if *guestNumber < 0 {
		os.Exit(m.Run())
	}
	guest := newMachine(*guestNumber, key, *guestFolder)
	in, out := bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)
	for {
		var next turn
		if chunk.Read(in, &next) != nil || pass(out, guest.run(next)) != nil {
			return
		}
	}
}

func pass(w *bufio.Writer, data any) error {
	if err := chunk.Write(w, data); err != nil {
		return err
	}
	return w.Flush()
}

// joinFrom adds a guest in another process, which a command starts.
func (t *table) joinFrom(words []string) *guest {
	command := exec.Command(words[0], append(words[1:], "-guest", strconv.Itoa(len(t.guests)), "-folder", t.TempDir())...)
	var complaints strings.Builder
	command.Env, command.Stderr = needs.BareEnvironment, &complaints
	stdin, stdout := native.Must(command.StdinPipe()), native.Must(command.StdoutPipe())
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		stdin.Close()
		_, _ = io.Copy(io.Discard, stdout)
		if err := command.Wait(); err != nil || complaints.Len() > 0 {
			t.Errorf("%s: %v\n%s", words[0], err, &complaints)
		}
	})
	in, out := bufio.NewReader(stdout), bufio.NewWriter(stdin)
	return t.add(func(next turn) func() outcome {
		_ = pass(out, next) // then there is no outcome either
		return func() (o outcome) {
			if err := chunk.Expect(in, &o); err != nil {
				t.Fatalf("%s: %v", words[0], err)
			}
			return o
		}
	})
}

func TestFourPeersPlayTenMinutesOnABadNetwork(t *testing.T) {
	const length = 10 * 60 * native.TickRate
	armWords, wasmWords := needs.OnArm64(t, "."), needs.OnWasm(t, ".")
	tb := newTable(t, 3)
	steady, arm := tb.join(key), tb.joinFrom(armWords)
	tb.wait(20 * time.Second)
	wasm := tb.joinFrom(wasmWords)
	for _, g := range tb.guests {
		g.jitter = 30 * time.Millisecond
	}
	tb.untilPresent("1234")

	// The steady guest has only delay and jitter, and must never feel the others' troubles.
	var behind int64
	play := func(seconds int) {
		for end := min(tb.ticks+int64(seconds)*native.TickRate, length); tb.ticks < end; tb.turn() {
			behind = max(behind, tb.ticks-steady.Played)
		}
	}
	troubles := []func(g *guest){
		func(g *guest) { g.stalledUntil = tb.now + 3*time.Second },
		func(g *guest) { tb.cut(g, 0, false) },
		func(g *guest) {
			g.Slow = true
			play(20)
			g.Slow = false
		},
		func(g *guest) { tb.cut(g, 8*time.Second, false) },
		func(g *guest) {
			g.Frozen = true
			play(40)
			g.Frozen = false
		},
		func(g *guest) { tb.cut(g, 0, true) },
	}
	for _, trouble := range troubles {
		for _, g := range []*guest{arm, wasm} {
			trouble(g)
			play(35)
		}
	}
	play(length)
	tb.end(steady, arm, wasm)

	if tb.game.Ticks < length || tb.game.Ticks != tb.ticks || tb.host.Resyncs != 0 {
		t.Errorf("the host played %d ticks of %d, and games differed %d times: %q", tb.game.Ticks, tb.ticks, tb.host.Resyncs, tb.notes)
	}
	if lag := time.Duration(behind) * lockstep.Tick; lag > latency+30*time.Millisecond+2*lockstep.Tick {
		t.Errorf("the steady guest fell %v behind", lag)
	}
	for i, name := range []string{"steady", "arm64", "wasm"} {
		g := tb.guests[i]
		t.Logf("%s: input delay %v, %v at the 90th percentile; %d bytes a second", name,
			g.Delay.Round(time.Millisecond), g.LongDelay.Round(time.Millisecond), g.Traffic*native.TickRate/tb.ticks)
	}
}
