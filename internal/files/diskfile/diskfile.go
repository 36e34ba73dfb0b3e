// Package diskfile opens and compares the files that a user names, whatever
// they turn out to be.
package diskfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// ErrNotRegular is the cause for a folder, a pipe or a device.
var ErrNotRegular = errors.New("it is not an ordinary file")

// Folder is where a name is looked up. An [*os.Root] is one.
type Folder interface {
	Stat(name string) (fs.FileInfo, error)
	Open(name string) (*os.File, error)
}

// Anywhere looks names up as package os does.
var Anywhere Folder = anywhere{}

type anywhere struct{}

func (anywhere) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }
func (anywhere) Open(name string) (*os.File, error)    { return os.Open(name) }

// Open opens an ordinary file for reading. Its errors do not repeat the name.
func Open(folder Folder, name string) (file *os.File, size int64, err error) {
	// Stat comes first, since opening a pipe would wait for ever.
	info, err := folder.Stat(name)
	if err != nil {
		return nil, 0, Cause(err)
	}
	if !info.Mode().IsRegular() {
		return nil, 0, ErrNotRegular
	}
	file, err = folder.Open(name)
	return file, info.Size(), Cause(err)
}

// CheckReplaceable returns [ErrNotRegular] if something other than a file is at path.
func CheckReplaceable(path string) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return ErrNotRegular
	}
	return nil
}

// Cause strips the operation and path from a file system error.
func Cause(err error) error {
	if wrapped, ok := err.(*fs.PathError); ok {
		return wrapped.Err
	}
	return err
}

// Same says whether two paths lead to one file or folder, which need not exist
// yet. The empty path leads nowhere.
func Same(a, b string) bool {
	if a == "" || b == "" {
		return false
	}
	absoluteA, errA := filepath.Abs(a)
	absoluteB, errB := filepath.Abs(b)
	if errA == nil && errB == nil && absoluteA == absoluteB {
		return true
	}
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
