// Package filetree gives the files of a mod one behaviour, whether they are in
// a folder, a zip or the binary: paths ignore letter case, nothing outside can
// be reached, sizes are limited, and hidden and system files do not exist.
//
// Start at tree.go. sources.go and zip.go are where the bytes come from.
package filetree

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/umg/umg/internal/files/diskfile"
)

// The limits on a tree, and on an archive as a whole.
const (
	MaxFileSize  = 64 << 20
	MaxTotalSize = 512 << 20
	MaxFiles     = 20_000
	MaxDepth     = 32
)

// ErrOutside is the cause when a path or a link leads out of the tree.
var ErrOutside = errors.New("it leads outside the mod's folder; copy the file into the mod")

var errTooLarge = fmt.Errorf("it is larger than the limit of %d MB for one file", MaxFileSize>>20)

// Entry is a file or folder within a folder.
type Entry struct {
	Name  string
	IsDir bool
	key   string
}

// source is where the bytes are. Its paths are clean and exactly spelt.
type source interface {
	list(dir string) ([]Entry, error)
	read(file string) ([]byte, error)
}

// Tree is a read-only set of files, safe for concurrent use. It holds nothing
// open, and lists each folder once. Its errors are *fs.PathError.
type Tree struct {
	source   source
	mu       sync.Mutex
	listings map[string][]Entry
}

func newTree(s source) *Tree {
	return &Tree{source: s, listings: map[string][]Entry{}}
}

// Find returns the true spelling of a path, and whether it is a folder.
func (t *Tree) Find(name string) (found string, isDir bool, err error) {
	clean, err := cleanPath(name)
	if err != nil {
		return "", false, pathError(name, err)
	}
	found, isDir = ".", true
	if clean == "." {
		return found, isDir, nil
	}
	for part := range strings.SplitSeq(clean, "/") {
		if !isDir {
			return "", false, pathError(name, fs.ErrNotExist)
		}
		entries, err := t.listing(found)
		if err != nil {
			return "", false, err
		}
		i, ok := slices.BinarySearchFunc(entries, Fold(part), func(e Entry, key string) int { return strings.Compare(e.key, key) })
		if !ok {
			return "", false, pathError(name, fs.ErrNotExist)
		}
		if err := checkName(found, entries, i); err != nil {
			return "", false, err
		}
		found, isDir = path.Join(found, entries[i].Name), entries[i].IsDir
	}
	return found, isDir, nil
}

// ReadFile returns a file's contents, which the caller must not change.
func (t *Tree) ReadFile(name string) ([]byte, error) {
	found, isDir, err := t.Find(name)
	if err != nil {
		return nil, err
	}
	if isDir {
		return nil, pathError(found, errors.New("it is a folder, not a file"))
	}
	data, err := t.source.read(found)
	if err != nil {
		return nil, pathError(found, err)
	}
	return data, nil
}

// Top lists what is directly in the tree's root, sorted by name.
func (t *Tree) Top() ([]Entry, error) { return t.listing(".") }

// Files lists every file under dir, with files and subfolders sorted together
// by name. A folder that is not there has no files.
func (t *Tree) Files(dir string) ([]string, error) {
	found, isDir, err := t.Find(dir)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !isDir {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	w := walker{tree: t}
	if err := w.walk(found); err != nil {
		return nil, err
	}
	return w.files, nil
}

type walker struct {
	tree    *Tree
	files   []string
	folders int
}

func (w *walker) walk(dir string) error {
	if strings.Count(dir, "/") >= MaxDepth {
		return pathError(dir, fmt.Errorf("folders nest more than %d deep; look for a link that leads back to its own folder", MaxDepth))
	}
	entries, err := w.tree.listing(dir)
	if err != nil {
		return err
	}
	for i, entry := range entries {
		if err := checkName(dir, entries, i); err != nil {
			return err
		}
		if name := path.Join(dir, entry.Name); entry.IsDir {
			w.folders++
			if err := w.walk(name); err != nil {
				return err
			}
		} else {
			w.files = append(w.files, name)
		}
		if max(len(w.files), w.folders) > MaxFiles {
			return pathError(dir, fmt.Errorf("the mod has more than the limit of %d files or folders", MaxFiles))
		}
	}
	return nil
}

// Each calls visit for every file, in the order of Files.
func (t *Tree) Each(visit func(name string, data []byte) error) error {
	names, err := t.Files(".")
	if err != nil {
		return err
	}
	total := 0
	for _, name := range names {
		data, err := t.ReadFile(name)
		if err != nil {
			return err
		}
		total += len(data)
		if total > MaxTotalSize {
			return pathError(name, fmt.Errorf("it takes the mod past the limit of %d MB", MaxTotalSize>>20))
		}
		if err := visit(name, data); err != nil {
			return err
		}
	}
	return nil
}

// Hash is the SHA-256, in hexadecimal, of a listing of every file's SHA-256
// and path. It is the same wherever the files are kept.
func (t *Tree) Hash() (string, error) {
	listing := sha256.New()
	err := t.Each(func(name string, data []byte) error {
		_, err := fmt.Fprintf(listing, "%x  %s\n", sha256.Sum256(data), name)
		return err
	})
	if err != nil {
		return "", err
	}
	return hex.EncodeToString(listing.Sum(nil)), nil
}

// Snapshot reads every file into a tree in memory.
func (t *Tree) Snapshot() (*Tree, error) {
	files := map[string][]byte{}
	err := t.Each(func(name string, data []byte) error {
		files[name] = data
		return nil
	})
	return Memory(files), err
}

// Sub returns the tree of one folder, given in its true spelling.
func (t *Tree) Sub(dir string) *Tree { return newTree(subfolder{t.source, dir}) }

func (t *Tree) listing(dir string) ([]Entry, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if entries, ok := t.listings[dir]; ok {
		return entries, nil
	}
	all, err := t.source.list(dir)
	if err != nil {
		return nil, pathError(dir, err)
	}
	var entries []Entry
	for _, entry := range all {
		if !IsIgnored(entry.Name) {
			entries = append(entries, Entry{entry.Name, entry.IsDir, Fold(entry.Name)})
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int {
		if a.key == b.key {
			return strings.Compare(a.Name, b.Name)
		}
		return strings.Compare(a.key, b.key)
	})
	t.listings[dir] = entries
	return entries, nil
}

// checkName refuses a name that would mean something else on another system.
func checkName(dir string, entries []Entry, i int) error {
	if strings.Contains(entries[i].Name, `\`) {
		return pathError(path.Join(dir, entries[i].Name), errors.New("its name has a backslash; if it came out of a zip, use the zip itself"))
	}
	if i+1 == len(entries) || entries[i].key != entries[i+1].key {
		return nil
	}
	return pathError(path.Join(dir, entries[i].Name),
		fmt.Errorf("it differs from %q only in letter case, which paths ignore; rename one of them", entries[i+1].Name))
}

func pathError(name string, cause error) error {
	return &fs.PathError{Op: "read", Path: name, Err: diskfile.Cause(cause)}
}
