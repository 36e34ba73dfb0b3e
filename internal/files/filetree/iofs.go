package filetree

import (
	"bytes"
	"io/fs"
	"path"
	"time"
)

// Open makes a Tree an fs.FS. A folder is listed with ReadDir, not through its file.
func (t *Tree) Open(name string) (fs.File, error) {
	found, isDir, err := t.Find(name)
	var data []byte
	if err == nil && !isDir {
		data, err = t.ReadFile(found)
	}
	if err != nil {
		return nil, err
	}
	return openFile{bytes.NewReader(data), info{Entry{Name: path.Base(found), IsDir: isDir}, len(data)}}, nil
}

// ReadDir makes a Tree an fs.ReadDirFS. Its entries have no size.
func (t *Tree) ReadDir(name string) ([]fs.DirEntry, error) {
	dir, _, err := t.Find(name)
	if err != nil {
		return nil, err
	}
	// A full walk holds the caller's own walk to the limits.
	if dir != "." {
		if _, err := t.Files(dir); err != nil {
			return nil, err
		}
	}
	listing, err := t.listing(dir)
	entries := make([]fs.DirEntry, len(listing))
	for i, entry := range listing {
		entries[i] = fs.FileInfoToDirEntry(info{entry: entry})
	}
	return entries, err
}

type openFile struct {
	*bytes.Reader
	info info
}

func (f openFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (openFile) Close() error                 { return nil }

type info struct {
	entry Entry
	size  int
}

func (i info) Name() string     { return i.entry.Name }
func (i info) Size() int64      { return int64(i.size) }
func (i info) IsDir() bool      { return i.entry.IsDir }
func (info) ModTime() time.Time { return time.Time{} }
func (info) Sys() any           { return nil }

func (i info) Mode() fs.FileMode {
	if i.entry.IsDir {
		return fs.ModeDir | 0o555
	}
	return 0o444
}
