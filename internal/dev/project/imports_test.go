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
	{"umgtest", "umgebiten"},
	{"cmd"},
	{"bench", "examples"},
}

func layer(dir string) int {
	return slices.IndexFunc(layers, func(folders []string) bool { return within(dir, folders...) })
}

// engineCore is what every native module builds on.
var engineCore = []string{"engine/ecs", "engine/native", "engine/simmath"}

// moduleOf returns the folder of the native module that dir is in, or "". That is
// any example, and any folder in engine but the core.
func moduleOf(dir string) string {
	parts := strings.Split(dir, "/")
	if len(parts) < 2 || !within(dir, "engine", "examples") || within(dir, engineCore...) || parts[1] == "internal" {
		return ""
	}
	return path.Join(parts[:2]...)
}

func TestWrongImportsAreCaught(t *testing.T) {
	for _, wrong := range [][2]string{
		{"engine/combat", "internal/basics/hint"},
		{"engine/combat/internal/spatial", "internal/basics/number"},
		{"engine/ships", "engine/internal/shared"},
		{"engine/ships", "engine/combat/internal/spatial"},
		{"examples/weather", "internal/host"},
		{"engine/ecs", "engine/combat"},
		{"engine/ecs", "internal/state/snapshot"},
		{"engine/ecs", "internal/unlisted"},
		{"internal/host", "internal/dev/seeded"},
		{"bus", "internal/basics/hint"},
		{"lua", "internal/host"},
	} {
		if forbidden(wrong[0], module+"/"+wrong[1]) == "" {
			t.Errorf("%s may import %s", wrong[0], wrong[1])
		}
	}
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
	case strings.Contains(imported, "gopher-lua") && !within(dir, "lua", "engine/native"):
		return "only lua/ may use gopher-lua and gopher-luar, and engine/native to name a module's loader"
	case strings.Contains(imported, "hajimehoshi/ebiten") && !within(dir, "internal/app/window", "umgebiten", "examples/cabinet"):
		return "only the window, and what embeds it in others' games, may use Ebitengine"
	case !ours:
		return ""
	case layer(dir) < 0 || layer(own) < 0:
		return "one of them is in no layer; add its folder to layers"
	case within(own, "internal/dev") && !within(dir, "internal/dev") && !strings.HasSuffix(dir, "test"):
		return "that is for tests and generators"
	case moduleOf(dir) != "" && slices.Contains(strings.Split(own, "/"), "internal") && moduleOf(own) != moduleOf(dir):
		return "a native module may use only the public interface, and its own internal packages"
	case within(dir, engineCore...) && moduleOf(own) != "":
		return "the engine knows no module"
	case dir == "bus":
		return "the bus imports nothing of ours"
	case own == "internal/app/window" && !within(dir, "cmd", "umgebiten", "internal/app/session", "internal/app/launcher"):
		return "only the command, its session and its launcher may open a window"
	case own == "internal/app/session" && !within(dir, "internal/app/browser", "cmd"):
		return "it links the window, so only the command may use it"
	case layer(dir) < layer(own):
		return "that is a higher layer"
	}
	return ""
}
