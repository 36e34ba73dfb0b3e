package mod

import (
	"slices"
	"strings"

	"github.com/umg/umg/internal/files/filetree"
)

// TestFolder holds a mod's tests.
const TestFolder = "tests"

// Sources lists every Lua file that the mod could run, its tests included. Those
// for the client side of the dialect, which never load, are left out.
func (m *Mod) Sources() ([]string, error) {
	if m.lone != "" {
		return []string{m.lone}, nil
	}
	names, err := m.Files(".")
	return slices.DeleteFunc(names, func(name string) bool { return !isScript(name) || inFolder(name, "client") }), err
}

// IsTest says whether a file is in the folder of tests.
func IsTest(name string) bool { return inFolder(name, TestFolder) }

func inFolder(name, folder string) bool { return strings.HasPrefix(filetree.Fold(name), folder+"/") }
