package asset

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/files/filetree"
)

// Missing is the error for a name that no asset has.
type Missing struct {
	Noun, Formats, Name string
	// Nearest is the name that was probably meant, or "".
	Nearest string
	// cure, if set, speaks of a file that has the name and is of another kind.
	cure string
}

func (m *Missing) Error() string {
	if m.cure != "" {
		return fmt.Sprintf("no %s %q; %s", m.Noun, m.Name, m.cure)
	}
	if m.Nearest != "" {
		return fmt.Sprintf("no %s %q; try %q", m.Noun, m.Name, m.Nearest)
	}
	return fmt.Sprintf("no %s %q; put a %s file of that name under the mod's assets folder", m.Noun, m.Name, m.Formats)
}

// index is the assets of one kind, by every name that they answer to.
type index[T any] struct {
	noun, formats string
	decode        func(name string, data []byte) (*T, error)
	all           []*entry[T]
	byName        map[string][]*entry[T] // by folded name; all from one mod
	// yields, if set, says that a file gives up a name that it shares with others.
	yields func(file) bool
}

type entry[T any] struct {
	file
	value *T
	err   error
}

func newIndex[T any](noun, formats string, decode func(string, []byte) (*T, error)) index[T] {
	return index[T]{noun: noun, formats: formats, decode: decode, byName: map[string][]*entry[T]{}}
}

func fold(name string) string { return filetree.Fold(strings.ReplaceAll(name, `\`, "/")) }

// spellings returns the names that a file answers to.
func (f file) spellings() []string {
	_, inAssets, _ := strings.Cut(f.path, "/")
	var names []string
	for _, name := range slices.Compact([]string{path.Base(f.path), inAssets, f.path}) {
		bare := withoutExtension(name)
		names = append(names, bare, name, f.mod+":"+bare, f.mod+":"+name)
	}
	return names
}

func (x *index[T]) add(f file) {
	e := &entry[T]{file: f}
	x.all = append(x.all, e)
	for _, name := range f.spellings() {
		key := fold(name)
		if rivals := x.byName[key]; len(rivals) > 0 && rivals[0].mod != f.mod {
			delete(x.byName, key) // a later mod takes the name over
		}
		x.byName[key] = append(x.byName[key], e)
	}
}

func (x *index[T]) find(name string) (*T, error) {
	e, err := x.resolve(name)
	if err != nil {
		return nil, err
	}
	return x.load(e)
}

func (x *index[T]) resolve(name string) (*entry[T], error) {
	switch matches := x.matches(name); len(matches) {
	case 0:
		return nil, x.missing(name)
	case 1:
		return matches[0], nil
	default:
		return nil, fmt.Errorf("%s %q could be %q or %q in mod %s; give one of those paths",
			x.noun, name, matches[0].path, matches[1].path, matches[0].mod)
	}
}

func (x *index[T]) matches(name string) []*entry[T] {
	all := x.byName[fold(name)]
	if len(all) < 2 || x.yields == nil {
		return all
	}
	if rest := slices.DeleteFunc(slices.Clone(all), func(e *entry[T]) bool { return x.yields(e.file) }); len(rest) > 0 {
		return rest
	}
	return all
}

func (x *index[T]) missing(name string) *Missing {
	var known []string
	for _, e := range x.all {
		known = append(known, e.spellings()...)
	}
	m := &Missing{Noun: x.noun, Formats: x.formats, Name: name[:min(len(name), 200)], Nearest: hint.Nearest(name, known)}
	// The right file may be there under another extension, folder or mod.
	bare := withoutExtension(path.Base(fold(name[strings.LastIndex(name, ":")+1:])))
	if matches := x.byName[bare]; m.Nearest == "" && len(matches) > 0 {
		m.Nearest = matches[0].name()
	}
	return m
}

// load decodes a file once, and keeps a failure too.
func (x *index[T]) load(e *entry[T]) (*T, error) {
	if e.value == nil && e.err == nil {
		data, err := fs.ReadFile(e.root, e.path)
		if err == nil {
			e.value, err = x.decode(e.name(), data)
		}
		e.err = e.blame(err)
	}
	return e.value, e.err
}

func (x *index[T]) verify() (problems []error) {
	for _, e := range x.all {
		if _, err := x.load(e); err != nil {
			problems = append(problems, err)
		}
	}
	return problems
}
