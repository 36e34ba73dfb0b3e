package project_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/umg/umg"
)

const sampleTicks = 150

var (
	// A block with more after "lua", such as a title, is a file that its page's own test runs.
	luaSample = regexp.MustCompile("(?ms)^```lua\n(.*?)^```")
	goSample  = regexp.MustCompile("(?ms)^```go title=\"(.*?)\"\n(.*?)^```")
	modSample = regexp.MustCompile("(?ms)^```(?:lua|json) title=\"(examples/.*?)\"\n(.*?)^```")
	link      = regexp.MustCompile(`\]\(([^)#:]+)(#[^)]*)?\)`)
)

func eachPage(t *testing.T, check func(t *testing.T, path, text string)) {
	pages := []string{root + "/README.md"}
	err := filepath.WalkDir(root+"/docs", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".md") {
			pages = append(pages, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range pages {
		t.Run(filepath.Base(path), func(t *testing.T) { check(t, path, read(t, path)) })
	}
}

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestLuaSamplesRun(t *testing.T) {
	eachPage(t, func(t *testing.T, _, text string) {
		for _, at := range luaSample.FindAllStringSubmatchIndex(text, -1) {
			line := 1 + strings.Count(text[:at[2]], "\n")
			t.Run(fmt.Sprint("line ", line), func(t *testing.T) { runSample(t, text[at[2]:at[3]]) })
		}
	})
}

// runSample plays a sample as a mod named after the first prefix that it defines things with.
func runSample(t *testing.T, source string) {
	name := "sample"
	if match := regexp.MustCompile(`define\w+\("(\w+):`).FindStringSubmatch(source); match != nil {
		name = match[1]
	}
	path := filepath.Join(t.TempDir(), name+".lua")
	if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	game, err := umg.New(umg.Config{Mods: []string{path}, Autopilot: true})
	for i := 0; i < sampleTicks && err == nil; i++ {
		err = game.Step()
	}
	if err != nil {
		t.Fatal(err)
	}
	game.Close()
	for _, err := range game.Errors() {
		t.Error(err)
	}
}

func TestSamplesAreExcerptsOfTestedFiles(t *testing.T) {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	eachPage(t, func(t *testing.T, _, text string) {
		samples := goSample.FindAllStringSubmatch(text, -1)
		if len(samples) != strings.Count(text, "```go") {
			t.Error(`every Go sample needs a title="path" naming the file that it comes from`)
		}
		for _, sample := range append(samples, modSample.FindAllStringSubmatch(text, -1)...) {
			if !strings.Contains(squeeze(read(t, root+"/"+sample[1])), squeeze(sample[2])) {
				t.Errorf("not in %s:\n%s", sample[1], sample[2])
			}
		}
	})
}

func TestLinksLeadSomewhere(t *testing.T) {
	eachPage(t, func(t *testing.T, path, text string) {
		prose := regexp.MustCompile("(?s)```.*?```|`[^`\n]*`").ReplaceAllString(text, "")
		for _, match := range link.FindAllStringSubmatch(prose, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), match[1])); err != nil {
				t.Errorf("broken link to %s", match[1])
			}
		}
	})
}
