// Package chromium lets a test drive a page in a real browser, which can reach only loopback.
// It speaks the DevTools protocol over a pipe. Start at chromium.go.
package chromium

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/umg/umg/internal/dev/needs"
)

// patience is generous, as WebGL is drawn by the processor.
const patience = 3 * time.Minute

// Params are those of a command.
type Params = map[string]any

// Page is the only tab of a browser with a new profile.
type Page struct {
	t        testing.TB
	commands *os.File
	replies  chan message
	session  string
	lastID   int

	mu      sync.Mutex
	console []string
	seen    int // how much of the console has been waited past
}

type message struct {
	ID     int
	Method string
	Result json.RawMessage
	Error  *struct{ Message string }
	Params struct {
		Args             []struct{ Value any }
		ExceptionDetails struct{ Exception struct{ Description string } }
	}
}

// Start opens a blank page, and closes it when the test ends.
func Start(t testing.TB) *Page {
	browser := exec.Command(needs.Program(t, "chromium"), "--headless", "--disable-gpu", "--enable-unsafe-swiftshader", "--disable-quic",
		"--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-dev-shm-usage",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--remote-debugging-pipe")
	if os.Geteuid() == 0 {
		browser.Args = append(browser.Args, "--no-sandbox")
	}
	// Not t.TempDir, which fails the test if one of the browser's processes is still writing there.
	profile, err := os.MkdirTemp("", "chromium")
	p := &Page{t: t, replies: make(chan message, 1)}
	p.must(err)
	browser.Args = append(browser.Args, "--user-data-dir="+profile)
	theirCommands, commands, err := os.Pipe()
	p.must(err)
	replies, theirReplies, err := os.Pipe()
	p.must(err)
	browser.ExtraFiles, p.commands = []*os.File{theirCommands, theirReplies}, commands
	p.must(browser.Start())
	theirCommands.Close()
	theirReplies.Close()
	go p.listen(replies)
	t.Cleanup(func() {
		commands.Close() // it leaves when its pipe ends
		defer time.AfterFunc(10*time.Second, func() { _ = browser.Process.Kill() }).Stop()
		_ = browser.Wait()
		os.RemoveAll(profile)
	})

	var made struct{ TargetID, SessionID string }
	p.must(json.Unmarshal(p.Call("Target.createTarget", Params{"url": "about:blank"}), &made))
	p.must(json.Unmarshal(p.Call("Target.attachToTarget", Params{"targetId": made.TargetID, "flatten": true}), &made))
	p.session = made.SessionID
	p.Call("Runtime.enable", nil)
	p.Call("Page.enable", nil)
	return p
}

func (p *Page) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatalf("%v\nThe console:\n%s", err, p.Console())
	}
}

func (p *Page) listen(pipe *os.File) {
	defer pipe.Close()
	defer close(p.replies)
	for messages := bufio.NewReader(pipe); ; {
		text, err := messages.ReadBytes(0)
		var m message
		if err != nil || json.Unmarshal(text[:len(text)-1], &m) != nil {
			return
		}
		switch {
		case m.ID != 0:
			p.replies <- m
		case m.Method == "Runtime.exceptionThrown":
			p.log("uncaught: " + m.Params.ExceptionDetails.Exception.Description)
		case m.Method == "Runtime.consoleAPICalled" && len(m.Params.Args) > 0:
			p.log(fmt.Sprint(m.Params.Args[len(m.Params.Args)-1].Value))
		}
	}
}

func (p *Page) log(line string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.console = append(p.console, line)
}

// Console returns all that the page has logged, and what it has left uncaught.
func (p *Page) Console() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return strings.Join(p.console, "\n")
}

// Call sends a command, and returns its result.
func (p *Page) Call(method string, params Params) json.RawMessage {
	p.t.Helper()
	result, err := p.call(method, params)
	p.must(err)
	return result
}

func (p *Page) call(method string, params Params) (json.RawMessage, error) {
	p.lastID++
	command, _ := json.Marshal(struct {
		ID      int    `json:"id"`
		Session string `json:"sessionId,omitempty"`
		Method  string `json:"method"`
		Params  Params `json:"params,omitempty"`
	}{p.lastID, p.session, method, params})
	if _, err := p.commands.Write(append(command, 0)); err != nil {
		return nil, err
	}
	select {
	case reply, ok := <-p.replies:
		if !ok {
			return nil, fmt.Errorf("%s: the browser has gone", method)
		} else if reply.Error != nil {
			return nil, fmt.Errorf("%s: %s", method, reply.Error.Message)
		}
		return reply.Result, nil
	case <-time.After(patience):
		return nil, fmt.Errorf("%s: no answer", method)
	}
}

// Open goes to an address.
func (p *Page) Open(address string) {
	p.t.Helper()
	p.Call("Page.navigate", Params{"url": address})
}

// Eval returns the value of an expression, or of its promise.
func (p *Page) Eval(expression string) any {
	p.t.Helper()
	value, err := p.eval(expression)
	p.must(err)
	return value
}

func (p *Page) eval(expression string) (any, error) {
	var outcome struct {
		Result struct {
			Value       any
			Description string
		}
		ExceptionDetails any
	}
	result, err := p.call("Runtime.evaluate", Params{"expression": expression, "returnByValue": true, "awaitPromise": true})
	if err == nil {
		err = json.Unmarshal(result, &outcome)
	}
	if outcome.ExceptionDetails != nil {
		err = fmt.Errorf("%s: %s", expression, outcome.Result.Description)
	}
	return outcome.Result.Value, err
}

// Until waits for a condition.
func (p *Page) Until(what string, holds func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.must(fmt.Errorf("waited in vain for: %s", what))
		}
	}
}

// Await waits for an expression to be true. It may fail meanwhile, as when the page is loading.
func (p *Page) Await(expression string) {
	p.t.Helper()
	p.Until(expression, func() bool {
		value, _ := p.eval(expression)
		return value == true
	})
}

// AwaitLine waits for a line of the console, later than the last that it found, and returns its submatches.
func (p *Page) AwaitLine(pattern string) (found []string) {
	p.t.Helper()
	wanted := regexp.MustCompile(pattern)
	p.Until(pattern, func() bool {
		p.mu.Lock()
		defer p.mu.Unlock()
		for ; found == nil && p.seen < len(p.console); p.seen++ {
			found = wanted.FindStringSubmatch(p.console[p.seen])
		}
		return found != nil
	})
	return found
}

// Press taps the key that has a code such as "KeyD".
func (p *Page) Press(code string) {
	p.t.Helper()
	for _, kind := range []string{"rawKeyDown", "keyUp"} {
		p.Call("Input.dispatchKeyEvent", Params{"type": kind, "code": code, "key": code})
	}
}

// Click uses the left button.
func (p *Page) Click(x, y float64) {
	p.t.Helper()
	for _, kind := range []string{"mouseMoved", "mousePressed", "mouseReleased"} {
		p.Call("Input.dispatchMouseEvent", Params{"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1})
	}
}

// Centre returns that of the element that a selector finds.
func (p *Page) Centre(selector string) (x, y float64) {
	p.t.Helper()
	box := p.Eval(fmt.Sprintf("document.querySelector(%q).getBoundingClientRect().toJSON()", selector)).(map[string]any)
	return box["x"].(float64) + box["width"].(float64)/2, box["y"].(float64) + box["height"].(float64)/2
}

// Screenshot returns what the page shows.
func (p *Page) Screenshot() image.Image {
	p.t.Helper()
	var shot struct{ Data []byte }
	p.must(json.Unmarshal(p.Call("Page.captureScreenshot", nil), &shot))
	picture, err := png.Decode(bytes.NewReader(shot.Data))
	p.must(err)
	return picture
}
