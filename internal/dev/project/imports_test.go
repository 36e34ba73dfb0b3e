package project_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	root   = "../../.."
	module = "github.com/umg/umg"
)

// sources parses every Go file but tests, by package folder.
func sources(t *testing.T) (*token.FileSet, map[string][]*ast.File) {
	files, packages := token.NewFileSet(), map[string][]*ast.File{}
	err := filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || strings.Contains(name, "testdata") {
			return err
		}
		file, err := parser.ParseFile(files, name, nil, parser.ParseComments|parser.SkipObjectResolution)
		dir := path.Dir(strings.TrimPrefix(filepath.ToSlash(name), root+"/"))
		packages[dir] = append(packages[dir], file)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files, packages
}

func within(dir string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return dir == folder || strings.HasPrefix(dir, folder+"/") })
}

// layers lists folders from the bottom up. A package may import its own layer and those below.
var layers = [][]string{
	{"internal/dev"},
	{"internal/basics"},
	{"internal/files"},
	{"bus"},
	{"engine"},
	{"internal/content", "mods"},
	{"internal/media"},
	{"internal/state"},
	{"internal/game"},
	{"lua"},
	{"internal/host"},
	{"internal/tools"},
	{"internal/app"},
	{"."},
	{"cmd"},
	{"bench", "examples"},
}

func layer(dir string) int {
	return slices.IndexFunc(layers, func(folders []string) bool { return within(dir, folders...) })
}

func TestImportsPointOneWay(t *testing.T) {
	_, packages := sources(t)
	for dir, files := range packages {
		for _, file := range files {
			for _, spec := range file.Imports {
				if reason := forbidden(dir, strings.Trim(spec.Path.Value, `"`)); reason != "" {
					t.Errorf("%s imports %s: %s", dir, spec.Path.Value, reason)
				}
			}
		}
	}
}

func forbidden(dir, imported string) string {
	own, ours := strings.CutPrefix(imported, module)
	own = path.Clean("./" + own)
	switch {
	case strings.Contains(imported, "gopher-lua") && !within(dir, "lua"):
		return "only lua/ may use gopher-lua and gopher-luar"
	case strings.Contains(imported, "hajimehoshi/ebiten") && dir != "internal/app/window":
		return "only the window may use Ebitengine"
	case !ours:
		return ""
	case dir == "bus":
		return "the bus imports nothing of ours"
	case own == "internal/app/window" && !within(dir, "cmd", "internal/app/session", "internal/app/launcher"):
		return "only the command, its session and its launcher may open a window"
	case own == "internal/app/session" && !within(dir, "cmd"):
		return "it links the window, so only the command may use it"
	case layer(dir) < layer(own):
		return "that is a higher layer"
	}
	return ""
}
