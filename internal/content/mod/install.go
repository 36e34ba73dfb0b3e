package mod

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/content/pack"
	"github.com/umg/umg/internal/files/diskfile"
	"github.com/umg/umg/internal/files/filetree"
)

// Installed is a mod or pack in the player's folder.
type Installed struct {
	Title    string // such as "frost 1.2.0" or "pack friday"
	Path     string
	Replaced bool // Install wrote it over another copy of the same name and version
}

// Install checks a folder, zip, script or pack and copies it into dir, as one
// file that appears whole or not at all. Other versions of a mod are kept.
func Install(dir, source string) (Installed, error) { return InstallWatched(dir, source, nil) }

// InstallWatched is [Install] that tells how far a pack has been read: once to check it, and once to copy it.
func InstallWatched(dir, source string, progress Progress) (Installed, error) {
	if err := checkExists(source); err != nil {
		return Installed{}, err
	}
	if isPack(source) {
		return installPack(dir, source, progress)
	}
	m, err := openPath(source, false)
	if err == nil {
		err = m.findScripts()
	}
	if err != nil {
		return Installed{}, err
	}
	files, err := m.checkedCopy()
	if err != nil {
		return Installed{}, err
	}
	if there := filepath.Join(dir, filepath.Base(source)); diskfile.Same(there, source) {
		return Installed{Title: m.String(), Path: there}, nil
	}
	path := filepath.Join(dir, m.Name+"@"+m.Version+".zip")
	if m.lone != "" {
		path = filepath.Join(dir, m.lone)
	}
	if err := checkNotShadowed(dir, path, m); err != nil {
		return Installed{}, err
	}
	return put(m.String(), path, func(w io.Writer) error {
		if m.lone != "" {
			return files.Each(func(_ string, data []byte) error {
				_, err := w.Write(data)
				return err
			})
		}
		archive := filetree.NewZipWriter(w)
		return errors.Join(archive.AddTree(m.Name, files), archive.Close())
	})
}

// checkNotShadowed refuses to install beside a copy that the player put there
// by hand, which might go on being used and might hold their own work.
func checkNotShadowed(dir, path string, m *Mod) error {
	for _, other := range diskPlace(dir, false).versions(m.Name, false) {
		if other.Err == nil && other.Version == m.Version && !diskfile.Same(other.Origin.Path, path) {
			return diskError(other.Origin.Path, fmt.Errorf(`%s is already installed here; to replace it, first run "umg mods remove %s@%s"`, m, m.Name, m.Version))
		}
	}
	return nil
}

func installPack(dir, source string, progress Progress) (Installed, error) {
	game, err := Resolve(Request{Targets: []string{source}, Progress: progress})
	if err != nil {
		return Installed{}, err
	}
	for _, m := range game.Mods {
		if _, err := m.checkedCopy(); err != nil {
			return Installed{}, err
		}
	}
	name := nameFromFile(copySuffix.ReplaceAllString(stem(source), ""))
	return put("pack "+name, filepath.Join(dir, name+pack.Extension), func(w io.Writer) error {
		file, size, err := diskfile.Open(diskfile.Anywhere, source)
		if err != nil {
			return err
		}
		defer file.Close()
		_, err = io.Copy(w, io.NewSectionReader(&watchedFile{ReaderAt: file, size: size, progress: progress}, 0, size))
		return err
	})
}

// put writes a file into the mod folder.
func put(title, path string, fill func(io.Writer) error) (Installed, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return Installed{}, diskError(filepath.Dir(path), fmt.Errorf("cannot make the mod folder: %w", diskfile.Cause(err)))
	}
	_, absent := os.Lstat(path)
	return Installed{title, path, absent == nil}, writeFile(path, fill)
}

// Remove deletes from dir every version that matches a name with an optional
// range, or else the pack of that name. Of a link, only the link goes.
func Remove(dir, target string) ([]Installed, error) {
	matches, err := findInstalled(dir, target)
	for i, match := range matches {
		if err := os.RemoveAll(match.Path); err != nil {
			return matches[:i], diskError(match.Path, fmt.Errorf("cannot remove it: %w", diskfile.Cause(err)))
		}
	}
	return matches, err
}

func findInstalled(dir, target string) ([]Installed, error) {
	places := Request{PlayerDir: dir}
	here := catalog{diskPlace(dir, false)}
	if name, ok := here.wholeName(target); ok {
		target = name + "@"
	} else if path := installedPack(places, target); path != "" {
		return []Installed{{Title: "pack " + nameFromFile(stem(path)), Path: path}}, nil
	}
	wanted, err := parseRequirement(target)
	if err != nil {
		return nil, UsageErrorf("%v", err)
	}
	versions := slices.Collect(here.versions(wanted.Name))
	var matches []Installed
	for _, found := range versions {
		// The file's name also counts, for a mod too broken to state its version.
		if wanted.Matches(found.Mod) || filepath.Base(found.Origin.Path) == wanted.Name+"@"+wanted.Range+".zip" {
			matches = append(matches, Installed{Title: found.String(), Path: found.Origin.Path})
		}
	}
	switch {
	case len(matches) > 0:
		return matches, nil
	case len(versions) > 0:
		return nil, diskError(dir, fmt.Errorf("%q is not installed here; you have %s", wanted, listVersions(versions)))
	}
	return nil, diskError(dir, fmt.Errorf("%q is not installed here%s", wanted, hint.Try(wanted.Name, here.names())))
}
