package mod

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/umg/umg/internal/files/filetree"
)

// errNotAMod is the cause when a path holds nothing like a mod.
var errNotAMod = errors.New("not a mod")

// The functions here return a mod even when they fail, as far as it was read,
// so that a broken mod can still be told from an unrelated one by its name.

func newMod(name string, origin Origin) *Mod {
	return &Mod{Name: name, Version: unversioned, version: semver.MustParse(unversioned), Type: Addon, API: 1, Origin: origin, asked: &asked{}}
}

// openPath opens a folder, zip or script. With manifestOnly, the rest of a zip is left packed.
func openPath(path string, manifestOnly bool) (*Mod, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return newMod(nameFromFile(filepath.Base(path)), Origin{Folder, path}), diskError(path, err)
	case info.IsDir():
		absolute, _ := filepath.Abs(path) // on failure the mod just gets a duller default name
		m := newMod(nameFromFile(filepath.Base(absolute)), Origin{Folder, path})
		return m, m.open(filetree.Dir(path))
	case isScript(path):
		data, err := filetree.ReadDiskFile(path)
		m, invalid := loneScript(filepath.Base(path), data, Origin{Script, path})
		if err != nil {
			return m, diskError(path, err)
		}
		return m, invalid
	}
	if manifestOnly {
		return openZip(path, ManifestName)
	}
	return openZip(path, "")
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// openZip unpacks the files that only names, or with "" all of them.
func openZip(path, only string) (*Mod, error) {
	m := newMod(nameFromDownload(stem(path)), Origin{Zip, path})
	files, err := filetree.OpenZip(path, only)
	if err != nil {
		return m, diskError(path, err)
	}
	if name, _, ok := strings.Cut(stem(path), "@"); ok {
		if folder, isDir, _ := files.Find(name); isDir && folder == nameFromFile(name) {
			m.Name = folder // as Install wrote it, so there is nothing to guess
			return m, m.open(files.Sub(folder))
		}
	}
	// People zip a mod's files, its folder, or a folder with its folder in it.
	for range filetree.MaxDepth {
		folder, wrapped := wrapperOf(files)
		if !wrapped {
			break
		}
		files = files.Sub(folder)
		m.Name = nameFromDownload(folder)
	}
	return m, m.open(files)
}

// wrapperOf returns the one folder that holds the mod, if the root does not.
func wrapperOf(files *filetree.Tree) (folder string, ok bool) {
	top, _ := files.Top() // a tree in memory always lists
	var folders, withManifest []string
	for _, entry := range top {
		if !entry.IsDir {
			if isModFile(entry) {
				return "", false
			}
			continue
		}
		folders = append(folders, entry.Name)
		if _, _, err := files.Find(entry.Name + "/" + ManifestName); err == nil {
			withManifest = append(withManifest, entry.Name)
		}
	}
	if len(withManifest) == 1 {
		return withManifest[0], true
	}
	if len(folders) != 1 || isModFolder(folders[0]) {
		return "", false
	}
	return folders[0], true
}

func isModFile(entry filetree.Entry) bool {
	return !entry.IsDir && (isScript(entry.Name) || filetree.Fold(entry.Name) == ManifestName)
}

func isModFolder(name string) bool {
	name = filetree.Fold(name)
	return name == "assets" || name == "client" || slices.Contains(scriptFolders, name)
}

// open gives the mod its files and reads the manifest, if there is one.
func (m *Mod) open(files *filetree.Tree) error {
	m.files = files
	data, err := files.ReadFile(ManifestName)
	switch {
	case err == nil:
		return m.readManifest(data)
	case !errors.Is(err, fs.ErrNotExist):
		return m.fileError(err)
	}
	return m.checkWithoutManifest()
}

func (m *Mod) checkWithoutManifest() error {
	top, err := m.files.Top()
	if err != nil {
		return m.fileError(err)
	}
	var inner []string
	for _, entry := range top {
		if name := filetree.Fold(entry.Name); strings.HasPrefix(name, ManifestName) || name == "umg-mod.json" {
			return &Error{Mod: m.Name, File: m.DisplayPath(entry.Name), Message: "rename this file to " + ManifestName}
		}
	}
	for _, entry := range top {
		if isModFile(entry) || entry.IsDir && isModFolder(entry.Name) && m.holdsModFiles(entry.Name) {
			return nil
		}
		if !entry.IsDir && len(inner) < 3 && strings.HasSuffix(filetree.Fold(entry.Name), ".zip") {
			inner = append(inner, entry.Name)
		}
		if entry.IsDir && len(inner) < 3 {
			if _, _, err := m.files.Find(entry.Name + "/" + ManifestName); err == nil {
				inner = append(inner, entry.Name)
			}
		}
	}
	message := fmt.Sprintf("this is not a mod: it has no %s and no .lua file to load", ManifestName)
	if len(inner) > 0 && m.Origin.Form == Zip {
		message += "; unzip it, and name the mods inside it, such as " + strings.Join(inner, " or ")
	} else if len(inner) > 0 {
		message += "; name one of the mods inside it, such as " + strings.Join(inner, " or ")
	}
	return &Error{File: m.Origin.String(), Message: message, cause: errNotAMod}
}

// holdsModFiles counts a folder that cannot be listed, so that loading says why.
func (m *Mod) holdsModFiles(folder string) bool {
	names, err := m.files.Files(folder)
	return err != nil || slices.ContainsFunc(names, isScript)
}

// complete readies a chosen mod for loading.
func (m *Mod) complete() error {
	if m.Origin.Form == Zip {
		whole, err := openZip(m.Origin.Path, "")
		if err != nil {
			return err
		}
		m.files = whole.files
	}
	return m.findScripts()
}
