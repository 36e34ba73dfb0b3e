package atomicfile

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/windows"
)

// Rename moves a file, over any that is there. Windows refuses while a virus scanner or
// an indexer has either open, so it tries for about two seconds, as the go command does.
func Rename(from, to string) error {
	for wait := time.Millisecond; ; wait *= 2 {
		err := os.Rename(from, to)
		inUse := errors.Is(err, windows.ERROR_ACCESS_DENIED) || errors.Is(err, windows.ERROR_SHARING_VIOLATION)
		if !inUse || wait > time.Second {
			return err
		}
		time.Sleep(wait)
	}
}
