package mod

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"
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
