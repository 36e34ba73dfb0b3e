package mod

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/files/filetree"
)

// scriptFolders load in this order, after the files in the mod's root.
var scriptFolders = []string{"server", "shared", "entities"}

// ReadFile returns a file of the mod, which the caller must not change. Letter
// case is ignored. The error for a missing file matches fs.ErrNotExist.
func (m *Mod) ReadFile(name string) ([]byte, error) {
	data, err := m.files.ReadFile(name)
	return data, m.fileError(err)
}

// Files lists every file under dir ("." for all), by paths from the mod's
// root, sorted by name. A folder that is not there has no files.
func (m *Mod) Files(dir string) ([]string, error) {
	names, err := m.files.Files(dir)
	return names, m.fileError(err)
}

// FS returns the mod's files for package asset, under the rules of ReadFile.
func (m *Mod) FS() fs.FS { return m.files }

// Hash is a SHA-256 of the mod's paths and contents, the same in every Form.
// It reads every file each time.
func (m *Mod) Hash() (string, error) {
	hash, err := m.files.Hash()
	return hash, m.fileError(err)
}

// Scripts lists the files that load by themselves, in order.
func (m *Mod) Scripts() []string { return m.scripts }

// DisplayPath is how messages name a file: "frost/init.lua", or just
// "frost.lua" for a lone script.
func (m *Mod) DisplayPath(name string) string {
	switch {
	case m.lone != "":
		return name
	case name == ".":
		return m.Name
	}
	return m.Name + "/" + name
}

// Require returns the file that a dotted path such as "shared.foo" stands for,
// spelt as Scripts spells it.
func (m *Mod) Require(dotted string) (string, error) {
	if m.lone != "" {
		return "", fmt.Errorf("module %q not found: %s is a mod by itself; to use more files, put them in a folder and run the folder", dotted, m.lone)
	}
	stem := strings.NewReplacer(".", "/", `\`, "/").Replace(strings.TrimPrefix(dotted, "./"))
	if stem == "" || strings.HasPrefix(stem, "/") || strings.Contains(stem, "//") {
		return "", fmt.Errorf(`module %q not found: a path starts at the mod's own folder and stays inside it, as in "shared.util"`, dotted)
	}
	for _, name := range []string{stem + ".lua", path.Join(stem, "init.lua")} {
		found, isDir, err := m.files.Find(name)
		if err == nil && !isDir {
			return found, nil
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", m.fileError(err)
		}
	}
	return "", fmt.Errorf("module %q not found: %s has no %s.lua or %[3]s/init.lua%s", dotted, m.Name, stem, m.tryModule(dotted))
}

func (m *Mod) tryModule(dotted string) string {
	var modules []string
	for _, name := range m.knownFiles() {
		if isScript(name) {
			modules = append(modules, strings.TrimSuffix(DottedPath(name), ".init"))
		}
	}
	// The usual slips are to add ".lua" or to leave out the folder.
	tail := "." + strings.TrimSuffix(filetree.Fold(dotted), ".lua")
	for _, module := range modules {
		if strings.HasSuffix("."+filetree.Fold(module), tail) {
			return fmt.Sprintf("; try %q", module)
		}
	}
	return hint.Try(dotted, modules)
}

// DottedPath turns "shared/foo.lua" into "shared.foo".
func DottedPath(name string) string {
	return strings.ReplaceAll(strings.TrimSuffix(name, path.Ext(name)), "/", ".")
}

// knownFiles is for suggestions, which can do without a listing that fails.
func (m *Mod) knownFiles() []string {
	names, _ := m.files.Files(".")
	return names
}

func hasExtension(name, extension string) bool { return strings.EqualFold(path.Ext(name), extension) }

func isScript(name string) bool { return hasExtension(name, ".lua") }

func (m *Mod) findScripts() error {
	if m.lone != "" {
		m.scripts = []string{m.lone}
		return nil
	}
	top, err := m.files.Top()
	if err != nil {
		return m.fileError(err)
	}
	var names []string
	for _, entry := range top {
		if entry.IsDir || !isScript(entry.Name) {
			continue
		}
		if _, _, err := m.files.Find(entry.Name); err != nil {
			_, whole := m.Files(".") // the full listing says why
			return cmp.Or(whole, m.fileError(err))
		}
		names = append(names, entry.Name)
	}
	for _, folder := range scriptFolders {
		inside, err := m.Files(folder)
		if err != nil {
			return err
		}
		names = append(names, inside...)
	}
	m.scripts = slices.DeleteFunc(names, func(name string) bool {
		return !isScript(name) || strings.Contains("/"+name, "/_")
	})
	return nil
}
