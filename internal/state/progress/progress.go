// Package progress keeps what a game's mods remember from one run to the next.
// docs/save-format.md describes the file.
package progress

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"

	"github.com/umg/umg/internal/files/atomicfile"
	"github.com/umg/umg/internal/files/diskfile"
	"github.com/umg/umg/internal/files/filekind"
	"github.com/umg/umg/internal/state/chunk"
	"github.com/umg/umg/internal/state/save"
)

var format = chunk.Format{Kind: filekind.Progress, Version: 1}

// Tables has each mod's umg.progress, as the CBOR of a list of snapshot objects. An empty
// one has no entry. Nothing changes a Tables once it is made.
type Tables map[string][]byte

// File is where a game's progress is kept. A twin beside it has the same contents, so
// that damage to one loses nothing.
type File struct {
	Path string
	// Named says that a user gave the path, which may be that of some other file.
	Named bool
	// known is what this run last read or wrote.
	known Tables
}

// Read returns nothing if there is no file. It mends a damaged one, and says how.
func (f *File) Read() (tables Tables, mended string, err error) {
	f.known, err = read(f.Path)
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		return f.known, "", nil
	}
	if isDamage(err) {
		mended, err = f.mend(err)
	}
	if err != nil {
		return nil, "", fmt.Errorf("cannot read the progress in %s: %w", f.Path, diskfile.Cause(err))
	}
	return f.known, mended, nil
}

// damage is a fault in the contents, as opposed to one in getting at them.
type damage struct{ error }

func isDamage(err error) bool { return errors.As(err, &damage{}) }

func (f *File) mend(cause error) (how string, err error) {
	twin, twinErr := read(save.Backup(f.Path))
	if errors.Is(twinErr, fs.ErrNotExist) {
		if info, err := os.Stat(f.Path); err == nil && info.Size() == 0 {
			return "", nil // as mktemp makes it
		}
		if f.Named && filekind.OfFile(f.Path) != filekind.Progress {
			return "", fmt.Errorf("%w; it is left alone, so name another file", cause)
		}
	}
	aside := save.FreeName(f.Path, "damaged")
	if err := atomicfile.Rename(f.Path, aside); err != nil {
		return "", err
	}
	how = fmt.Sprintf("cannot read the progress in %s, as %v; that file is now %s, and ", f.Path, cause, aside)
	if twinErr != nil {
		_ = atomicfile.Rename(save.Backup(f.Path), save.Backup(aside)) // there may be none
		return how + "with no good copy, progress starts again", nil
	}
	f.known = twin
	return how + "its copy has taken its place", write(f.Path, twin)
}

// Lacks says whether the tables differ from those that were last read or written.
func (f *File) Lacks(tables Tables) bool { return !maps.EqualFunc(tables, f.known, bytes.Equal) }

// Write keeps the tables that this run has changed. Those of other mods stay as the file
// has them, even if another run has written it meanwhile.
func (f *File) Write(tables Tables) error {
	merged, err := read(f.Path)
	if err != nil {
		merged = Tables{}
		maps.Copy(merged, f.known)
	}
	for mod := range f.known {
		if tables[mod] == nil {
			delete(merged, mod)
		}
	}
	for mod, table := range tables {
		if !bytes.Equal(table, f.known[mod]) {
			merged[mod] = table
		}
	}
	for _, path := range []string{f.Path, save.Backup(f.Path)} {
		if err := write(path, merged); err != nil {
			return fmt.Errorf("cannot keep the progress in %s: %w", path, diskfile.Cause(err))
		}
	}
	f.known = tables
	return nil
}

func read(path string) (Tables, error) {
	file, _, err := diskfile.Open(diskfile.Anywhere, path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	tables, err := Decode(file)
	_, tooNew := errors.AsType[*chunk.VersionError](err)
	_, unreadable := errors.AsType[*fs.PathError](err)
	if err != nil && !tooNew && !unreadable {
		err = damage{err}
	}
	return tables, err
}

// Decode reads the contents of a file.
func Decode(r io.Reader) (Tables, error) {
	var entries []Entry
	err := format.Open(r)
	if err == nil {
		err = chunk.Expect(r, &entries)
	}
	return FromEntries(entries), err
}

// Encode undoes [Decode].
func (t Tables) Encode() ([]byte, error) {
	var file bytes.Buffer
	err := errors.Join(format.Begin(&file), chunk.Write(&file, t.Entries()))
	return file.Bytes(), err
}

func write(path string, tables Tables) error {
	data, err := tables.Encode()
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, data)
}
