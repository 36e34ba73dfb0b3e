package wasmopt

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/umg/umg/internal/dev/needs"
)

func run(t *testing.T, env []string, words ...string) string {
	command := exec.Command(words[0], words[1:]...)
	command.Env = env
	printed, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", words, err, printed)
	}
	return strings.TrimSpace(string(printed))
}

// The whole engine is tried too, by the replay that cmd/cli verifies in a web export.
func TestAwkwardCodeDoesTheSame(t *testing.T) {
	node := needs.Program(t, "node")
	glue := run(t, nil, "go", "env", "GOROOT") + "/lib/wasm/wasm_exec_node.js"
	for _, flags := range []string{"-ldflags=", "-ldflags=-s"} {
		path := filepath.Join(t.TempDir(), "awkward.wasm")
		run(t, append(os.Environ(), "GOOS=js", "GOARCH=wasm"), "go", "build", flags, "-o", path, "./testdata/awkward")
		play := func() string { return run(t, []string{"TZ=UTC"}, node, glue, path) }
		want := play()
		module, _ := os.ReadFile(path)
		optimized, err := Optimize(module)
		if err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, optimized, 0o666); err != nil {
			t.Fatal(err)
		}
		if got := play(); got != want || !strings.HasSuffix(got, "done") {
			t.Errorf("with %s, got:\n%s\nwant:\n%s", flags, got, want)
		}
		if rewritten, all := countRewritten(module); rewritten < all*9/10 {
			t.Errorf("only %d of %d functions have the shape that is expected; has Go changed how it writes them?", rewritten, all)
		}
	}
}

func countRewritten(module []byte) (rewritten, all int) {
	sections, _ := split(module)
	for _, s := range sections {
		r := &reader{rest: s.body}
		for r.unsigned(); s.id == codeSection && r.more(); all++ {
			if f, ok := decode(r.sized()); ok && startsWith(f.code, prologue) {
				if _, ok := findGraph(f.code[len(prologue):]); ok {
					rewritten++
				}
			}
		}
	}
	return rewritten, all
}

func TestDamagedModulesAreRefused(t *testing.T) {
	for _, module := range []string{"", "MZ", Magic + "\x0a\x09\x01", Magic + "\x0a\x03\x01\x7f\x00"} {
		if _, err := Optimize([]byte(module)); err == nil {
			t.Errorf("%q was taken", module)
		}
	}
}
