package mod

import (
	"io"

	"github.com/umg/umg/internal/files/diskfile"
	"github.com/umg/umg/internal/files/filetree"
)

// Progress is told how many bytes of a pack have been read. It may be nil.
type Progress func(read, size int64)

// watchedFile reports each read.
type watchedFile struct {
	io.ReaderAt
	read, size int64
	progress   Progress
}

func (w *watchedFile) ReadAt(into []byte, offset int64) (int, error) {
	n, err := w.ReaderAt.ReadAt(into, offset)
	w.read += int64(n)
	if w.progress != nil {
		w.progress(min(w.read, w.size), w.size)
	}
	return n, err
}

// unpackAll reads a whole archive into memory.
func unpackAll(path string, progress Progress) (*filetree.Tree, error) {
	file, size, err := diskfile.Open(diskfile.Anywhere, path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return filetree.ReadZip(&watchedFile{ReaderAt: file, size: size, progress: progress}, size, "")
}
