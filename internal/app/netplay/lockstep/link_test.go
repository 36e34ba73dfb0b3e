package lockstep_test

import (
	"errors"
	"math/rand/v2"
	"time"

	"github.com/umg/umg/internal/app/netplay/lockstep"
)

// latency is the least time that a message takes, each way. So the machines can each run for that
// long between exchanges, without missing anything.
const latency = 6 * lockstep.Tick // 100 ms

// packet is a message on its way, or the opening or the closing of a connection.
type packet struct {
	At           time.Duration
	Conn         int
	Data         []byte
	Open, Closed bool
}

// port is a machine's side of the network.
type port struct {
	now   time.Duration
	conns map[int]*conn
	out   []packet
}

// conn is a wire.Conn in simulated time.
type conn struct {
	port   *port
	id     int
	inbox  []packet
	closed bool
}

func (p *port) conn(id int) *conn {
	if p.conns == nil {
		p.conns = map[int]*conn{}
	}
	if p.conns[id] == nil {
		p.conns[id] = &conn{port: p, id: id}
	}
	return p.conns[id]
}

func (p *port) deliver(packets []packet) {
	for _, each := range packets {
		c := p.conn(each.Conn)
		c.inbox = append(c.inbox, each)
	}
}

func (p *port) take() (out []packet) {
	out, p.out = p.out, nil
	return out
}

func (c *conn) post(p packet) {
	p.At, p.Conn = c.port.now, c.id
	if !c.closed {
		c.port.out = append(c.port.out, p)
	}
}

func (c *conn) Send(data []byte) { c.post(packet{Data: data}) }

func (c *conn) Close() {
	c.post(packet{Closed: true})
	c.closed = true
}

func (c *conn) Receive() ([]byte, error) {
	if len(c.inbox) == 0 || c.inbox[0].At > c.port.now {
		return nil, nil
	}
	next := c.inbox[0]
	if next.Closed {
		return nil, errors.New("closed")
	}
	c.inbox = c.inbox[1:]
	return next.Data, nil
}

// line is the network between the host and one guest. As on TCP, nothing overtakes.
type line struct {
	random *rand.Rand
	jitter time.Duration
	// Nothing arrives before stalledUntil, and connections that open before downUntil are dead.
	stalledUntil, downUntil time.Duration
	// dead connections carry nothing.
	dead    map[int]bool
	current int
	// last is the latest arrival at the host, and at the guest.
	last [2]time.Duration
	// tapped, unless it is nil, gets all that is sent.
	tapped []byte
}

// carry gives packets their times of arrival.
func (l *line) carry(packets []packet, direction int) (arriving []packet) {
	for _, p := range packets {
		if p.Open {
			l.current = p.Conn
			l.dead[p.Conn] = p.At < l.downUntil
		}
		if l.dead[p.Conn] {
			continue
		}
		if l.tapped != nil {
			l.tapped = append(l.tapped, p.Data...)
		}
		p.At = max(p.At+latency+time.Duration(l.random.Int64N(int64(l.jitter)+1)), l.stalledUntil, l.last[direction])
		l.last[direction] = p.At
		arriving = append(arriving, p)
	}
	return arriving
}
