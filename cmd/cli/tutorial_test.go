package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var fencedBlock = regexp.MustCompile("(?ms)^```(\\w+)(?: title=\"(.*?)\")?\n(.*?)^```$")

// reader follows the tutorial in a folder, with no display.
type reader struct {
	*testing.T
	dir, home string
	commands  []string
}

// TestTutorial saves each lua block, applies each diff, and runs each console block,
// whose output must be as shown. There, "..." stands for any output of a command that succeeds.
func TestTutorial(t *testing.T) {
	t.Parallel()
	r := &reader{T: t, dir: t.TempDir(), home: t.TempDir()}
	for _, block := range fencedBlock.FindAllStringSubmatch(r.read("../../docs/tutorial.md"), -1) {
		switch language, file, text := block[1], filepath.Join(r.dir, block[2]), block[3]; language {
		case "lua":
			r.write(file, text)
		case "diff":
			before, after, _ := strings.Cut(text[1:], "\n+")
			r.write(file, strings.Replace(r.read(file), before+"\n", after, 1))
		case "console":
			for _, step := range strings.Split("\n"+text, "\n$ ")[1:] {
				command, output, _ := strings.Cut(step, "\n")
				r.run(strings.Fields(command), strings.TrimSpace(output))
			}
		default:
			t.Fatalf("a %s block cannot be followed", language)
		}
	}
	if followed := strings.Join(r.commands, " "); !regexp.MustCompile(`^new .*test .*pack run export$`).MatchString(followed) {
		t.Errorf("the tutorial ran only: %s", followed)
	}
}

func TestSampleTestInTheToolsPage(t *testing.T) {
	r := &reader{T: t, dir: t.TempDir(), home: t.TempDir()}
	r.run([]string{"umg", "new", "sample"}, "...")
	block := fencedBlock.FindStringSubmatch(r.read("../../docs/tools.md"))
	r.write(filepath.Join(r.dir, "sample", block[2]), block[3])
	r.run([]string{"umg", "test", "sample", "--run", "turret"}, "1 passed, 0 failed")
}

func (r *reader) read(file string) string {
	text, err := os.ReadFile(file)
	if err != nil {
		r.Fatal(err)
	}
	return string(text)
}

func (r *reader) write(file, text string) {
	if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
		r.Fatal(err)
	}
}

func (r *reader) run(words []string, want string) {
	if words[0] == "cd" {
		r.dir = filepath.Join(r.dir, words[1])
		return
	}
	r.commands = append(r.commands, words[1])
	if words[1] == "export" { // TestWebExport has a runtime and a browser for it
		words = []string{"umg", "check", "."}
	}
	if words[1] == "run" {
		words = append(words, "--ticks", "30") // in place of closing the window
	}
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir, cmd.Env = r.dir, append(os.Environ(), "UMG_HOME="+r.home, "DISPLAY=", "WAYLAND_DISPLAY=")
	output, err := cmd.CombinedOutput()
	got := strings.TrimSpace(string(output))
	if (err != nil) != strings.Contains(want, "error: ") || want != "..." && got != want {
		r.Fatalf("%s: error %v, output:\n%s\nwant:\n%s", words, err, got, want)
	}
}
