// Package watch tells when the files of a game's mods have been edited.
//
// It watches folders and never files, as many editors save by writing a new file
// and renaming it over the old.
package watch

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/umg/umg/internal/files/filetree"
)

// debounce is how long the files must be left alone: one save can be several events.
const debounce = 40 * time.Millisecond

// Watcher follows mods on disk.
type Watcher struct {
	notify *fsnotify.Watcher

	mu      sync.Mutex
	roots   []string
	folders map[string]bool // inside the roots
	changed time.Time       // zero if nothing has
}

// New returns a watcher that follows nothing yet.
func New() (*Watcher, error) {
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch for changes: %w", err)
	}
	w := &Watcher{notify: notify, folders: map[string]bool{}}
	go w.listen()
	return w, nil
}

// Close stops it.
func (w *Watcher) Close() { w.notify.Close() }

// Follow adds a mod's folder with all that is in it, or its one file.
func (w *Watcher) Follow(path string) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	root, err := filepath.Abs(path)
	if err == nil {
		root, err = filepath.EvalSymlinks(root)
	}
	if err == nil && !slices.Contains(w.roots, root) {
		w.roots = append(w.roots, root)
		// The parent tells when the root itself is replaced, which a folder seldom is.
		parentErr := w.notify.Add(filepath.Dir(root))
		err = w.addFolders(root)
		if !w.folders[root] {
			err = parentErr // a lone file is watched through its parent alone
		}
	}
	if err != nil {
		return fmt.Errorf("cannot watch %s for changes: %w", path, err)
	}
	return nil
}

func (w *Watcher) addFolders(top string) error {
	return filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || !entry.IsDir():
			return nil // what cannot be read, loading will report
		case path != top && filetree.IsIgnored(entry.Name()):
			return fs.SkipDir
		}
		w.folders[path] = true
		return w.notify.Add(path)
	})
}

// Changed says, once, that an edit has been made and has come to rest.
func (w *Watcher) Changed() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.changed.IsZero() || time.Since(w.changed) < debounce {
		return false
	}
	w.changed = time.Time{}
	return true
}

func (w *Watcher) listen() {
	for {
		var event fsnotify.Event
		var lost error
		var open bool
		select {
		case event, open = <-w.notify.Events:
		case lost, open = <-w.notify.Errors:
		}
		if !open {
			return
		}
		w.mu.Lock()
		if lost != nil || w.matters(event) {
			w.changed = time.Now()
		}
		w.mu.Unlock()
	}
}

// matters leaves out the files that no mod loads, or else a log kept in a mod's
// folder would reload it for ever. It starts to watch any new folder.
func (w *Watcher) matters(event fsnotify.Event) bool {
	path := event.Name
	isRoot := slices.Contains(w.roots, path)
	if event.Op == fsnotify.Chmod || !isRoot && (!w.folders[filepath.Dir(path)] || filetree.IsIgnored(filepath.Base(path))) {
		return false
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		if !event.Has(fsnotify.Create) {
			return false
		}
		_ = w.addFolders(path) // it may be gone again already
	}
	return isRoot || w.folders[path] || w.isLoaded(path)
}

func (w *Watcher) isLoaded(path string) bool {
	if slices.Contains([]string{".lua", ".json", ".json5", ".tsx", ".tsj", ".tx", ".tj"}, strings.ToLower(filepath.Ext(path))) {
		return true
	}
	return slices.ContainsFunc(w.roots, func(root string) bool {
		return strings.HasPrefix(strings.ToLower(path), strings.ToLower(filepath.Join(root, "assets")+string(filepath.Separator)))
	})
}
