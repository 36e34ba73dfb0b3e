// Package report writes and reads bug reports: a replay, the log and the list of mods, in
// a zip that anyone can look into and any issue tracker accepts.
package report

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/umg/umg/internal/files/diskfile"
)

// The names in the zip.
const (
	replayName = "bug.umgreplay"
	logName    = "umg.log"
	modsName   = "mods.txt"
)

// maxReplay bounds what is unpacked into memory.
const maxReplay = 1 << 30

// Report is what a player sends.
type Report struct {
	// Replay is nil if the run was not recorded.
	Replay    io.Reader
	Log, Mods []byte
}

// Encode writes the file's contents.
func (r Report) Encode(w io.Writer) error {
	archive := zip.NewWriter(w)
	add := func(name string, contents io.Reader) error {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()})
		if err == nil {
			_, err = io.Copy(entry, contents)
		}
		return err
	}
	err := errors.Join(add(modsName, bytes.NewReader(r.Mods)), add(logName, bytes.NewReader(r.Log)))
	if err == nil && r.Replay != nil {
		err = add(replayName, r.Replay)
	}
	return errors.Join(err, archive.Close())
}

// Is says whether the file at path is a bug report.
func Is(path string) bool {
	file, size, err := diskfile.Open(diskfile.Anywhere, path)
	if err != nil {
		return false
	}
	defer file.Close()
	archive, err := zip.NewReader(file, size)
	return err == nil && find(archive, logName) != nil && find(archive, modsName) != nil
}

func find(archive *zip.Reader, name string) *zip.File {
	if at := slices.IndexFunc(archive.File, func(f *zip.File) bool { return f.Name == name }); at >= 0 {
		return archive.File[at]
	}
	return nil
}

// Replay returns the one in a bug report.
func Replay(file io.ReaderAt, size int64) ([]byte, error) {
	archive, err := zip.NewReader(file, size)
	if err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	found := find(archive, replayName)
	if found == nil {
		return nil, errors.New("that run was not recorded; unzip the report to read its log")
	}
	if found.UncompressedSize64 > maxReplay {
		return nil, fmt.Errorf("its replay is over the limit of %d GB; unzip it, and open %s", maxReplay>>30, replayName)
	}
	var replay []byte
	entry, err := found.Open()
	if err == nil {
		replay, err = io.ReadAll(entry) // which stops at the size that was checked
	}
	if err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	return replay, nil
}
