package export

import (
	"flag"
	"maps"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write licences.txt anew")

// fontNotices are the files, by the package that needs them, that speak for fonts and do not have a licence's name.
var fontNotices = map[string]string{"golang.org/x/image/font/gofont/goregular": "../ttfs/README"}

// linkedLicences reads those beside and above each package and embedded file of the command, on every system.
func linkedLicences(t *testing.T) map[string]string {
	const format = `{{if .Module}}{{.Module.Path}}|{{.Module.Dir}}|{{.ImportPath}}|{{.Dir}}|{{join .EmbedFiles "|"}}{{end}}`
	byModule := map[string]string{}
	add := func(module, text string) {
		if !strings.Contains(byModule[module], text) {
			byModule[module] += text
		}
	}
	for _, target := range systems {
		listed, err := goCommand(".", []string{"GOOS=" + target.OS, "GOARCH=" + target.Arch, "CGO_ENABLED=0"}, "list", "-deps", "-f", format, umgModule+"/cmd/umg")
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.SplitSeq(listed, "\n") {
			fields := strings.Split(line, "|")
			module, root, path, folder := fields[0], fields[1], fields[2], fields[3]
			add(module, licencesIn(root))
			for _, embedded := range fields[4:] {
				for at := filepath.Join(folder, embedded); at != root; at = filepath.Dir(at) {
					add(module, licencesIn(at))
				}
			}
			if name, ok := fontNotices[path]; ok {
				notice, err := os.ReadFile(filepath.Join(folder, name))
				if err != nil {
					t.Fatal(err)
				}
				add(module, "\nThe fonts:\n\n"+string(notice))
			}
		}
	}
	return byModule
}

func TestEveryLinkedModuleHasItsLicence(t *testing.T) {
	linked := linkedLicences(t)
	if *update {
		root, _ := goCommand(".", nil, "env", "GOROOT")
		linked["go"] = licencesIn(root)
		text := ""
		for _, module := range slices.Sorted(maps.Keys(linked)) {
			text += heading + module + "\n" + linked[module]
		}
		if err := os.WriteFile(licencesName, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		return
	}
	known := sections(knownLicences)
	for module, text := range linked {
		if text == "" || known[module] != text {
			t.Errorf("%s lacks today's licence of %s; run: go test ./internal/tools/export -update", licencesName, module)
		}
	}
}

func TestAnotherProgramsModulesBringTheirLicences(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "LICENSE.md"), []byte("Keep this notice.\r\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	warnings := 0
	text := licences(&debug.BuildInfo{Deps: []*debug.Module{
		{Path: "example.com/rain", Replace: &debug.Module{Path: folder}},
		{Path: "example.com/snow", Replace: &debug.Module{Path: t.TempDir()}},
	}}, func(string, ...any) { warnings++ })
	for _, want := range []string{"Keep this notice.\n", "example.com/snow", "The Go Authors"} {
		if !strings.Contains(text, want) {
			t.Errorf("the notices lack %q", want)
		}
	}
	if warnings != 1 {
		t.Errorf("%d warnings, want one for the module that has no licence", warnings)
	}
}
