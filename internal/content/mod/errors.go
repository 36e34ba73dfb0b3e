package mod

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/files/diskfile"
)

// Error is a fault in a mod's files, or in a set of mods.
type Error struct {
	Mod     string
	File    string // as DisplayPath gives it, or the path of an archive
	Line    int    // 0 if the fault is not on a line
	Message string
	cause   error
}

func (e *Error) Error() string {
	if e.Line > 0 {
		return hint.Printable(fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message))
	}
	return hint.Printable(e.File + ": " + e.Message)
}

func (e *Error) Unwrap() error { return e.cause }

// UsageError is a mistake on the command line rather than in a mod.
type UsageError struct{ Message string }

func (e *UsageError) Error() string { return hint.Printable(e.Message) }

// UsageErrorf makes a [UsageError].
func UsageErrorf(format string, args ...any) error {
	return &UsageError{fmt.Sprintf(format, args...)}
}

// errorAt points to a line of the manifest.
func (m *Mod) errorAt(line int, format string, args ...any) error {
	return &Error{Mod: m.Name, File: m.manifestPath(), Line: line, Message: fmt.Sprintf(format, args...)}
}

// manifestPath is the script itself for a lone one, whose manifest is implied.
func (m *Mod) manifestPath() string { return m.DisplayPath(cmp.Or(m.lone, ManifestName)) }

// fileError words a failure of the mod's file tree. It passes nil through.
func (m *Mod) fileError(err error) error {
	failure, ok := errors.AsType[*fs.PathError](err)
	if !ok {
		return err
	}
	message := failure.Err.Error()
	if errors.Is(err, fs.ErrNotExist) {
		message = "no such file" + hint.Try(failure.Path, m.knownFiles())
	}
	return &Error{Mod: m.Name, File: m.DisplayPath(failure.Path), Message: message, cause: failure.Err}
}

// diskError words a failure to use a path on disk.
func diskError(path string, err error) error {
	cause := diskfile.Cause(err)
	return &Error{File: path, Message: cause.Error(), cause: cause}
}
