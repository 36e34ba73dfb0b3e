// Package logfile keeps what umg says in the player's folder, for a player who has no terminal.
package logfile

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/files/atomicfile"
)

const (
	// maxSize is where the file becomes the old one, and a new one starts.
	maxSize = 2 << 20
	// tailSize is how much of the latest is kept in memory.
	tailSize = 256 << 10
)

// Path returns the log's, or "" if there is no player's folder.
func Path() string {
	home, err := mod.Home()
	if err != nil {
		return ""
	}
	return filepath.Join(home, "umg.log")
}

// Log is a writer for any goroutine. It never fails, since a log that cannot be written is
// no reason to stop a game. The zero value keeps only its tail, until [Log.Start].
type Log struct {
	mu   sync.Mutex
	tail []byte
	file *os.File
	size int64
}

// Start adds a heading and what has been said so far to the file, and from then on all the rest.
func (l *Log) Start(heading string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.file != nil || Path() == "" || os.MkdirAll(filepath.Dir(Path()), 0o777) != nil {
		return
	}
	l.open()
	l.toFile(fmt.Appendf(nil, "--- %s %s\n%s", time.Now().Format(time.DateTime), heading, l.tail))
}

func (l *Log) open() {
	l.file, _ = os.OpenFile(Path(), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	l.size = 0
	if info, err := l.file.Stat(); err == nil {
		l.size = info.Size()
	}
}

func (l *Log) Write(text []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.tail = append(l.tail, lastOf(text, tailSize)...)
	if len(l.tail) > 2*tailSize {
		l.tail = append(l.tail[:0], lastOf(l.tail, tailSize)...)
	}
	l.toFile(lastOf(text, maxSize))
	return len(text), nil
}

func (l *Log) toFile(text []byte) {
	if l.file != nil && l.size+int64(len(text)) > maxSize {
		l.file.Close()
		l.file = nil
		if atomicfile.Rename(Path(), Path()+".old") == nil {
			l.open()
		}
	}
	if l.file != nil {
		written, _ := l.file.Write(text)
		l.size += int64(written)
	}
}

// Tail returns the latest that this program has said. A nil Log has said nothing.
func (l *Log) Tail() []byte {
	if l == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(lastOf(l.tail, tailSize))
}

func lastOf(text []byte, size int) []byte { return text[max(len(text)-size, 0):] }
