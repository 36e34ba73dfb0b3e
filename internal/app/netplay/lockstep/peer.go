package lockstep

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/app/netplay/wire"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/state/snapshot"
)

const (
	// seatTime is how long a player whose connection is lost stays in the game.
	seatTime = 5 * time.Second
	// byteRate is how much of a guest's input is read in a second. The rest waits.
	byteRate = 32 << 10
	// maxWaiting is how many of its messages may wait for their step.
	maxWaiting = 4 * native.TickRate
	// fileWindow is how many bytes of a file may be on their way.
	fileWindow = 1 << 20
	// A newcomer enters the game when it is within nearSteps of the host, or has had catchUpTime.
	nearSteps   = native.TickRate
	catchUpTime = 5 * time.Second
	// A guest that needs the game sent more than maxStarts times within startsTime is sent away.
	maxStarts  = 5
	startsTime = time.Minute
)

// phase is how far a connection has got.
type phase int

const (
	welcomed phase = iota
	sentPack
	wantsGame
	following
)

// peer is a guest, to the host. It outlives a connection.
type peer struct {
	host  *Host
	seat  int
	name  string
	token [16]byte
	// ousts says that the seat's last player has still to leave the game.
	ousts bool

	connection
	// heard is when a message last came, or the connection was lost.
	heard time.Duration

	// loaded says that it has the game, since loadedAt, and playing that its player is in it.
	loaded, playing bool
	loadedAt        time.Duration
	played          int64
	hands           hands
	starts          []time.Duration
	report          string
}

// connection is what a peer begins afresh with each.
type connection struct {
	channel *wire.Channel // nil while it is lost
	phase   phase
	sentAt  time.Duration
	// readUntil is the time that the bytes read so far have paid for.
	readUntil time.Duration

	file                []byte // what is left to send
	fileSent, fileTaken int64
	sent                int64 // steps
	sentEnd             bool

	waiting []*wire.Input
	jitter  jitterBuffer
	// echo is the stamp of the latest input, which went into the step echoStep.
	echo, echoStep int64
}

func (p *peer) String() string {
	if p.name == "" {
		return fmt.Sprintf("player %d", p.seat)
	}
	return fmt.Sprintf("player %d (%s)", p.seat, p.name)
}

func (p *peer) connect(channel *wire.Channel) {
	h := p.host
	if p.channel != nil {
		p.channel.Close()
	}
	p.connection = connection{channel: channel}
	p.heard = h.now
	p.tell(wire.Message{Welcome: &wire.Welcome{Seat: p.seat, Title: h.options.Title, PackHash: h.packHash, PackSize: len(h.options.Pack)}})
}

func (p *peer) tell(m wire.Message) {
	p.channel.Send(m)
	p.sentAt = p.host.now
}

func (p *peer) disconnect() {
	if p.channel != nil {
		p.channel.Close()
	}
	p.connection = connection{}
	p.heard = p.host.now
}

// leave frees the seat.
func (p *peer) leave(how string) {
	p.disconnect()
	p.host.peers[p.seat] = nil
	if p.host.end == nil {
		p.host.options.Notify("%v %s", p, how)
	}
}

func (p *peer) dismiss(reason string) {
	if p.channel != nil {
		p.tell(wire.Message{Bye: &wire.Bye{Reason: reason}})
	}
	p.leave("is out, as " + reason)
}

func (p *peer) receive() {
	now := p.host.now
	// The first two seconds' worth may come at once.
	p.readUntil = max(p.readUntil, now-2*time.Second)
	for p.channel != nil && p.readUntil <= now && len(p.waiting) < maxWaiting {
		before := p.channel.Received
		m, err := p.channel.Receive()
		p.readUntil += time.Duration(p.channel.Received-before) * time.Second / byteRate
		if m != nil {
			p.heard = now
			err = p.handle(m)
		}
		if errors.Is(err, wire.ErrProtocol) {
			p.dismiss(err.Error())
		} else if err != nil {
			p.disconnect()
		} else if m == nil {
			break
		}
	}
	switch silent := now - p.heard; {
	case p.channel != nil && silent > silenceLimit:
		p.disconnect()
	case p.channel == nil && silent > seatTime:
		p.leave("has left: the connection was lost")
	}
}

func (p *peer) handle(m *wire.Message) error {
	switch {
	case m.Input != nil:
		p.takeInput(m.Input)
	case m.Ask != nil && m.Ask.Pack && p.phase == welcomed:
		p.phase, p.file = sentPack, p.host.options.Pack
	case m.Ask != nil && !m.Ask.Pack && p.phase <= sentPack:
		p.resume(m.Ask)
	case m.Differs != nil:
		p.differs(m.Differs)
	case m.Bye != nil && m.Bye.Reason != "":
		p.leave("has left: " + m.Bye.Reason)
	case m.Bye != nil:
		p.leave("has left")
	default:
		return wire.Violation("a message out of turn")
	}
	return nil
}

// resume goes on from the game that the guest has, if it can.
func (p *peer) resume(ask *wire.Ask) {
	if ask.Epoch != p.host.epoch || !p.host.canFollow(ask.Played) {
		p.needGame()
		return
	}
	p.phase = following
	p.sent, p.played = ask.Played, ask.Played
}

func (p *peer) needGame() {
	now := p.host.now
	p.starts = slices.DeleteFunc(p.starts, func(at time.Duration) bool { return now-at > startsTime })
	p.starts = append(p.starts, now)
	p.phase = wantsGame
	if len(p.starts) > maxStarts {
		p.dismiss(fmt.Sprintf("the game had to be sent to it more than %d times in a minute", maxStarts))
	}
}

func (p *peer) start(origin []byte) {
	h := p.host
	p.tell(wire.Message{Start: &wire.Start{Epoch: h.epoch, Played: h.played, Size: len(origin), Report: p.report}})
	p.phase, p.file = following, origin
	p.sent, p.played = h.played, h.played
	p.sentEnd, p.report = false, ""
}

func (p *peer) differs(d *wire.Differs) {
	h := p.host
	if p.phase != following || d.Epoch != h.epoch {
		return // the game is on its way already
	}
	check := h.lastCheck
	if s := h.step(d.Step); s != nil && s.check != nil {
		check = s.check
	}
	p.report = fmt.Sprintf("the game of %v differed from the host's", p)
	if check != nil {
		for i := range check.Parts { // as the guest's have been
			check.Parts[i].Name = wire.Clean(check.Parts[i].Name, 2*wire.MaxName)
		}
		own := check.Parts[:min(len(check.Parts), wire.MaxParts)]
		p.report += fmt.Sprintf(" at tick %d%s", check.Ticks, snapshot.WhatDiffers(own, d.Parts))
	}
	h.Resyncs++
	h.options.Notify("%s; it is being sent the host's", p.report)
	p.needGame()
}

func (p *peer) takeInput(in *wire.Input) {
	h := p.host
	p.fileTaken = min(in.Received, p.fileSent)
	if in.Played >= 0 && p.phase == following {
		p.played = max(p.played, min(in.Played, p.sent))
		if !p.loaded {
			p.loaded, p.loadedAt = true, h.now
			h.options.Notify("%v has joined", p)
		}
	}
	if len(p.jitter.lags) == 0 { // each connection's changes start from nothing
		p.hands.levels = input.Levels{}
	}
	p.jitter.arrived(stampTime(in.Stamp), h.arrival)
	p.waiting = append(p.waiting, in)
	if !p.playing || h.now-h.stepAt > stallTime { // no step is coming to take it
		p.applyWaiting(len(p.waiting))
		p.hands.news, p.hands.stale = nil, true
	}
}

func stampTime(stamp int64) time.Duration { return time.Duration(stamp) * time.Millisecond }

func (p *peer) applyWaiting(count int) {
	for _, in := range p.waiting[:count] {
		for _, e := range wire.Unpack(in.Events) {
			p.hands.apply(e)
		}
	}
	p.waiting = p.waiting[count:]
}

func (p *peer) isReadyToPlay() bool {
	h := p.host
	p.playing = p.playing || p.loaded && (h.played-p.played <= nearSteps || h.now-p.loadedAt >= catchUpTime)
	return p.playing
}

// appendInput appends the events that are due.
func (p *peer) appendInput(events []input.Event, state *input.State) []input.Event {
	h := p.host
	due, room := 0, wire.MaxEvents
	for _, in := range p.waiting {
		room -= len(in.Events)
		if room < 0 || p.jitter.lateness(stampTime(in.Stamp), h.now) < -Tick/2 {
			break
		}
		due++
		p.echo, p.echoStep = in.Stamp, h.played+1
	}
	p.applyWaiting(due)
	if p.channel == nil || h.now-p.heard > stallTime {
		return p.hands.appendBlank(events, p.seat, state)
	}
	return p.hands.appendNews(events, p.seat, state)
}

func (p *peer) send() {
	h := p.host
	if p.channel == nil {
		return
	}
	for len(p.file) > 0 && p.fileSent-p.fileTaken < fileWindow {
		size := min(len(p.file), wire.ChunkSize)
		p.tell(wire.Message{Chunk: p.file[:size]})
		p.file = p.file[size:]
		p.fileSent += int64(size)
	}
	if p.phase == following && len(p.file) == 0 {
		p.sendSteps()
	}
	if p.channel != nil && h.now-p.sentAt >= heartbeat {
		p.tell(wire.Message{Idle: &wire.Idle{Awaited: h.Awaited(), Paused: h.Awaited() == 0 && h.now-h.stepAt > stallTime}})
	}
}

func (p *peer) sendSteps() {
	h := p.host
	if !h.canFollow(p.sent) {
		p.needGame()
		return
	}
	for p.sent < min(h.played, p.played+stepWindow) {
		p.sent++
		next := h.step(p.sent).Step
		if p.sent == p.echoStep {
			next.Echo = p.echo
		}
		p.tell(wire.Message{Step: &next})
	}
	if h.end != nil && p.sent == h.played && !p.sentEnd {
		p.sentEnd = true
		p.tell(wire.Message{End: h.end})
	}
}
