// Package atomicfile writes files so that a crash or a full disk leaves either
// the old contents or the new, never a mixture.
//
// Start at atomicfile.go. output.go has what flags such as --record write through.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/umg/umg/internal/files/diskfile"
)

// Write replaces the file at path with what fill writes. If path is a symbolic
// link, the file it leads to is replaced. An error from the file system is a
// *fs.PathError that names path, not the temporary file.
func Write(path string, fill func(io.Writer) error) error { return WriteKeeping(path, "", fill) }

// WriteKeeping is [Write], but once the new contents are safe on disk, any old
// ones go to backup, unless that is "". There is a file at path throughout.
func WriteKeeping(path, backup string, fill func(io.Writer) error) error {
	target := resolveLinks(path)
	if err := diskfile.CheckReplaceable(target); err != nil {
		return &fs.PathError{Op: "write", Path: path, Err: err}
	}
	dir := filepath.Dir(target)
	removeStale(dir)
	temporary := temporaryIn(dir)
	err := writeSynced(temporary, fill)
	if err == nil && backup != "" {
		err = backUp(target, backup)
	}
	if err == nil {
		err = Rename(temporary, target)
	}
	if err != nil {
		os.Remove(temporary)
		return withPath(err, temporary, path)
	}
	syncDir(dir)
	return nil
}

// Probe fails if [Write] could not make a file in the folder that it would use for path.
func Probe(path string) error {
	dir := filepath.Dir(resolveLinks(path))
	probe, err := os.Create(temporaryIn(dir))
	if err != nil {
		return fmt.Errorf("cannot write in the folder %s: %w", dir, errors.Unwrap(err))
	}
	probe.Close()
	return os.Remove(probe.Name())
}

func resolveLinks(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

const temporaryPrefix, temporarySuffix = ".umg-", ".tmp"

func temporaryIn(dir string) string {
	return filepath.Join(dir, temporaryPrefix+rand.Text()+temporarySuffix)
}

// removeStale removes the temporary files of writers that were killed long ago.
func removeStale(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), temporaryPrefix) || !strings.HasSuffix(entry.Name(), temporarySuffix) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > time.Hour {
			os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

// backUp gives a file a second name, or where that cannot be done, copies it.
func backUp(path, backup string) error {
	link := temporaryIn(filepath.Dir(backup))
	defer os.Remove(link)
	if os.Link(path, link) == nil && Rename(link, backup) == nil {
		return nil
	}
	old, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer old.Close()
	return Write(backup, func(w io.Writer) error {
		_, err := io.Copy(w, old)
		return err
	})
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

// withPath keeps the temporary file's name out of an error.
func withPath(err error, temporary, path string) error {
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
