//go:build !js

package socket

import (
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/net/netutil"

	"github.com/umg/umg/internal/app/netplay/wire"
)

const (
	// maxSockets are open at once, whether or not they have become WebSockets.
	maxSockets    = 256
	maxHeaderSize = 8 << 10
	headerLimit   = 5 * time.Second
)

// Listener takes guests' connections.
type Listener struct {
	// Addresses are those that guests can reach it at, the likeliest first.
	Addresses []netip.AddrPort

	server   *http.Server
	mu       sync.Mutex
	accepted []wire.Conn
	closed   bool
}

// Listen takes an address of this machine. With none before the port, it takes them all.
func Listen(address string) (*Listener, error) {
	full, err := withPort(address)
	if err != nil {
		return nil, err
	}
	tcp, err := net.Listen("tcp", full)
	if cause, ok := errors.AsType[*net.OpError](err); ok {
		return nil, fmt.Errorf("cannot host on %s: %w; choose an address of this machine, and a port that is free", full, cause.Err)
	} else if err != nil {
		return nil, err
	}
	l := &Listener{Addresses: reachable(tcp.Addr().(*net.TCPAddr).AddrPort())}
	l.server = &http.Server{
		Handler: http.HandlerFunc(l.upgrade), ErrorLog: log.New(io.Discard, "", 0),
		ReadTimeout: headerLimit, WriteTimeout: headerLimit, MaxHeaderBytes: maxHeaderSize,
	}
	l.server.SetKeepAlivesEnabled(false)
	go func() { _ = l.server.Serve(netutil.LimitListener(tcp, maxSockets)) }()
	return l, nil
}

func reachable(bound netip.AddrPort) (addresses []netip.AddrPort) {
	if !bound.Addr().IsUnspecified() {
		return []netip.AddrPort{netip.AddrPortFrom(bound.Addr().Unmap(), bound.Port())}
	}
	own, _ := net.InterfaceAddrs() // with none, loopback is left
	for _, each := range own {
		if prefix, err := netip.ParsePrefix(each.String()); err == nil && prefix.Addr().Is4() && prefix.Addr().IsGlobalUnicast() {
			addresses = append(addresses, netip.AddrPortFrom(prefix.Addr(), bound.Port()))
		}
	}
	if len(addresses) == 0 {
		return []netip.AddrPort{netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), bound.Port())}
	}
	// Home routers hand out 192.168.x.x, while containers and tunnels tend to be in 172 and 10.
	slices.SortFunc(addresses, func(a, b netip.AddrPort) int { return b.Compare(a) })
	return addresses
}

func (l *Listener) upgrade(w http.ResponseWriter, r *http.Request) {
	// A web export may be served from anywhere. It is the key that lets a guest in.
	socket, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return
	}
	c := newConn()
	if l.offer(c) {
		c.serve(socket, wire.MaxFromGuest)
	}
	_ = socket.CloseNow()
}

func (l *Listener) offer(c *conn) (taken bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.closed {
		l.accepted = append(l.accepted, c)
	}
	return !l.closed
}

// Accepted returns the connections that have come since it was last called.
func (l *Listener) Accepted() (conns []wire.Conn) {
	l.mu.Lock()
	defer l.mu.Unlock()
	conns, l.accepted = l.accepted, nil
	return conns
}

// Close leaves open only the connections that have been handed over.
func (l *Listener) Close() {
	l.server.Close()
	l.mu.Lock()
	l.closed = true
	l.mu.Unlock()
	for _, c := range l.Accepted() {
		c.Close()
	}
}
