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
	mu      sync.Mutex
	notify  *fsnotify.Watcher
	roots   []string
	folders map[string]bool // inside the roots
	changed time.Time       // zero if nothing has
	// moved says that a folder has come, gone or been renamed.
	moved bool
	// edits are to files that matter only if a mod's code reads them.
	edits map[Edit]bool
}

// Edit is a change to a file of a mod.
type Edit struct {
	// Path is from the mod's folder, with forward slashes.
	Path       string
	CameOrWent bool
}

// New returns a watcher that follows nothing yet.
func New() (*Watcher, error) {
	w := &Watcher{edits: map[Edit]bool{}}
	if err := w.open(); err != nil {
		return nil, fmt.Errorf("cannot watch for changes: %w", err)
	}
	return w, nil
}

// open watches the roots afresh. Each system treats the watches under a renamed
// folder in its own way, so none is kept.
func (w *Watcher) open() error {
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	if w.notify != nil {
		w.notify.Close()
	}
	w.notify, w.folders = notify, map[string]bool{}
	go w.listen(notify)
	for _, root := range w.roots {
		_ = w.addRoot(root) // what has gone, loading will report
	}
	return nil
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
		err = w.addRoot(root)
	}
	if err != nil {
		return fmt.Errorf("cannot watch %s for changes: %w", path, err)
	}
	return nil
}

func (w *Watcher) addRoot(root string) error {
	// The parent tells when the root itself is replaced, which a folder seldom is.
	parentErr := w.notify.Add(filepath.Dir(root))
	err := w.addFolders(root)
	if !w.folders[root] {
		return parentErr // a lone file is watched through its parent alone
	}
	return err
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

// Changed says, once, that an edit has been made and has come to rest. It asks isRead
// about each file that is neither code nor an asset.
func (w *Watcher) Changed(isRead func(Edit) bool) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	for edit := range w.edits {
		if isRead(edit) {
			w.changed = time.Now()
		}
	}
	clear(w.edits)
	if w.changed.IsZero() || time.Since(w.changed) < debounce {
		return false
	}
	w.changed = time.Time{}
	if w.moved {
		w.moved = w.open() != nil // then the old watches serve until the next edit
	}
	return true
}

func (w *Watcher) listen(notify *fsnotify.Watcher) {
	for {
		var event fsnotify.Event
		var lost error
		var open bool
		select {
		case event, open = <-notify.Events:
		case lost, open = <-notify.Errors:
		}
		if !open {
			return
		}
		w.mu.Lock()
		if lost != nil || w.matters(event) {
			w.changed = time.Now()
		}
		w.moved = w.moved || lost != nil
		w.mu.Unlock()
	}
}

// matters leaves out the files that no mod loads, or else a log kept in a mod's
// folder would reload it for ever.
func (w *Watcher) matters(event fsnotify.Event) bool {
	path := event.Name
	isRoot := slices.Contains(w.roots, path)
	if event.Op == fsnotify.Chmod || !isRoot && (!w.folders[filepath.Dir(path)] || filetree.IsIgnored(filepath.Base(path))) {
		return false
	}
	cameOrWent := event.Has(fsnotify.Create | fsnotify.Remove | fsnotify.Rename)
	if info, err := os.Stat(path); err == nil && info.IsDir() || w.folders[path] {
		w.moved = w.moved || cameOrWent
		return cameOrWent
	}
	for _, root := range w.roots {
		if inside, found := strings.CutPrefix(path, root+string(filepath.Separator)); found {
			w.edits[Edit{filepath.ToSlash(inside), cameOrWent}] = true
		}
	}
	return isRoot || w.isLoaded(path)
}

func (w *Watcher) isLoaded(path string) bool {
	if slices.Contains([]string{".lua", ".json", ".json5", ".tsx", ".tsj", ".tx", ".tj"}, strings.ToLower(filepath.Ext(path))) {
		return true
	}
	return slices.ContainsFunc(w.roots, func(root string) bool {
		return strings.HasPrefix(strings.ToLower(path), strings.ToLower(filepath.Join(root, "assets")+string(filepath.Separator)))
	})
}
