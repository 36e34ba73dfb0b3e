package examples_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// outside is a copy of an example as an engine developer's own Go module, where it can reach only exported names.
type outside struct {
	t           *testing.T
	dir, binary string
}

func build(t *testing.T, example string) outside {
	root, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	o := outside{t: t, dir: t.TempDir()}
	o.binary = filepath.Join(o.dir, example+".exe")
	if err := os.CopyFS(o.dir, os.DirFS(example)); err != nil {
		t.Fatal(err)
	}
	o.run("go", "mod", "init", "example.com/"+example)
	o.run("go", "work", "init", ".", root)
	o.run("go", "build", "-ldflags=-w", "-o", o.binary, ".")
	return o
}

func (o outside) run(command ...string) string {
	o.t.Helper()
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Env = o.dir, append(os.Environ(), "UMG_HOME="+o.dir, "GOWORK=")
	output, err := cmd.CombinedOutput()
	if err != nil {
		o.t.Fatalf("%v: %v\n%s", command, err, output)
	}
	return string(output)
}

func TestWeather(t *testing.T) {
	o := build(t, "weather")
	if output := o.run(o.binary, "run", "storm", "--headless", "--ticks", "60"); !strings.Contains(output, "a sail of 3 reached 18.0") {
		t.Errorf("the wind did not blow:\n%s", output)
	}
	o.run(o.binary, "types", "storm", "-o", "editor")
	var definitions strings.Builder
	paths, _ := filepath.Glob(filepath.Join(o.dir, "editor", ".umg", "types", "*.lua"))
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		definitions.Write(text)
	}
	for _, want := range []string{"weather.strike(target, bolts)", "weather:struck", "main.Gauge", "peak"} {
		if !strings.Contains(definitions.String(), want) {
			t.Errorf("umg types left out %s", want)
		}
	}
}

func TestLightning(t *testing.T) {
	o := build(t, "lightning")
	o.run(o.binary, "check", "tesla")
	o.run(o.binary, "run", "tesla", "--headless", "--ticks", "120", "--check-saves", "40")
}

func TestCabinet(t *testing.T) { build(t, "cabinet") }
