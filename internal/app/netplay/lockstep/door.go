package lockstep

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/umg/umg/internal/app/netplay/wire"
)

const (
	// maxCallers is how many connections may be yet to show the key. One more ends the oldest.
	maxCallers = 32
	helloLimit = 10 * time.Second
	// guessGap follows each wrong key. No other is looked at until it has passed.
	guessGap = 100 * time.Millisecond
)

// door holds the connections that have not shown the key.
type door struct {
	key       *wire.Key
	callers   []caller
	nextGuess time.Duration
}

type caller struct {
	*wire.Channel
	since time.Duration
}

func (d *door) accept(conn wire.Conn, now time.Duration) {
	if len(d.callers) == maxCallers {
		d.callers[0].Close()
		d.callers = d.callers[1:]
	}
	d.callers = append(d.callers, caller{wire.Greet(conn, d.key), now})
}

func (d *door) poll(now time.Duration, admit func(*wire.Channel, *wire.Hello)) {
	d.callers = slices.DeleteFunc(d.callers, func(c caller) bool {
		if now < d.nextGuess {
			return false
		}
		m, err := c.Receive()
		switch {
		case m != nil && m.Hello != nil:
			admit(c.Channel, m.Hello)
			return true
		case errors.Is(err, wire.ErrWrongKey):
			d.nextGuess = now + guessGap
		case m == nil && err == nil && now-c.since < helloLimit:
			return false
		}
		c.Close()
		return true
	})
}

func (d *door) close() {
	for _, c := range d.callers {
		c.Close()
	}
	d.callers = nil
}

// admit seats one who has shown the key.
func (h *Host) admit(channel *wire.Channel, hello *wire.Hello) {
	for p := range h.guests {
		if p.token == hello.Token {
			p.connect(channel)
			return
		}
	}
	seat := h.seatFor(hello)
	if seat == 0 {
		channel.Send(wire.Message{Bye: &wire.Bye{Reason: fmt.Sprintf("the game is full: it is for %d", len(h.peers)-1)}})
		channel.Close()
		return
	}
	p := &peer{host: h, seat: seat, name: hello.Name, token: hello.Token, hands: hands{stale: true}}
	if old := h.peers[seat]; old != nil {
		old.leave("has left")
		p.ousts = old.playing
	}
	h.peers[seat] = p
	p.connect(channel)
}

// seatFor returns 0 if there is none. A seat whose connection is lost goes first to one of the
// same name, who has likely started umg again, and to anyone else only if no other is free.
func (h *Host) seatFor(hello *wire.Hello) int {
	for _, suits := range []func(*peer) bool{
		func(p *peer) bool { return p != nil && p.channel == nil && p.name == hello.Name },
		func(p *peer) bool { return p == nil },
		func(p *peer) bool { return p.channel == nil },
	} {
		const first = 2
		if at := slices.IndexFunc(h.peers[first:], suits); at >= 0 {
			return first + at
		}
	}
	return 0
}
