package mod

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/content/pack"
	"github.com/umg/umg/internal/files/diskfile"
	"github.com/umg/umg/internal/files/filetree"
)

// targets is what a command line asks for.
type targets struct {
	needs  []need
	fixed  map[string]*Mod
	beside []string // the folders that hold the mods named by path

	// installed is shared by the targets, so that each mod is opened once however many there are.
	installed catalog
	progress  Progress
}

func readTargets(request Request) (*targets, error) {
	t := &targets{fixed: map[string]*Mod{}, progress: request.Progress}
	t.installed, _ = newCatalog(request, nil) // Resolve reports a bad request
	for i, target := range request.Targets {
		if slices.Contains(request.Targets[:i], target) {
			continue // a save names a pack once for each mod in it
		}
		if err := t.add(request, target); err != nil {
			return nil, err
		}
	}
	return t, nil
}

// add takes a target for the first of these that it can be: a path that
// exists, a mod's name, an installed pack, or something that is missing.
func (t *targets) add(request Request, target string) error {
	looksLikePath := isPath(target) && !isEmbedded(request, target)
	if _, err := os.Stat(target); err == nil && looksLikePath {
		return t.addPath(target)
	}
	if name, ok := t.installed.wholeName(target); ok {
		t.needs = append(t.needs, need{Requirement: Requirement{Name: name}})
		return nil
	}
	if path := installedPack(request, target); path != "" {
		return t.addPack(path)
	}
	if looksLikePath {
		return t.addPath(target)
	}
	return t.addName(target)
}

// isEmbedded keeps a program's own mod from being hidden by its source, in the current folder.
func isEmbedded(request Request, target string) bool {
	return request.FS != nil && len(folderPlace(request.FS, Embedded).versions(target, false)) > 0
}

// wholeName recognises a mod's whole name, even one such as "level 2" or
// "rxi.json" that looks like a range or a file.
func (c catalog) wholeName(target string) (string, bool) {
	name, err := parseName(target)
	if err != nil {
		return "", false
	}
	for range c.versions(name) {
		return name, true
	}
	return "", false
}

// isPath tells a path from a name. A bare word is a path only if there is a mod
// at it, so a stray "arena" in the current folder does not hide the real one.
func isPath(target string) bool {
	if strings.ContainsAny(target, `/\`) || target == "." || target == ".." ||
		slices.Contains([]string{".lua", ".zip", ".json", pack.Extension}, strings.ToLower(filepath.Ext(target))) {
		return true
	}
	info, err := os.Stat(target)
	if err != nil {
		return false
	}
	if !info.IsDir() {
		return filepath.Ext(target) != "" || isPack(target)
	}
	_, err = openPath(target, true)
	return !errors.Is(err, errNotAMod)
}

func (t *targets) addName(target string) error {
	requirement, err := parseRequirement(target)
	if err != nil {
		return UsageErrorf("%v", err)
	}
	t.needs = append(t.needs, need{Requirement: requirement})
	return nil
}

func (t *targets) addPath(path string) error {
	if filetree.Fold(filepath.Base(path)) == ManifestName {
		path = filepath.Dir(path)
	}
	if err := checkExists(path); err != nil {
		return err
	}
	if isPack(path) {
		return t.addPack(path)
	}
	m, err := openPath(path, true)
	if err != nil {
		return err
	}
	t.beside = append(t.beside, filepath.Join(path, ".."))
	return t.fix(m)
}

func (t *targets) addPack(path string) error {
	mods, err := openPack(path, t.progress)
	for _, m := range mods {
		if err := t.fix(m); err != nil {
			return err
		}
	}
	return err
}

func (t *targets) fix(m *Mod) error {
	if first := t.fixed[m.Name]; first != nil {
		if diskfile.Same(first.Origin.Path, m.Origin.Path) {
			return nil
		}
		return UsageErrorf("%s and %s both hold a mod named %q, and a game has one of each; leave out one of them", first.Origin, m.Origin, m.Name)
	}
	t.fixed[m.Name] = m
	t.needs = append(t.needs, need{Requirement: Requirement{Name: m.Name}})
	return nil
}

// checkExists suggests a neighbour for a path that is not there.
func checkExists(path string) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	dir, name := filepath.Split(filepath.Clean(path))
	listing, _ := os.ReadDir(filepath.Clean(dir)) // no listing, no suggestion
	var names []string
	for _, item := range listing {
		names = append(names, item.Name())
	}
	message := "no such file or folder"
	if nearest := hint.Nearest(name, names); nearest != "" {
		message += "; try " + dir + nearest
	}
	return &Error{File: path, Message: message, cause: fs.ErrNotExist}
}
