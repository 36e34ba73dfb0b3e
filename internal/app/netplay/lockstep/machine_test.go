package lockstep_test

import (
	"crypto/sha256"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/app/netplay/lockstep"
	"github.com/umg/umg/internal/app/netplay/wire"
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/state/replay"
)

// game is a lockstep.GuestGame with nothing around it.
type game struct {
	*host.Host
	config host.Config
	folder string
}

func newGame(folder string) *game {
	const timeout = time.Hour // emulators are slow
	return &game{folder: folder, config: host.Config{Stderr: os.Stderr, Script: script.Options{Stdout: io.Discard, Timeout: timeout}}}
}

func (g *game) Current() *host.Host    { return g.Host }
func (g *game) Tick(frame input.Frame) { _ = g.Play(frame) }
func (g *game) Sit(seat int)           { g.config.Guest = seat }

func (g *game) Export() ([]byte, error) {
	saved, err := g.Snapshot()
	if err != nil {
		return nil, err
	}
	return wire.EncodeOrigin(replay.Header{Revision: replay.Revision, Start: saved})
}

func (g *game) Import(origin []byte) error {
	header, err := wire.DecodeOrigin(origin)
	if err != nil {
		return err
	}
	if g.Host != nil {
		g.Close()
	}
	if header.Start != nil {
		g.Host, err = host.Resume(g.config, header.Start)
		return err
	}
	g.config.Seed, g.config.Players = header.Seed, header.Players
	g.Host, err = host.Load(g.config)
	if err != nil {
		return err
	}
	return g.Start()
}

func (g *game) UsePack(_ [sha256.Size]byte, data []byte) (bool, error) {
	if data == nil {
		return false, nil
	}
	path := filepath.Join(g.folder, "game.umgpack")
	if err := os.WriteFile(path, data, 0o666); err != nil {
		return false, err
	}
	found, err := mod.Resolve(mod.Request{Targets: []string{path}})
	if err == nil {
		g.config.Mods = found.Mods
	}
	return true, err
}

// corrupt changes the game behind the host's back.
func (g *game) corrupt() {
	world := g.World.Public()
	score := world.FindComponent("score")
	_ = g.World.Ref(native.Must(world.Group(score)).At(0)).Set(score, ecs.Number(1e6))
}

// busyHands move the pointer in every tick, and press something several times a second.
func busyHands(random *rand.Rand) input.Frame {
	frame := input.Frame{Levels: input.Levels{X: float64(random.IntN(800)), Y: float64(random.IntN(600)), Width: 800, Height: 600}}
	if controls := []string{"w", "a", "s", "d", "mouse1"}; random.IntN(6) == 0 {
		frame.Events = []input.Event{{Kind: input.Press + input.Kind(random.IntN(2)), Name: controls[random.IntN(len(controls))]}}
	}
	return frame
}

// ticksPerTurn is how long each machine runs between exchanges.
const ticksPerTurn = int(latency / lockstep.Tick)

// turn is what a guest's machine is to do. It is plain data, as that may be another process.
type turn struct {
	From time.Duration
	In   []packet
	habits
}

type habits struct {
	// Frozen does nothing at all, as a hidden tab. Slow plays at half speed at best.
	Frozen, Slow bool
	// Choppy does all of a turn's ticks at its end, as at a low frame rate.
	Choppy bool
	// Hold, if set, is the only key that is pressed.
	Hold string
	// These happen once.
	Corrupt, Leave bool
}

// outcome is how a guest's machine stands after a turn.
type outcome struct {
	Out              []packet
	Notes            []string
	Activity         lockstep.Activity
	Seat, Resyncs    int
	Played, Traffic  int64
	Delay, LongDelay time.Duration
	// These are set once it is over.
	Hash, Err string
}

// machine is a guest.
type machine struct {
	port
	*lockstep.Guest
	game   *game
	random *rand.Rand
	notes  []string
}

// connsEach keeps the machines' connections apart.
const connsEach = 1000

func newMachine(number int, key, folder string) *machine {
	m := &machine{game: newGame(folder), random: rand.New(rand.NewPCG(uint64(number), 1))}
	m.Guest = lockstep.NewGuest(m.game, lockstep.GuestOptions{
		Key: key, Name: fmt.Sprint("guest ", number),
		Notify: func(format string, args ...any) { m.notes = append(m.notes, fmt.Sprintf(format, args...)) },
		Dial: func() wire.Conn {
			c := m.conn(number*connsEach + len(m.conns))
			c.post(packet{Open: true})
			return c
		},
	})
	return m
}

func (m *machine) run(t turn) outcome {
	m.deliver(t.In)
	if t.Corrupt {
		m.game.corrupt()
	}
	if t.Leave {
		m.Leave(nil)
	}
	for i := 0; i < ticksPerTurn && !t.Frozen; i++ {
		m.now = t.From + time.Duration(i)*lockstep.Tick
		if t.Choppy {
			m.now = t.From + latency - lockstep.Tick
		}
		frame := busyHands(m.random)
		if t.Hold != "" {
			frame.Events = nil
			if i == 0 {
				frame.Events = []input.Event{{Kind: input.Press, Name: t.Hold}}
			}
		}
		m.Poll(m.now, frame)
		for range budgetOf(t.Slow, i) {
			m.Step()
		}
	}
	o := outcome{
		Out: m.take(), Notes: m.notes, Activity: m.Activity, Seat: m.Welcome.Seat, Resyncs: m.Resyncs,
		Played: m.Played(), Traffic: m.Traffic(), Delay: m.DelayPercentile(50), LongDelay: m.DelayPercentile(90),
	}
	m.notes = nil
	if m.Err != nil {
		o.Err = m.Err.Error()
	} else if m.Activity == lockstep.Over && m.game.Host != nil {
		o.Hash = m.game.Hash()
	}
	return o
}

// budgetOf is how many steps a machine has time for in a tick.
func budgetOf(slow bool, tick int) int {
	if slow {
		return tick % 2
	}
	return 4
}
