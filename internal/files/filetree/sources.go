package filetree

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/umg/umg/internal/files/diskfile"
)

// Dir returns the tree of a folder on disk. Links work while they stay inside it.
func Dir(dir string) *Tree {
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	return newTree(disk(dir))
}

// FS returns the tree of a trusted file system, such as an embedded one.
func FS(files fs.FS) *Tree { return newTree(trusted{files}) }

// Memory returns a tree of the given files, whose paths must be clean.
func Memory(files map[string][]byte) *Tree {
	m := memory{files, map[string][]Entry{}}
	for name := range files {
		// Each name joins its folder, and each new folder its own, up to one that is known.
		for isDir := false; name != "."; name, isDir = path.Dir(name), true {
			siblings, known := m.folders[path.Dir(name)]
			m.folders[path.Dir(name)] = append(siblings, Entry{Name: path.Base(name), IsDir: isDir})
			if known {
				break
			}
		}
	}
	return newTree(m)
}

type memory struct {
	files   map[string][]byte
	folders map[string][]Entry
}

func (m memory) list(dir string) ([]Entry, error) { return m.folders[dir], nil }
func (m memory) read(file string) ([]byte, error) { return m.files[file], nil }

type subfolder struct {
	parent source
	dir    string
}

func (s subfolder) list(dir string) ([]Entry, error) { return s.parent.list(path.Join(s.dir, dir)) }
func (s subfolder) read(file string) ([]byte, error) { return s.parent.read(path.Join(s.dir, file)) }

type trusted struct{ files fs.FS }

func (t trusted) read(file string) ([]byte, error) { return fs.ReadFile(t.files, file) }

func (t trusted) list(dir string) ([]Entry, error) {
	found, err := fs.ReadDir(t.files, dir)
	entries := make([]Entry, len(found))
	for i, entry := range found {
		entries[i] = Entry{Name: entry.Name(), IsDir: entry.IsDir()}
	}
	return entries, err
}

type disk string

func (d disk) list(dir string) ([]Entry, error) {
	root, err := os.OpenRoot(string(d))
	if err != nil {
		return nil, err
	}
	defer root.Close()
	found, err := fs.ReadDir(root.FS(), dir)
	if err != nil {
		return nil, d.explain(root, dir, err)
	}
	entries := make([]Entry, len(found))
	for i, entry := range found {
		entries[i] = Entry{Name: entry.Name(), IsDir: entry.IsDir()}
		if entry.Type()&fs.ModeSymlink != 0 {
			// Only the kind is taken from outside the root, so that a link to
			// a folder is refused when it is listed, not passed over.
			info, err := os.Stat(filepath.Join(string(d), dir, entry.Name()))
			entries[i].IsDir = err == nil && info.IsDir()
		}
	}
	return entries, nil
}

func (d disk) read(file string) ([]byte, error) {
	root, err := os.OpenRoot(string(d))
	if err != nil {
		return nil, err
	}
	defer root.Close()
	data, err := readLimited(root, file)
	if err != nil {
		return nil, d.explain(root, file, err)
	}
	return data, nil
}

// explain words a failure that comes from a link; package os keeps its error
// for an escape private.
func (d disk) explain(root *os.Root, name string, err error) error {
	target, notLink := root.Readlink(name)
	if notLink != nil {
		return err
	}
	if _, unreachable := root.Stat(name); unreachable == nil {
		return err
	}
	if _, outside := cleanPath(path.Join(path.Dir(name), target)); outside != nil || filepath.IsAbs(target) {
		return ErrOutside
	}
	return errors.New("it is a link that leads to no file in the mod; copy the file into the mod")
}

// ReadDiskFile reads one ordinary file of at most MaxFileSize bytes.
func ReadDiskFile(name string) ([]byte, error) { return readLimited(diskfile.Anywhere, name) }

func readLimited(folder diskfile.Folder, name string) ([]byte, error) {
	file, size, err := diskfile.Open(folder, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if size > MaxFileSize {
		return nil, errTooLarge
	}
	return io.ReadAll(io.LimitReader(file, MaxFileSize)) // it may still be growing
}
