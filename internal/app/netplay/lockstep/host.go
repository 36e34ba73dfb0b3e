package lockstep

import (
	"crypto/sha256"
	"slices"
	"time"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/app/netplay/wire"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/state/replay"
)

const (
	// backlog is the steps that are kept for guests that have fallen behind or lost their connection.
	backlog = 120 * native.TickRate
	// checkSteps is how often a small world is hashed. A large one waits that long again
	// for each checkEntities that it has.
	checkSteps    = native.TickRate
	checkEntities = 10_000
	// reloadGap is the least time between two reloads, since each holds everyone up.
	reloadGap = 2 * time.Second
	// endLimit is how long guests get to reach the end of a run.
	endLimit = time.Minute
)

// HostOptions describe a hosted game.
type HostOptions struct {
	Key, Title string
	Pack       []byte
	// Origin, if set, made the game, which has not been played since.
	Origin []byte
	// Players is how many must be in before the first step, the host among them.
	Players int
	// Notify tells the host's player what has happened.
	Notify func(format string, args ...any)
}

// Host is the machine whose game is the true one. Its own player is player 1.
type Host struct {
	// Resyncs counts the times that a guest's game has differed.
	Resyncs int

	game Game
	// current is the game that the guests have too.
	current      *host.Host
	options      HostOptions
	packHash     [sha256.Size]byte
	now, arrival time.Duration

	door  door
	peers []*peer // by seat, and nil where that is free
	own   hands

	epoch  int64
	played int64
	// steps are the latest. unchecked counts those since a hash.
	steps     []step
	unchecked int
	stepAt    time.Duration
	// origin is the game as it is now, if that has just been loaded from it.
	origin []byte
	// reloaded says that the guests must reload before the next step.
	reloaded   bool
	nextReload time.Duration

	started bool
	end     *wire.End
	endAt   time.Duration
	// lastCheck is of the world at the end.
	lastCheck *replay.Check
}

type step struct {
	wire.Step
	check *replay.Check // if it has a hash
}

// NewHost hosts a game whose manifest has `players`.
func NewHost(game Game, options HostOptions) *Host {
	return &Host{
		game: game, current: game.Current(), options: options, packHash: sha256.Sum256(options.Pack), origin: options.Origin, epoch: 1,
		door:  door{key: wire.NewHostKey(options.Key)},
		peers: make([]*peer, game.Current().MaxPlayers+1),
		own:   hands{stale: true},
	}
}

// Accept takes a new connection.
func (h *Host) Accept(conn wire.Conn) { h.door.accept(conn, h.now) }

// Poll does all that is due but a step. Call it at least once for each tick, paused or not.
func (h *Host) Poll(now time.Duration) {
	h.now, h.arrival = now, arrival(h.now, now)
	if h.game.Current() != h.current {
		h.replaced()
	}
	h.door.poll(now, h.admit)
	for p := range h.guests {
		p.receive()
	}
	h.startNewcomers()
	for p := range h.guests {
		p.send()
	}
}

func (h *Host) guests(yield func(*peer) bool) {
	for _, p := range h.peers {
		if p != nil && !yield(p) {
			return
		}
	}
}

// Awaited returns how many more must join before the game can start.
func (h *Host) Awaited() int {
	if h.started {
		return 0
	}
	awaited := h.options.Players - 1
	for p := range h.guests {
		if p.loaded && p.channel != nil {
			awaited--
		}
	}
	return max(awaited, 0)
}

// Begin stops waiting for players.
func (h *Host) Begin() { h.started = true }

// Step plays one tick with the host's own input, unless players are awaited.
func (h *Host) Step(own input.Frame) {
	h.own.levels = own.Levels
	for _, e := range own.Events {
		if e.Owner() == 1 {
			h.own.apply(e)
		}
	}
	if h.Awaited() > 0 {
		h.own.news = nil
		return
	}
	h.started = true
	events := h.compose()
	next := step{Step: wire.Step{Number: h.played + 1, Stamp: h.now.Milliseconds(), Events: wire.Pack(events), Reload: h.reloaded}}
	play(h.game, events)
	if h.game.Current() != h.current { // it has restarted itself, as it will on every machine
		h.current = h.game.Current()
		h.refreshHands()
	}
	h.played++
	h.stepAt = h.now
	h.origin, h.reloaded = nil, false
	h.unchecked++
	if h.hasGuests() && h.unchecked >= checkSteps*(1+h.game.Current().World.Len()/checkEntities) {
		h.unchecked = 0
		next.check = h.check()
		next.Hash = hashOf(next.check)
	}
	h.steps = append(h.steps[max(len(h.steps)+1-backlog, 0):], next)
	for p := range h.guests {
		p.send()
	}
}

func (h *Host) hasGuests() bool {
	return slices.ContainsFunc(h.peers, func(p *peer) bool { return p != nil })
}

// compose also makes the game's players those who are really here, whatever save it came from.
func (h *Host) compose() (events []input.Event) {
	for _, player := range h.game.Current().Stage.Players {
		seat := input.Seat{Number: player.Number, Remote: player.Number > 1}
		p := h.peers[seat.Number]
		here := !seat.Remote || p != nil && p.isReadyToPlay()
		leaves := player.Present && (!here || p != nil && p.ousts)
		if leaves {
			events = append(events, input.Event{Kind: input.Leave, Player: seat.Number})
		}
		if p != nil {
			p.ousts = false
		}
		if here && (leaves || !player.Present || player.Seat != seat) {
			events = append(events, input.JoinEvent(seat))
		}
		if !seat.Remote {
			events = h.own.appendNews(events, seat.Number, player.Input)
		} else if here {
			events = p.appendInput(events, player.Input)
		}
	}
	return events
}

func (h *Host) refreshHands() {
	h.own.stale = true
	for p := range h.guests {
		p.hands.stale = true
	}
}

// check is nil for a world that was stopped in mid-tick.
func (h *Host) check() *replay.Check {
	if h.game.Current().Script.Fatal() != nil {
		return nil
	}
	return replay.CheckOf(h.game.Current().Capture())
}

func hashOf(check *replay.Check) string {
	if check == nil {
		return ""
	}
	return check.Hash
}

// step returns one of the backlog by its number, or nil.
func (h *Host) step(number int64) *step {
	at := int64(len(h.steps)) - 1 - (h.played - number)
	if at < 0 || number > h.played {
		return nil
	}
	return &h.steps[at]
}

// canFollow says whether the backlog reaches to one who has played so many steps.
func (h *Host) canFollow(played int64) bool { return played == h.played || h.step(played+1) != nil }

// startNewcomers sends the game to all who need it.
func (h *Host) startNewcomers() {
	for p := range h.guests {
		if p.phase != wantsGame || h.origin == nil && h.now < h.nextReload {
			continue
		}
		if h.origin == nil {
			h.nextReload = h.now + reloadGap
			origin, err := reload(h.game)
			if err != nil {
				p.dismiss("the game cannot be sent: " + err.Error())
				continue
			}
			h.current = h.game.Current()
			h.origin, h.reloaded = origin, true
		}
		p.start(h.origin)
	}
}

// replaced is for when the host has loaded another game, which every guest must now be sent.
func (h *Host) replaced() {
	h.current = h.game.Current()
	h.epoch++
	h.origin, h.steps = nil, nil
	h.nextReload = 0
	h.refreshHands()
	for p := range h.guests {
		if p.phase == following {
			p.phase = wantsGame
		}
	}
}

// End ends the run for everyone after the latest step. Go on polling until [Host.Done].
func (h *Host) End() {
	h.lastCheck = h.check()
	h.end = &wire.End{Played: h.played, Hash: hashOf(h.lastCheck)}
	h.endAt = h.now
}

// Done says whether every guest has reached the end, has gone quiet, or has had time enough.
func (h *Host) Done() bool {
	awaited := func(p *peer) bool { return p != nil && h.now-p.heard < seatTime }
	return h.end != nil && (!slices.ContainsFunc(h.peers, awaited) || h.now-h.endAt > endLimit)
}

// Close drops whoever is left.
func (h *Host) Close() {
	h.door.close()
	for p := range h.guests {
		if p.sentEnd { // it has all that it needs
			p.disconnect()
		} else {
			p.dismiss("the host has ended the game")
		}
	}
}

// Member is a guest as the host sees it.
type Member struct {
	Seat int
	Name string
	// Playing is false while it fetches the game, or has lost its connection.
	Playing bool
	// Behind is how many steps it has still to play.
	Behind int64
}

// Members lists the guests.
func (h *Host) Members() (members []Member) {
	for p := range h.guests {
		members = append(members, Member{p.seat, p.name, p.loaded && p.channel != nil, h.played - p.played})
	}
	return members
}

// Remove sends a guest away.
func (h *Host) Remove(seat int) {
	if p := h.peers[seat]; p != nil {
		p.dismiss("the host has removed the player")
	}
}
