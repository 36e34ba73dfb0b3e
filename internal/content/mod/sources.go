package mod

import (
	"path"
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

var (
	libraryFolders = []string{"lib", "libs", "libraries", "vendor", "third_party", "thirdparty", "external", "deps", "lua_modules"}
	licenceFiles   = []string{"license", "license.md", "license.txt", "licence", "mit-license.txt", "copying"}
	sampleFolders  = []string{"example", "examples", "demo", "demos", "spec", "specs", "test", "tests", "bench", "benchmarks", "doc", "docs"}
)

// IsLibrary says whether a file is other people's code: it is in a folder with a name such
// as lib, or in one below the mod's root that has a licence of its own.
func (m *Mod) IsLibrary(name string) bool {
	for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
		if slices.ContainsFunc(licenceFiles, func(licence string) bool { return m.FindFile(folder+"/"+licence) != "" }) {
			return true
		}
	}
	return underAny(name, libraryFolders)
}

// IsSample says whether a file is where a library's repository keeps its examples and tests.
func IsSample(name string) bool { return !IsTest(name) && underAny(name, sampleFolders) }

func underAny(name string, folders []string) bool {
	return slices.ContainsFunc(strings.Split(path.Dir(filetree.Fold(name)), "/"), func(folder string) bool {
		return slices.Contains(folders, strings.TrimPrefix(folder, "_"))
	})
}
