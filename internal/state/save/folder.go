package save

import (
	"os"
	"path/filepath"

	"github.com/umg/umg/internal/content/mod"
)

// Folder holds a player's saves and progress. Those of each pack are in a folder under it.
type Folder string

// PlayerFolder returns the usual one, which may not exist yet.
func PlayerFolder() (Folder, error) {
	home, err := mod.Home()
	return Folder(filepath.Join(home, "saves")), err
}

// Beside returns the path of another folder of the player's.
func (f Folder) Beside(name string) string { return filepath.Join(filepath.Dir(string(f)), name) }

// LastReplays returns where the last run is recorded, and where the one before it is.
func (f Folder) LastReplays() (last, previous string) {
	return filepath.Join(f.Beside("replays"), "last.umgreplay"), filepath.Join(f.Beside("replays"), "previous.umgreplay")
}

// Replays returns those of [Folder.LastReplays] that exist.
func (f Folder) Replays() (paths []string) {
	last, previous := f.LastReplays()
	for _, path := range []string{last, previous} {
		if exists(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// List returns the saves of every game and pack, newest first, without loading them. One
// that is damaged is followed by its backup.
func (f Folder) List() []Listing {
	all := listFolder(string(f), "")
	packs, _ := os.ReadDir(f.packs()) // no folder, no saves
	for _, pack := range packs {
		all = append(all, listFolder(filepath.Join(f.packs(), pack.Name()), pack.Name())...)
	}
	return newestFirst(all)
}

func (f Folder) packs() string { return filepath.Join(string(f), "packs") }

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Remove deletes a save and its backup.
func Remove(path string) error {
	if err := os.Remove(Backup(path)); err != nil && !os.IsNotExist(err) {
		return err
	}
	return os.Remove(path)
}
