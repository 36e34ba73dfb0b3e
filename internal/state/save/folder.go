package save

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/umg/umg/internal/content/mod"
)

// keptAutosaves is how many runs of one game keep their autosave.
const keptAutosaves = 3

// Folder holds a player's quick saves and autosaves.
type Folder string

// PlayerFolder returns the usual one, which may not exist yet.
func PlayerFolder() (Folder, error) {
	home, err := mod.Home()
	return Folder(filepath.Join(home, "saves")), err
}

// Quick returns the path of a game's quick save.
func (f Folder) Quick(game string) string { return filepath.Join(string(f), game+"-quick"+Extension) }

// Auto returns the path of a game's latest autosave.
func (f Folder) Auto(game string) string { return f.auto(game, 1) }

func (f Folder) auto(game string, age int) string {
	if age == 1 {
		return filepath.Join(string(f), game+"-auto"+Extension)
	}
	return filepath.Join(string(f), fmt.Sprintf("%s-auto-%d%s", game, age, Extension))
}

// Rotate moves a game's autosaves down one place, so that a new run does not
// write over the last one's.
func (f Folder) Rotate(game string) error {
	if _, err := os.Stat(f.Auto(game)); err != nil {
		return nil
	}
	for age := keptAutosaves - 1; age >= 1; age-- {
		from, to := f.auto(game, age), f.auto(game, age+1)
		if err := os.Rename(from, to); err != nil && !os.IsNotExist(err) {
			return err
		}
		if os.Rename(Backup(from), Backup(to)) != nil {
			os.Remove(Backup(to)) // it is another run's
		}
	}
	return nil
}

// Listing is a save in a folder.
type Listing struct {
	Path    string
	Written time.Time
	Header  Header
	// Err is why it cannot be read.
	Err error
}

// List returns the saves, newest first, without loading them. One that is
// damaged is followed by its backup.
func (f Folder) List() []Listing {
	entries, _ := os.ReadDir(string(f)) // no folder, no saves
	var all []Listing
	for _, entry := range entries {
		if !strings.EqualFold(filepath.Ext(entry.Name()), Extension) {
			continue
		}
		found := list(filepath.Join(string(f), entry.Name()))
		all = append(all, found)
		if found.Err != nil && isIntact(Backup(found.Path)) {
			all = append(all, list(Backup(found.Path)))
		}
	}
	slices.SortStableFunc(all, func(a, b Listing) int { return b.Written.Compare(a.Written) })
	return all
}

// smallSave is the size up to which listing checks the whole file.
const smallSave = 8 << 20

func list(path string) Listing {
	l := Listing{Path: path}
	parts := []any{&l.Header}
	if info, err := os.Stat(path); err == nil {
		l.Written = info.ModTime()
		if info.Size() <= smallSave {
			parts = append(parts, nil)
		}
	}
	if err := readFile(path, parts...); err != nil {
		l.Err = damaged(path, err)
	}
	return l
}
