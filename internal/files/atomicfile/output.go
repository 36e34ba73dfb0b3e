package atomicfile

import (
	"cmp"
	"io"
	"os"
)

// WriteBytes is [Write] for contents that are at hand. A pipe or a device, such as
// /dev/stdout, has no contents to lose, and is written to directly.
func WriteBytes(path string, data []byte) error {
	if isStream(path) {
		return os.WriteFile(path, data, 0o666)
	}
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

func isStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

// Growing is a file that is of use while it is still being written, as a replay is.
type Growing struct {
	*os.File
	// old has what the file held before, or is "".
	old string
}

// Grow replaces the file at path with head, and opens it for reading and for more. What
// was there is kept at old.
func Grow(path, old string, head []byte) (*Growing, error) {
	if isStream(path) {
		return growStream(path, head)
	}
	if _, err := os.Stat(path); err != nil {
		old = ""
	}
	err := WriteKeeping(path, old, func(w io.Writer) error {
		_, err := w.Write(head)
		return err
	})
	if err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_APPEND, 0)
	return &Growing{file, old}, err
}

func growStream(path string, head []byte) (*Growing, error) {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err == nil {
		_, err = file.Write(head)
	}
	return &Growing{File: file}, err
}

// Commit closes the file, and removes what was there before.
func (g *Growing) Commit() error {
	if g.old == "" {
		return g.Close()
	}
	if err := g.Sync(); err != nil {
		return cmp.Or(g.Abandon(), err)
	}
	return cmp.Or(g.Close(), os.Remove(g.old))
}

// Abandon closes the file, and puts back what was there before, if anything was.
func (g *Growing) Abandon() error {
	g.Close()
	if g.old == "" {
		return nil
	}
	return Rename(g.old, resolveLinks(g.Name()))
}
