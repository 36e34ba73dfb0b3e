package lockstep

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"github.com/umg/umg/internal/app/netplay/wire"
	"github.com/umg/umg/internal/media/input"
)

const (
	redialGap = 500 * time.Millisecond
	// A guest gives up after redialLimit with no connection, or noHostLimit if nothing listens.
	redialLimit = 20 * time.Second
	noHostLimit = 3 * time.Second
	// hostSilence ends a connection, so that another can be tried.
	hostSilence = 10 * time.Second
	// maxReads bounds a poll.
	maxReads = 2 * stepWindow
)

// GuestGame is a game that a guest does not have until the host has sent it.
type GuestGame interface {
	Game
	// UsePack opens the pack with this hash. Given no data, it says whether it has that from before.
	UsePack(hash [sha256.Size]byte, data []byte) (bool, error)
	// Sit says which player is this machine's.
	Sit(seat int)
}

// GuestOptions say how to join.
type GuestOptions struct {
	Key, Name string
	// Dial starts a new connection to the host.
	Dial func() wire.Conn
	// Notify tells the player what has happened.
	Notify func(format string, args ...any)
}

// Activity is what a guest is doing.
type Activity int

// The activities.
const (
	Connecting Activity = iota
	FetchingPack
	FetchingGame
	Following
	// Over is for good. [Guest.Err] says why, unless the run has ended in order.
	Over
)

// Guest is a machine that follows the host's game.
type Guest struct {
	Activity Activity
	Err      error
	// Welcome and Idle are the host's latest. A step clears Idle.
	Welcome wire.Welcome
	Idle    wire.Idle
	// Resyncs counts the times that the game has differed from the host's.
	Resyncs int

	game         GuestGame
	options      GuestOptions
	key          *wire.Key
	hello        wire.Hello
	now, arrival time.Duration

	channel *wire.Channel // nil between tries
	// heard is when a message last came, and lost when the last good connection ended.
	heard, lost, nextDial, sentAt time.Duration
	polled                        bool
	// traffic counts the bytes of earlier connections.
	traffic int64

	hasPack  bool
	file     []byte
	fileSize int
	// received counts the bytes of this connection's chunks, and reported those that the host knows of.
	received, reported int64
	start              *wire.Start

	hands hands
	// sentLevels are those that the host has.
	sentLevels input.Levels

	follower
}

// NewGuest returns a guest that connects when it is first polled.
func NewGuest(game GuestGame, options GuestOptions) *Guest {
	g := &Guest{game: game, options: options, key: &wire.Key{Word: options.Key}}
	g.hello.Name = wire.Clean(options.Name, wire.MaxName)
	_, _ = rand.Read(g.hello.Token[:]) // it cannot fail
	return g
}

// Progress returns the bytes that have come of the file that is being fetched, and its size.
func (g *Guest) Progress() (done, total int) { return len(g.file), g.fileSize }

// Traffic returns the bytes that have been sent and received, less those of files.
func (g *Guest) Traffic() int64 {
	if g.channel == nil {
		return g.traffic
	}
	return g.traffic + g.channel.Sent + g.channel.Received - g.received
}

// Poll takes in what the host has sent, and sends it this machine's input. Call it once for each tick.
func (g *Guest) Poll(now time.Duration, own input.Frame) {
	// Time in which this machine has stood still is no fault of the connection.
	if away := now - g.now; !g.polled || away > stallTime {
		g.heard += away
		g.lost += away
	}
	g.now, g.arrival = now, arrival(g.now, now)
	g.polled, g.stepped = true, false
	if g.Activity == Connecting && g.channel == nil && now >= g.nextDial {
		g.channel = wire.Call(g.options.Dial(), g.key, g.hello)
		g.heard = now
	}
	if err := g.receive(); err != nil {
		g.lose(err)
	}
	g.sendInput(own)
}

func (g *Guest) receive() error {
	for reads := 0; g.channel != nil && reads < maxReads; reads++ {
		m, err := g.channel.Receive()
		if m == nil && err == nil && g.now-g.heard > hostSilence {
			return fmt.Errorf("the host has not answered for %v", hostSilence)
		}
		if m == nil {
			return err
		}
		g.heard = g.now
		if err := g.handle(m); err != nil {
			g.Leave(err)
		}
	}
	return nil
}

// lose tries again, unless that is hopeless.
func (g *Guest) lose(err error) {
	if g.end != nil { // nothing more is needed
		g.closeChannel()
		return
	}
	wasConnected := g.Activity != Connecting
	g.hangUp()
	g.Activity = Connecting
	if wasConnected {
		g.lost = g.now
		g.options.Notify("the connection to the host is lost; trying again")
	} else {
		g.nextDial = g.now + redialGap
	}
	hopeless := errors.Is(err, wire.ErrProtocol) || errors.Is(err, wire.ErrWrongKey) || errors.Is(err, wire.ErrNewHost)
	limit := redialLimit
	if errors.Is(err, wire.ErrNoHost) || g.Welcome.Seat == 0 {
		limit = noHostLimit
	}
	switch {
	case !hopeless && g.now-g.lost < limit:
	case g.Welcome.Seat == 0 || errors.Is(err, wire.ErrProtocol):
		g.Leave(err)
	default:
		g.Leave(ErrHostGone)
	}
}

// ErrHostGone ends a guest whose host has vanished.
var ErrHostGone = errors.New("the host has gone, or cannot be reached")

func (g *Guest) isConnected() bool { return g.channel != nil && g.Activity != Connecting }

func (g *Guest) closeChannel() {
	if g.channel != nil {
		g.traffic = g.Traffic()
		g.channel.Close()
		g.channel = nil
	}
}

func (g *Guest) hangUp() {
	g.closeChannel()
	g.sentLevels = input.Levels{}
	g.file, g.fileSize = nil, 0
	g.received, g.reported = 0, 0
	g.forgetSteps()
}

// Leave ends the guest's part, for a reason or none, and tells the host if it can.
func (g *Guest) Leave(reason error) {
	if g.Activity == Over {
		return
	}
	if g.isConnected() {
		bye := &wire.Bye{}
		if reason != nil {
			bye.Reason = "it cannot go on with the game" // the reason may name this machine's files
		}
		g.channel.Send(wire.Message{Bye: bye})
	}
	g.hangUp()
	g.Activity, g.Err = Over, reason
}

func (g *Guest) handle(m *wire.Message) error {
	switch {
	case m.Bye != nil:
		return errors.New(m.Bye.Reason)
	case m.Welcome != nil && g.Activity == Connecting:
		return g.welcome(*m.Welcome)
	case m.Idle != nil:
		g.Idle = *m.Idle
	case m.Start != nil && g.Activity >= FetchingGame:
		g.expectGame(m.Start)
	case m.Chunk != nil && len(g.file)+len(m.Chunk) <= g.fileSize:
		return g.takeChunk(m.Chunk)
	case (m.Step != nil || m.End != nil) && g.Activity >= FetchingGame:
		return g.queue(m)
	default:
		return wire.Violation("a message out of turn")
	}
	return nil
}

func (g *Guest) welcome(w wire.Welcome) (err error) {
	if g.hasPack && w.PackHash != g.Welcome.PackHash {
		return wire.Violation("a second pack")
	}
	g.Welcome, g.Activity = w, FetchingPack
	g.hands.stale = true
	g.game.Sit(w.Seat)
	if !g.hasPack {
		g.hasPack, err = g.game.UsePack(w.PackHash, nil)
	}
	if g.hasPack {
		g.askForGame()
	} else {
		g.fileSize = w.PackSize
		g.channel.Send(wire.Message{Ask: &wire.Ask{Pack: true}})
	}
	return err
}

func (g *Guest) askForGame() {
	g.Activity = FetchingGame
	if g.epoch != 0 {
		g.Activity = Following
	}
	g.channel.Send(wire.Message{Ask: &wire.Ask{Epoch: g.epoch, Played: g.played}})
}

func (g *Guest) expectGame(start *wire.Start) {
	if start.Report != "" {
		g.options.Notify("%s; taking the host's", start.Report)
	}
	g.forgetSteps()
	g.Activity, g.epoch = FetchingGame, 0
	g.start = start
	g.file, g.fileSize = nil, start.Size
}

func (g *Guest) takeChunk(chunk []byte) (err error) {
	g.file = append(g.file, chunk...)
	g.received += int64(len(chunk))
	if len(g.file) < g.fileSize {
		return nil
	}
	file := g.file
	g.file, g.fileSize = nil, 0
	if g.Activity == FetchingGame {
		return g.begin(file)
	}
	if sha256.Sum256(file) != g.Welcome.PackHash {
		return wire.Violation("a pack that does not match its hash")
	}
	g.hasPack, err = g.game.UsePack(g.Welcome.PackHash, file)
	if err == nil {
		g.askForGame()
	}
	return err
}

func (g *Guest) begin(origin []byte) error {
	if err := g.game.Import(origin); err != nil {
		return err
	}
	g.Activity = Following
	g.epoch, g.played = g.start.Epoch, g.start.Played
	g.justLoaded = true
	return nil
}

func (g *Guest) sendInput(own input.Frame) {
	for _, e := range own.Events {
		mine := e.Owner() == 1
		e.Player = 0
		if mine && wire.Pack([]input.Event{e})[0].IsOwn() {
			g.hands.apply(e)
		}
	}
	if !g.isConnected() {
		g.hands.news = nil
		return
	}
	events := g.takeEvents(own.Levels)
	if len(events) == 0 && g.now-g.sentAt < heartbeat && g.received == g.reported {
		return
	}
	in := &wire.Input{Stamp: g.now.Milliseconds(), Events: wire.Pack(events), Played: -1, Received: g.received}
	if g.Activity == Following {
		in.Played = g.played
	}
	g.channel.Send(wire.Message{Input: in})
	g.sentAt, g.reported = g.now, g.received
}

// takeEvents returns as much as one message holds. The levels go first, as a click needs its place.
func (g *Guest) takeEvents(levels input.Levels) (events []input.Event) {
	levels = levels.Sanitized(input.Levels{})
	events = levels.AppendChanges(nil, 0, g.sentLevels)
	g.sentLevels = levels
	g.hands.refresh()
	count := min(len(g.hands.news), wire.MaxEvents-len(events))
	events = append(events, g.hands.news[:count]...)
	g.hands.news = g.hands.news[count:]
	return events
}
