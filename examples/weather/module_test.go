package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestAsASeparateModule builds the example as an engine developer's own module,
// where Go lets it reach only exported names.
func TestAsASeparateModule(t *testing.T) {
	here, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(here)); err != nil {
		t.Fatal(err)
	}
	run := func(command ...string) string {
		cmd := exec.Command(command[0], command[1:]...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "UMG_HOME="+dir, "GOWORK=")
		output, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %v\n%s", command, err, output)
		}
		return string(output)
	}
	run("go", "mod", "init", "example.com/weather")
	run("go", "work", "init", ".", filepath.Join(here, "..", ".."))
	binary := filepath.Join(dir, "weather.exe")
	run("go", "build", "-o", binary, ".")

	if output := run(binary, "run", "storm", "--headless", "--ticks", "60"); !strings.Contains(output, "a sail of 3 reached 18.0") {
		t.Errorf("the wind did not blow:\n%s", output)
	}
	run(binary, "types", "storm", "-o", "editor")
	var definitions strings.Builder
	paths, _ := filepath.Glob(filepath.Join(dir, "editor", ".umg", "types", "*.lua"))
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
