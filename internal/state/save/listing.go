package save

import (
	"bytes"
	"cmp"
	"fmt"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/files/diskfile"
	"github.com/umg/umg/internal/state/chunk"
)

// The limits on what a save shows in a list. A name's is in characters.
const (
	MaxName                         = 100
	ThumbnailWidth, ThumbnailHeight = 256, 144
)

// Listing is a save in a folder.
type Listing struct {
	Path string
	// Title is the name that the player gave it, or else says which kind it is.
	Title string
	// Game and Pack say whose it is. Either may be "".
	Game, Pack string
	Written    time.Time
	Played     time.Duration
	Header     Header
	// Err is why it cannot be read.
	Err error
}

func listFolder(dir, pack string) (all []Listing) {
	entries, _ := os.ReadDir(dir) // no folder, no saves
	for _, entry := range entries {
		if !strings.EqualFold(filepath.Ext(entry.Name()), Extension) {
			continue
		}
		found := Listing{Path: filepath.Join(dir, entry.Name()), Pack: pack}
		backup := Listing{Path: Backup(found.Path), Pack: pack}
		found.read(entry.Name())
		all = append(all, found)
		if found.Err != nil && isIntact(backup.Path) {
			backup.read(entry.Name())
			backup.Title += " (backup)"
			all = append(all, backup)
		}
	}
	return all
}

func newestFirst(all []Listing) []Listing {
	slices.SortStableFunc(all, func(a, b Listing) int { return b.Written.Compare(a.Written) })
	return all
}

// shelfName matches the names that a [Shelf] gives, less the extension.
var shelfName = regexp.MustCompile(`^(.+?)-(quick|auto(?:-\d+)?|saved-.*)$`)

var kindTitles = strings.NewReplacer("quick", "quick save", "auto-", "autosave ", "auto", "autosave")

func (l *Listing) read(file string) {
	if err := l.readHeader(); err != nil {
		l.Err = damaged(l.Path, err)
	}
	l.Title = strings.TrimSuffix(file, filepath.Ext(file))
	if parts := shelfName.FindStringSubmatch(l.Title); parts != nil {
		l.Game = parts[1]
		if !strings.HasPrefix(parts[2], "saved-") {
			l.Title = l.Game + " " + kindTitles.Replace(parts[2])
		}
	}
	l.Title = hint.Printable(cmp.Or(fmt.Sprintf("%.*s", MaxName, l.Header.Name), l.Title))
	if !isThumbnail(l.Header.Thumbnail) {
		l.Header.Thumbnail = nil
	}
	l.Game = cmp.Or(l.Header.Game, l.Game)
	l.Played = time.Duration(l.Header.Ticks/native.TickRate) * time.Second
	if l.Header.Written != 0 { // copying a file changes its own date
		l.Written = time.UnixMilli(l.Header.Written)
	}
}

// isThumbnail keeps a stranger's save from making a list decode a vast picture.
func isThumbnail(file []byte) bool {
	picture, err := png.DecodeConfig(bytes.NewReader(file))
	return err == nil && picture.Width <= ThumbnailWidth && picture.Height <= ThumbnailHeight
}

// smallSave is the size up to which listing checks the whole file. Of a larger one it checks the length.
const smallSave = 128 << 10

func (l *Listing) readHeader() error {
	file, size, err := diskfile.Open(diskfile.Anywhere, l.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil {
		l.Written = info.ModTime()
	}
	r := io.NewSectionReader(file, 0, size)
	if size <= smallSave {
		return readChunks(r, &l.Header, nil)
	}
	if err := readChunks(r, &l.Header); err != nil {
		return err
	}
	return chunk.Skip(r)
}
