package mod

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/umg/umg/internal/files/filetree"
)

// maxAsked bounds the paths that are remembered, as a mod may try endless ones that are not there.
const maxAsked = 4 * filetree.MaxFiles

// asked is the paths that a mod's code has read, and the folders that it has listed, so that a watcher can follow them.
type asked struct {
	sync.Mutex
	paths map[string]bool // folded; a folder's ends in a slash
}

func askedKey(name string) string {
	return filetree.Fold(path.Clean(strings.ReplaceAll(name, `\`, "/")))
}

func (a *asked) note(key string) {
	a.Lock()
	defer a.Unlock()
	if a.paths == nil {
		a.paths = map[string]bool{}
	}
	if len(a.paths) < maxAsked && len(key) < filetree.MaxDepth*256 {
		a.paths[key] = true
	}
}

// HasAskedFor says whether the mod's code has asked for a file, given by its path from the mod's
// root, or, if the file has just come or gone, has listed a folder that it is under.
func (m *Mod) HasAskedFor(name string, cameOrWent bool) bool {
	m.asked.Lock()
	defer m.asked.Unlock()
	name = askedKey(name)
	for folder := name; cameOrWent && folder != path.Dir(folder); {
		folder = path.Dir(folder)
		if m.asked.paths[folder+"/"] {
			return true
		}
	}
	return m.asked.paths[name]
}

// ReadData is ReadFile for the mod's own code.
func (m *Mod) ReadData(name string) ([]byte, error) {
	if m.lone != "" {
		return nil, fmt.Errorf("%s is a mod by itself; to read %.200q, put both in a folder and run the folder", m.lone, name)
	}
	m.asked.note(askedKey(name))
	return m.ReadFile(name)
}

// FindData says whether a path is there, and whether it is a folder.
func (m *Mod) FindData(name string) (exists, isDir bool) {
	m.asked.note(askedKey(name))
	_, isDir, err := m.files.Find(name)
	return err == nil, isDir
}

// ListData lists every file under a folder, in the order of Files, by its path from that
// folder. Accents are composed, so a Mac's zip lists as the folder does.
func (m *Mod) ListData(folder string) ([]string, error) {
	m.asked.note(askedKey(folder) + "/")
	found, _, err := m.files.Find(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, m.fileError(err)
	}
	names, err := m.Files(found)
	for i, name := range names {
		names[i] = norm.NFC.String(strings.TrimPrefix(name, found+"/"))
	}
	return names, err
}

// FileCount is how many files the mod has, which is what the error for a missing one compares it with.
func (m *Mod) FileCount() int { return len(m.knownFiles()) }
