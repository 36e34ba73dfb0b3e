package socket_test

import (
	"bytes"
	"flag"
	"os/exec"
	"slices"
	"testing"
	"time"

	"github.com/umg/umg/internal/app/netplay/socket"
	"github.com/umg/umg/internal/app/netplay/wire"
	"github.com/umg/umg/internal/dev/needs"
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
	for deadline := time.Now().Add(5 * time.Minute); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("it never happened")
		}
	}
}

// accept listens on loopback, and returns the connection that dial makes.
func accept(t *testing.T, dial func(url string)) (host wire.Conn) {
	listener, err := socket.Listen("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	dial("ws://" + listener.Addresses[0].String())
	await(t, func() bool {
		for _, conn := range listener.Accepted() {
			host = conn
		}
		return host != nil
	})
	t.Cleanup(host.Close)
	return host
}

func connect(t *testing.T) (host, guest wire.Conn) {
	host = accept(t, func(url string) { guest = socket.Dial(url) })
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

var echoURL = flag.String("echo", "", "the host whose first message TestEcho sends back")

// TestEcho is the guest of the test below.
func TestEcho(t *testing.T) {
	if *echoURL == "" {
		t.Skip("another test runs it")
	}
	guest := socket.Dial(*echoURL)
	await(t, func() bool {
		data, err := guest.Receive()
		if data != nil {
			guest.Send(data)
		}
		return err != nil
	})
}

func TestTheBrowsersSocketReachesAHost(t *testing.T) {
	words := slices.Insert(needs.OnWasm(t, "."), 1, "--experimental-websocket")
	var guest *exec.Cmd
	var printed bytes.Buffer
	host := accept(t, func(url string) {
		guest = exec.CommandContext(t.Context(), words[0], append(words[1:], "-test.run", "TestEcho", "-echo", url)...)
		guest.Env, guest.Stdout, guest.Stderr = needs.BareEnvironment, &printed, &printed
		if err := guest.Start(); err != nil {
			t.Fatal(err)
		}
	})
	sent := bytes.Repeat([]byte{0, 255, 7}, 10_000)
	host.Send(sent)
	await(t, func() bool {
		got, err := host.Receive()
		if got != nil && !bytes.Equal(got, sent) || err != nil {
			t.Fatalf("got %d bytes, %v", len(got), err)
		}
		return got != nil
	})
	host.Close()
	if err := guest.Wait(); err != nil {
		t.Errorf("%v\n%s", err, &printed)
	}
}
