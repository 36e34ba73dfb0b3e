package mod

import (
	"errors"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/umg/umg/internal/files/diskfile"
	"github.com/umg/umg/internal/files/filetree"
)

// Found is a mod as far as it could be read. Only its manifest has been checked.
type Found struct {
	*Mod
	Err error
}

// entry is something that may be a mod. It is opened at most once.
type entry struct {
	path  string
	isDir bool
	open  func() (*Mod, error)
	found *Found
}

func (e *entry) read() Found {
	if e.found == nil {
		m, err := e.open()
		e.found = &Found{m, err}
	}
	return *e.found
}

// place is a folder in which mods are looked for.
type place struct {
	label string
	list  func() []*entry
	mixed bool // it merely has a named mod in it, and may hold anything else
	// more, if set, adds to the versions of a mod those that are not listed.
	more func(name string, listed []Found) []Found
}

// likely reports whether an entry of a mixed place is worth opening to find
// the named mod, before every other place has been tried.
func (e *entry) likely(name string) bool {
	file := filetree.Fold(filepath.Base(e.path))
	if !e.isDir {
		return !isScript(file) && strings.Contains(file, name)
	}
	_, err := os.Lstat(filepath.Join(e.path, ManifestName))
	return err == nil || file == name
}

func diskPlace(dir string, mixed bool) place {
	return place{label: dir, mixed: mixed, list: sync.OnceValue(func() []*entry {
		listing, _ := os.ReadDir(dir) // a folder that cannot be read offers nothing
		var entries []*entry
		for _, item := range listing {
			path := filepath.Join(dir, item.Name())
			isDir := item.IsDir()
			if item.Type()&fs.ModeSymlink != 0 {
				info, err := os.Stat(path)
				isDir = err == nil && info.IsDir()
			}
			if !filetree.IsIgnored(item.Name()) && (isDir || isScript(path) || hasExtension(path, ".zip")) {
				entries = append(entries, &entry{path: path, isDir: isDir, open: func() (*Mod, error) { return openPath(path, true) }})
			}
		}
		return entries
	})}
}

// folderPlace offers each folder of a file system as a mod.
func folderPlace(folders fs.FS, form Form) place {
	return place{label: "the " + string(form) + " mods", list: sync.OnceValue(func() []*entry {
		files := filetree.FS(folders)
		top, _ := files.Top() // as for a folder on disk
		var entries []*entry
		for _, item := range top {
			if item.IsDir {
				entries = append(entries, &entry{path: item.Name, isDir: true, open: func() (*Mod, error) {
					m := newMod(nameFromFile(item.Name), Origin{Form: form})
					return m, m.open(files.Sub(item.Name))
				}})
			}
		}
		return entries
	})}
}

// catalog is the places to look in, best first.
type catalog []place

func newCatalog(request Request, beside []string) (catalog, error) {
	var c catalog
	if request.FS != nil {
		c = append(c, folderPlace(request.FS, Embedded))
	}
	dirs := slices.Clone(request.Dirs)
	for _, dir := range dirs {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return nil, UsageErrorf("--mods %s: there is no such folder", dir)
		}
	}
	if request.PlayerDir != "" {
		dirs = append(dirs, request.PlayerDir)
	}
	for _, dir := range slices.Concat(beside, dirs) {
		isSame := func(other string) bool { return diskfile.Same(dir, other) }
		if !slices.ContainsFunc(c, func(p place) bool { return isSame(p.label) }) {
			c = append(c, diskPlace(dir, !slices.ContainsFunc(dirs, isSame)))
		}
	}
	if request.Bundled != nil {
		bundled := folderPlace(request.Bundled, Bundled)
		bundled.more = func(name string, listed []Found) []Found { return withEarlier(request, name, listed) }
		c = append(c, bundled)
	}
	return c, nil
}

// versions yields the mods of one name, broken ones too, in order of
// preference: by place, then newest first. The unlikely entries of mixed
// places come last, so they are opened only when nothing else will do.
func (c catalog) versions(name string) iter.Seq[Found] {
	return func(yield func(Found) bool) {
		for _, lastResort := range []bool{false, true} {
			for _, p := range c {
				for _, found := range p.versions(name, lastResort) {
					if !yield(found) {
						return
					}
				}
			}
		}
	}
}

func (p place) versions(name string, lastResort bool) []Found {
	var versions []Found
	for _, e := range p.list() {
		unlikely := p.mixed && !e.likely(name)
		if unlikely != lastResort {
			continue
		}
		if !e.isDir && isScript(e.path) && nameFromFile(stem(e.path)) != name {
			continue
		}
		if found := e.read(); found.Name == name && !errors.Is(found.Err, errNotAMod) {
			versions = append(versions, found)
		}
	}
	slices.SortStableFunc(versions, newestFirst)
	if p.more != nil && len(versions) > 0 {
		return p.more(name, versions)
	}
	return versions
}

// newestFirst puts broken mods first, as any of them might have been the newest.
func newestFirst(a, b Found) int {
	switch {
	case a.Err != nil && b.Err == nil:
		return -1
	case a.Err == nil && b.Err != nil:
		return 1
	}
	return b.version.Compare(a.version)
}

func (c catalog) all() []Found {
	var all []Found
	for _, p := range c {
		first := len(all)
		for _, e := range p.list() {
			if found := e.read(); !errors.Is(found.Err, errNotAMod) {
				all = append(all, found)
			}
		}
		slices.SortStableFunc(all[first:], newestFirst)
	}
	slices.SortStableFunc(all, func(a, b Found) int { return strings.Compare(a.Name, b.Name) })
	return all
}

func (c catalog) names() []string {
	var names []string
	for _, found := range c.all() {
		names = append(names, found.Name)
	}
	return names
}

func (c catalog) String() string {
	var labels []string
	for _, p := range c {
		if p.label == "." {
			p.label = "the current folder"
		}
		labels = append(labels, p.label)
	}
	return strings.Join(labels, ", ")
}

// Available lists every mod in the request's Dirs, PlayerDir and Bundled, by
// name and then in order of preference.
func Available(request Request) ([]Found, error) {
	c, err := newCatalog(request, nil)
	return c.all(), err
}

// CheckDirs returns the error that [Available] would, without looking at any mod.
func (r Request) CheckDirs() error {
	_, err := newCatalog(r, nil)
	return err
}
