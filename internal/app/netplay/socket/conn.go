//go:build !js

package socket

import (
	"context"
	"errors"
	"fmt"
	"net"
	"sync"
	"syscall"
	"time"

	"github.com/coder/websocket"

	"github.com/umg/umg/internal/app/netplay/wire"
)

const (
	// inboxSize messages may wait to be read. Then TCP holds the sender back.
	inboxSize = 64
	// outboxSize is more than the protocol's windows let out, so a peer that fills it has stopped reading.
	outboxSize = 4096
	dialLimit  = 10 * time.Second
	// closeLimit is how long the last messages get to go out.
	closeLimit = 2 * time.Second
	// refusedOnWindows is WSAECONNREFUSED, which syscall.ECONNREFUSED is not.
	refusedOnWindows = syscall.Errno(10061)
)

// conn is a [wire.Conn] with a goroutine for each direction.
type conn struct {
	inbox, outbox chan []byte
	// err is set before inbox is closed.
	err    error
	ctx    context.Context
	abort  context.CancelFunc
	closed bool
}

func newConn() *conn {
	c := &conn{inbox: make(chan []byte, inboxSize), outbox: make(chan []byte, outboxSize)}
	c.ctx, c.abort = context.WithCancel(context.Background())
	return c
}

// closing counts the connections that have been closed and are still sending.
var closing sync.WaitGroup

// Flush waits, for a moment at most, until closed connections have sent their last. Call it before exiting.
func Flush() { closing.Wait() }

// Dial connects in the background to what [URL] has returned.
func Dial(url string) wire.Conn {
	c := newConn()
	go func() {
		limited, cancel := context.WithTimeout(c.ctx, dialLimit)
		defer cancel()
		socket, response, err := websocket.Dial(limited, url, nil) //nolint:bodyclose // the library closes it
		if err != nil {
			c.err = whyNot(err, response != nil)
			close(c.inbox)
			c.abort()
			return
		}
		c.serve(socket, wire.MaxFromHost)
	}()
	return c
}

func whyNot(err error, answered bool) error {
	cause, isNetwork := errors.AsType[*net.OpError](err)
	switch {
	case answered, errors.Is(err, syscall.ECONNREFUSED), errors.Is(err, refusedOnWindows):
		return wire.ErrNoHost
	case isNetwork:
		return fmt.Errorf("%w; check the address and the network", cause.Err)
	}
	return errors.New("no game answered; check the address, and that no firewall is in the way")
}

func (c *conn) serve(socket *websocket.Conn, limit int64) {
	defer c.abort()
	defer func() { _ = socket.CloseNow() }()
	socket.SetReadLimit(limit)
	go c.read(socket)
	for data := range c.outbox {
		if socket.Write(c.ctx, websocket.MessageBinary, data) != nil {
			_ = socket.CloseNow() // which ends the reading, after what has come
		}
	}
	// Without the closing handshake, unread data would reset the connection and lose the last messages.
	_ = socket.Close(websocket.StatusNormalClosure, "")
}

func (c *conn) read(socket *websocket.Conn) {
	defer close(c.inbox)
	c.err = errClosed
	for {
		_, data, err := socket.Read(c.ctx)
		if err != nil || len(data) == 0 {
			return
		}
		select {
		case c.inbox <- data:
		case <-c.ctx.Done():
			return
		}
	}
}

func (c *conn) Send(data []byte) {
	if c.closed {
		return
	}
	select {
	case c.outbox <- data:
	default:
		c.abort()
	}
}

func (c *conn) Receive() ([]byte, error) {
	select {
	case data, open := <-c.inbox:
		if !open {
			return nil, c.err
		}
		return data, nil
	default:
		return nil, nil
	}
}

func (c *conn) Close() {
	if c.closed {
		return
	}
	c.closed = true
	close(c.outbox)
	closing.Go(func() {
		defer time.AfterFunc(closeLimit, c.abort).Stop()
		for range c.inbox { //nolint:revive // the peer's goodbye is behind these
		}
		<-c.ctx.Done()
	})
}
