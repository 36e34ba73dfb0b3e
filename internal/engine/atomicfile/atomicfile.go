// Package atomicfile writes files so that a crash or a full disk leaves either
// the old contents or the new, never a mixture.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file at path with what fill writes. If path is a symbolic
// link, the file it leads to is replaced. An error from the file system is a
// *fs.PathError that names path, not the temporary file.
func Write(path string, fill func(io.Writer) error) error {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		target = path
	}
	if info, err := os.Stat(target); err == nil && !info.Mode().IsRegular() {
		return &fs.PathError{Op: "write", Path: path, Err: errors.New("it is not an ordinary file")}
	}
	dir := filepath.Dir(target)
	temporary := filepath.Join(dir, ".umg-"+rand.Text()+".tmp")
	err = writeSynced(temporary, fill)
	if err == nil {
		err = os.Rename(temporary, target)
	}
	if err != nil {
		os.Remove(temporary)
		return blame(err, temporary, path)
	}
	syncDir(dir)
	return nil
}

func writeSynced(path string, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer file.Close()
	buffered := bufio.NewWriterSize(file, 64<<10)
	if err := fill(buffered); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	if err := file.Sync(); err != nil {
		return err
	}
	return file.Close()
}

// blame keeps the temporary file's name out of an error.
func blame(err error, temporary, path string) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == temporary {
		return &fs.PathError{Op: "write", Path: path, Err: failure.Err}
	}
	if failure, ok := errors.AsType[*os.LinkError](err); ok {
		return &fs.PathError{Op: "write", Path: path, Err: failure.Err}
	}
	return err
}

// syncDir makes the rename last, on the systems that can sync a folder.
func syncDir(path string) {
	if dir, err := os.Open(path); err == nil {
		_ = dir.Sync()
		dir.Close()
	}
}
