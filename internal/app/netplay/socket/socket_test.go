//go:build !js

package socket_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/umg/umg/internal/app/netplay/socket"
	"github.com/umg/umg/internal/app/netplay/wire"
)

func TestAddresses(t *testing.T) {
	for address, want := range map[string]string{
		"127.0.0.1:80": "ws://127.0.0.1:80", " localhost ": "ws://localhost:7460", "[::1]": "ws://[::1]:7460", "wss://localhost/umg": "wss://localhost/umg",
		"": "", ":7460": "", "::1": "", "localhost:port": "", "localhost:65536": "", "http://localhost:80": "", "me@localhost": "",
	} {
		if got, err := socket.URL(address); (err == nil) != (want != "") || err == nil && got != want {
			t.Errorf("%q gives %q, %v", address, got, err)
		}
	}
}

func await(t *testing.T, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("it never happened")
		}
	}
}

// connect returns both ends of a connection over loopback.
func connect(t *testing.T) (host, guest wire.Conn) {
	listener, err := socket.Listen("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	guest = socket.Dial("ws://" + listener.Addresses[0].String())
	await(t, func() bool {
		for _, conn := range listener.Accepted() {
			host = conn
		}
		return host != nil
	})
	t.Cleanup(host.Close)
	t.Cleanup(guest.Close)
	return host, guest
}

func readAll(t *testing.T, conn wire.Conn) (all []byte) {
	await(t, func() bool {
		data, err := conn.Receive()
		all = append(all, data...)
		return err != nil
	})
	return all
}

func TestWhatIsSentBeforeClosingArrives(t *testing.T) {
	host, guest := connect(t)
	guest.Send([]byte("never read"))
	for _, word := range []string{"a", "b", "c"} {
		host.Send([]byte(word))
	}
	host.Close()
	if got := readAll(t, guest); string(got) != "abc" {
		t.Errorf("got %q", got)
	}
}

func TestAMessageOverTheLimitEndsTheConnection(t *testing.T) {
	host, guest := connect(t)
	guest.Send(make([]byte, wire.MaxFromGuest))
	guest.Send(bytes.Repeat([]byte{1}, wire.MaxFromGuest+1))
	if got := readAll(t, host); len(got) != wire.MaxFromGuest {
		t.Errorf("got %d bytes", len(got))
	}
}
