package cli_test

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// running is a game whose output a test follows line by line.
type running struct {
	t     *testing.T
	cmd   *exec.Cmd
	lines chan string
	seen  []string
}

func follow(t *testing.T, cmd *exec.Cmd) *running {
	r := &running{t: t, cmd: cmd, lines: make(chan string, 10_000)}
	output, err := cmd.StdoutPipe()
	if cmd.Stderr = cmd.Stdout; err != nil || cmd.Start() != nil {
		t.Fatalf("cannot start %v", cmd)
	}
	go func() {
		defer close(r.lines)
		for scanner := bufio.NewScanner(output); scanner.Scan(); {
			r.lines <- scanner.Text()
		}
	}()
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	return r
}

// expect skips to the next line that contains text.
func (r *running) expect(text string) string {
	r.t.Helper()
	for deadline := time.After(30 * time.Second); ; {
		select {
		case line, open := <-r.lines:
			if r.seen = append(r.seen, line); strings.Contains(line, text) {
				return line
			} else if open {
				continue
			}
		case <-deadline:
		}
		r.t.Fatalf("%q never came, after:\n%s", text, strings.Join(r.seen[max(len(r.seen)-30, 0):], "\n"))
	}
}

// stop interrupts the game, and returns its line of --json.
func (r *running) stop() string {
	r.t.Helper()
	_ = r.cmd.Process.Signal(os.Interrupt)
	return r.expect(`"hash"`)
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

// saveByRename saves as most editors do.
func saveByRename(t *testing.T, path, text string) {
	t.Helper()
	writeFile(t, path+".new~", text)
	if err := os.Rename(path+".new~", path); err != nil {
		t.Fatal(err)
	}
}

// wait reads the rest of the output, and returns how the game ended.
func (r *running) wait() error {
	defer time.AfterFunc(30*time.Second, func() { _ = r.cmd.Process.Kill() }).Stop()
	for line := range r.lines {
		r.seen = append(r.seen, line)
	}
	return r.cmd.Wait()
}
