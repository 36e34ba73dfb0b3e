package socket

import (
	"errors"
	"net/netip"
	"syscall/js"

	"github.com/umg/umg/internal/app/netplay/wire"
)

// maxUnread bounds the bytes that wait to be read, as a page cannot hold a sender back.
const maxUnread = 16 * wire.MaxFromHost

// conn is the browser's own WebSocket.
type conn struct {
	socket    js.Value
	listeners map[string]js.Func
	inbox     [][]byte
	unread    int
	err       error
}

// Dial connects in the background to what [URL] has returned.
func Dial(url string) (dialed wire.Conn) {
	c := &conn{listeners: map[string]js.Func{}}
	dialed = c
	defer func() {
		if recover() != nil { // the constructor throws
			c.err = errors.New("the browser refuses the address; a page that came over https can only join a wss:// one")
		}
	}()
	c.socket = js.Global().Get("WebSocket").New(url)
	c.socket.Set("binaryType", "arraybuffer")
	closed := errors.New("no game answered; check the address, and that no firewall is in the way")
	c.on("onopen", func(js.Value) { closed = errClosed })
	c.on("onclose", func(js.Value) { c.err = closed })
	c.on("onerror", func(js.Value) { c.err = closed })
	c.on("onmessage", c.take)
	return c
}

func (c *conn) on(property string, listener func(event js.Value)) {
	c.listeners[property] = js.FuncOf(func(_ js.Value, args []js.Value) any {
		listener(args[0])
		return nil
	})
	c.socket.Set(property, c.listeners[property])
}

func (c *conn) take(event js.Value) {
	buffer := event.Get("data")
	if !buffer.InstanceOf(js.Global().Get("ArrayBuffer")) {
		c.Close()
		return
	}
	array := js.Global().Get("Uint8Array").New(buffer)
	size := array.Length()
	if size == 0 || size > wire.MaxFromHost || c.unread+size > maxUnread {
		c.Close()
		return
	}
	data := make([]byte, size)
	js.CopyBytesToGo(data, array)
	c.inbox = append(c.inbox, data)
	c.unread += size
}

func (c *conn) Send(data []byte) {
	if c.err == nil {
		array := js.Global().Get("Uint8Array").New(len(data))
		js.CopyBytesToJS(array, data)
		c.socket.Call("send", array)
	}
}

func (c *conn) Receive() ([]byte, error) {
	if len(c.inbox) == 0 {
		return nil, c.err
	}
	data := c.inbox[0]
	c.inbox = c.inbox[1:]
	c.unread -= len(data)
	return data, nil
}

func (c *conn) Close() {
	for property, listener := range c.listeners {
		c.socket.Set(property, nil)
		listener.Release()
	}
	if len(c.listeners) > 0 {
		c.socket.Call("close")
	}
	c.listeners, c.err = nil, errClosed
}

// Flush has nothing to wait for: the browser sends what is left.
func Flush() {}

// Listener cannot be had in a browser.
type Listener struct{ Addresses []netip.AddrPort }

// Listen fails.
func Listen(string) (*Listener, error) {
	return nil, errors.New("a browser can join a game, but not host one")
}

// Accepted returns nothing.
func (*Listener) Accepted() []wire.Conn { return nil }

// Close does nothing.
func (*Listener) Close() {}
