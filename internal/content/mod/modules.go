package mod

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/files/filetree"
)

// NotFound starts the error for a module that is missing. These are Lua's words, by which
// libraries tell it from one that is broken.
func NotFound(name string) string { return fmt.Sprintf("module '%s' not found", name) }

// Require returns the file that a dotted path such as "shared.foo" stands for,
// spelt as Scripts spells it.
func (m *Mod) Require(dotted string) (string, error) {
	if m.lone != "" {
		return "", fmt.Errorf("%s: %s is a mod by itself; to use more files, put them in a folder and run the folder", NotFound(dotted), m.lone)
	}
	stem := stemOf(dotted)
	if stem == "" || strings.HasPrefix(stem, "/") || strings.Contains(stem, "//") {
		return "", fmt.Errorf(`%s: a path starts at the mod's own folder and stays inside it, as in "shared.util"`, NotFound(dotted))
	}
	for _, name := range moduleFiles(stem) {
		found, isDir, err := m.files.Find(name)
		if err == nil && !isDir {
			return found, nil
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", fmt.Errorf("%s: %w", NotFound(dotted), m.fileError(err))
		}
	}
	var modules []string
	for _, name := range m.knownFiles() {
		if !isScript(name) {
			continue
		}
		// A dot may be part of a name, as in lib/bump.lua/bump.lua.
		module := strings.TrimSuffix(DottedPath(name), ".init")
		if strings.EqualFold(stemOf(module), stem) || strings.EqualFold(stemOf(DottedPath(name)), stem) {
			return name, nil
		}
		modules = append(modules, module)
	}
	return "", fmt.Errorf("%s: %s has no %s.lua or %[3]s/init.lua%s", NotFound(dotted), m.Name, stem, tryModule(dotted, modules))
}

var separators = strings.NewReplacer(".", "/", `\`, "/")

func stemOf(dotted string) string { return separators.Replace(strings.TrimPrefix(dotted, "./")) }

func moduleFiles(stem string) []string { return []string{stem + ".lua", path.Join(stem, "init.lua")} }

func tryModule(dotted string, modules []string) string {
	// The usual slips are to add ".lua" or to leave out the folder.
	tail := "." + strings.TrimSuffix(filetree.Fold(dotted), ".lua")
	for _, module := range modules {
		if strings.HasSuffix("."+filetree.Fold(module), tail) {
			return fmt.Sprintf("; try %q", module)
		}
	}
	return hint.Try(dotted, modules)
}

// ModuleFile is Require for a quick look, which gives "" and no reason.
func (m *Mod) ModuleFile(dotted string) string {
	for _, name := range moduleFiles(stemOf(dotted)) {
		if found := m.FindFile(name); found != "" {
			return found
		}
	}
	return ""
}

// FindFile returns the true spelling of a file that can be required, or "".
func (m *Mod) FindFile(name string) string {
	found, isDir, err := m.files.Find(name)
	if err != nil || isDir || m.lone != "" {
		return ""
	}
	return found
}

// ModuleName returns the shortest name by which a file is required.
func (m *Mod) ModuleName(name string) string {
	dotted := DottedPath(name)
	if folder := DottedPath(path.Dir(name) + ".lua"); m.ModuleFile(folder) == name && path.Dir(name) != "." {
		return folder
	}
	return dotted
}

// DottedPath turns "shared/foo.lua" into "shared.foo".
func DottedPath(name string) string {
	return strings.ReplaceAll(strings.TrimSuffix(name, path.Ext(name)), "/", ".")
}
